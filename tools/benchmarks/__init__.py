"""The parts of tools/benchmark (docs/speed.md)."""
