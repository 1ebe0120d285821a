"""A program made of the calls that a case was recorded to make."""
