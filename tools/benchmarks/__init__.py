"""The parts of tools/benchmark (docs/reference/speed.md)."""
