"""A test's cases, found with no build and no device.

The C preprocessor finds them: under SYCLIT_LIST_CASES, <syclit/case.h> turns each CASE into a
marked tuple. So a test that does not compile or link still has its cases.
"""

import ast
import json
import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from syclit.build import cache, host, tools
from syclit.build.text import uses_harness
from syclit.case_names import globs_in
from syclit.errors import BuildFailed, CannotRun
from syclit.globs import matches
from syclit.paths import FOLDERS, ROOT, SUFFIXES, name_of, test_name

_BEGIN, _END = "syclit_case_begins", "syclit_case_ends"


@dataclass(frozen=True)
class Case:
    test: str  # The file, as results name it.
    name: str
    rule: str
    sentence: str
    line: int
    needs: str = ""  # As NEEDS lists them.


def _save(path: Path, cases: Iterable[Case]) -> None:
    path.write_text(json.dumps(list(map(asdict, cases))))


def _load(path: Path) -> list[Case]:
    return [Case(**fields) for fields in json.loads(path.read_bytes())]


def _marked(preprocessed: bytes) -> list[Case]:
    cases = []
    for part in preprocessed.decode(errors="replace").split(_BEGIN)[1:]:
        with suppress(SyntaxError, ValueError, TypeError):  # The test's build will say what it is.
            cases.append(Case("", *ast.literal_eval(part.partition(_END)[0].strip())))
    return cases


def _despite_errors(command: Sequence[str | Path]) -> bytes:
    """Preprocesses a file that has an #error, or whose headers only another compiler finds."""

    def output(*more: str) -> bytes:
        return subprocess.run([*command, *more], cwd=ROOT, capture_output=True).stdout

    with cache.scratch() as empty:
        for name in tools.prerequisites(output("-M", "-MG")):
            if (header := (empty / name).resolve()).is_relative_to(empty.resolve()):
                with suppress(OSError):  # Such as a name that is a folder's too.
                    header.parent.mkdir(parents=True, exist_ok=True)
                    header.touch()
        return output("-idirafter", str(empty))


def _preprocess(file: Path, flags: Sequence[str]) -> list[Case]:
    compiler = host.compiler()
    arguments = [*host.FLAGS, "-DSYCLIT_LIST_CASES", *flags, "-E", "-P", "-x", "c", name_of(file)]

    def recipe(folder: Path) -> list[Path]:
        read = tools.compile_to(text := folder / "text", [compiler, *arguments])
        _save(folder / "cases.json", _marked(text.read_bytes()))
        text.unlink()
        # Checking each system header at each use would take longer than all the rest.
        return [each for each in read if not each.is_relative_to("/usr/include")]

    try:
        entry = cache.obtain(cache.key_of("cases", tools.fingerprint(compiler), arguments), recipe)
    except BuildFailed:
        return _marked(_despite_errors([compiler, *arguments]))
    return _load(entry / "cases.json")


def _flag_sets(file: Path, text: str) -> Iterator[tuple[str, ...]]:
    """No flags, and then the macros and folders of each of the file's directives."""
    yield ()
    for line in text.splitlines():
        if ("RUN:" in line or "DEFINE:" in line) and ("-D" in line or "-I" in line):
            with suppress(ValueError):
                words = iter(shlex.split(line.removesuffix("\\")))
                joined = [w + next(words, "") if w in ("-D", "-I") else w for w in words]
                yield tuple(
                    w.replace("%S", str(file.parent)) for w in joined if w.startswith(("-D", "-I"))
                )


def _from_source(file: Path) -> list[Case]:
    text = file.read_text(errors="replace")
    if not uses_harness(file):
        return []
    by_name: dict[str, Case] = {}
    for flags in dict.fromkeys(_flag_sets(file, text)):
        by_name |= {case.name: case for case in _preprocess(file, flags)}
    return sorted(by_name.values(), key=lambda case: case.line)


def _place_in(bundle: Path, file: Path) -> Path:
    return bundle / "cases" / f"{cache.key_of(name_of(file))}.json"


def _from_bundle(bundle: Path, file: Path) -> list[Case]:
    kept = _place_in(bundle, file)
    return _load(kept) if kept.exists() else []


def _files(paths: Iterable[Path]) -> list[Path]:
    roots = [path.resolve() for path in paths] or [ROOT / folder for folder in FOLDERS]
    found = {root for root in roots if root.is_file()}
    found.update(file for root in roots for suffix in SUFFIXES for file in root.rglob(f"*{suffix}"))
    return sorted(found)


def scan(paths: Iterable[Path] = (), bundle: Path | None = None) -> list[Case]:
    """The cases in these files and folders; by default, in the whole suite.

    Given a bundle, they are those that `keep` left in it, and no compiler is needed.
    """
    files = _files(paths)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        lists = pool.map(lambda f: _from_bundle(bundle, f) if bundle else _from_source(f), files)
    return [
        replace(case, test=test)
        for test, found in zip(map(test_name, files), lists, strict=True)
        for case in found
    ]


def keep(paths: Iterable[Path], bundle: Path) -> None:
    for file in _files(paths):
        kept = _place_in(bundle, file)
        with cache.locked(kept.with_name("lock")):  # Each backend's worker keeps the file.
            if not kept.exists():
                _save(kept, _from_source(file))


def matching(
    files: Sequence[Path], options: Sequence[str], bundle: Path | None = None
) -> list[Case]:
    """The cases that these values of --case pick. Each glob must pick one."""
    declared = scan(files, bundle)
    globs = globs_in(",".join(options))
    for glob in globs:
        if not any(matches([glob], case.name) for case in declared):
            raise CannotRun(f"no case matches '{glob}'; `syclit list` shows them")
    return [case for case in declared if matches(globs, case.name)]
