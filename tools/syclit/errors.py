"""The errors that reach a user."""

import difflib
import traceback
from collections.abc import Collection

from syclit.markup import for_terminal


class CannotRun(Exception):
    """The command cannot go on. The message names the cause and what to do; it exits with 2."""


class BuildFailed(Exception):
    """A test does not compile. The message is the compiler's, and is that test's result."""


class SubjectBuildFailed(BuildFailed):
    """The compiler that refused is the SYCL compiler, which is part of what is under test."""


def explained(error: Exception) -> str:
    """For the terminal: why a command could not go on. Only a bug of ours gets a traceback."""
    if isinstance(error, CannotRun | BuildFailed | OSError):
        return for_terminal(str(error))
    if isinstance(error, MemoryError):
        return "out of memory"
    trace = "".join(traceback.format_exception(error)).rstrip()
    return for_terminal(f"an internal error; please report it with this traceback\n{trace}")


def near_miss(word: str, choices: Collection[str], likeness: float = 0.6) -> str:
    """An end for a message, if `word` looks like a slip for one of the choices."""
    by_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower(), by_case, n=1, cutoff=likeness)
    return f"; did you mean '{by_case[close[0]]}'?" if close else ""
