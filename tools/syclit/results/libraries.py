"""Tells from the libraries that two runs loaded whether they ran different builds."""

import re
from collections.abc import Iterable
from os.path import normpath
from pathlib import Path

# Not our own, and not a compiled kernel.
_LIBRARY = re.compile(r"/lib(?!syclit)([^/]*?)\.so[^/]*$")


def moved(own: Iterable[str], other: Iterable[str]) -> str:
    """The top folders of those of `own` that `other` has too, but from somewhere else."""
    owns, others = (
        {path: found[1] for path in map(normpath, each) if (found := _LIBRARY.search(path))}
        for each in (own, other)
    )
    names = set(others.values())
    folders = {Path(path).parent for path in owns.keys() - others.keys() if owns[path] in names}
    return ", ".join(sorted(str(f) for f in folders if folders.isdisjoint(f.parents)))
