"""A program cut from the source of a case, over a few helpers in place of the harness."""
