"""Measures which injected faults the suite catches."""
