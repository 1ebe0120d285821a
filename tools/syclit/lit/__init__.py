"""Runs test files under lit, and judges what they recorded."""
