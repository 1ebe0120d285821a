"""Tests written for DPC++'s end-to-end suite (docs/existing-tests.md)."""
