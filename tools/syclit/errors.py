"""The errors that reach a user."""


class CannotRun(Exception):
    """The command cannot go on. The message names the cause and what to do; it exits with 2."""


class BuildFailed(Exception):
    """A test does not compile. The message is the compiler's, and is that test's result."""
