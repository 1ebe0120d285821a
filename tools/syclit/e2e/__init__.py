"""Tests written for DPC++'s end-to-end suite (docs/guide/existing-tests.md)."""
