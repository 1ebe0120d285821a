"""Turns a test into a program and its device code (docs/internals/protocol.md)."""
