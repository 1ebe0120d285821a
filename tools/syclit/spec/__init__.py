"""The cases, and the rules of the specifications that they cite."""
