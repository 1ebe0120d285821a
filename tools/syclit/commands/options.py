"""The options that say what to test, shared by the commands that run tests."""

import argparse
from pathlib import Path

from syclit.errors import CannotRun, near_miss
from syclit.paths import FOLDERS, ROOT, SUFFIXES
from syclit.spec import rules

# For each option that may be repeated: its parameter, and what separates the values there.
_LISTS = {
    "device": ("devices", ","),
    "case": ("cases", ","),
    "mode": ("modes", ","),
    "expectations": ("expectations", ";"),
}
_SINGLE = (
    *("sycl_compiler", "sycl_runtime", "sycl_targets", "sycl_flags"),
    *("driver_version", "repeat", "jobs_per_device"),
)
_SWITCHES = {"thorough": ("thorough", "yes"), "no_expectations": ("expectations", "none")}


def add_device_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--device",
        action="append",
        default=[],
        metavar="SEL",
        help="such as opencl:cpu; repeatable",
    )
    add("--sycl-compiler", metavar="PATH", help="by default icpx or acpp on PATH, then .venv's")
    add("--sycl-runtime", metavar="DIR", help="another build of the runtime's libraries")
    add("--sycl-targets", metavar="LIST", help="as for -fsycl-targets; by default the usual one")
    add("--sycl-flags", metavar="FLAGS", help="for every SYCL compile: --sycl-flags='-a -b'")
    add("-D", "--param", action="append", default=[], metavar="NAME=VALUE", help="a lit parameter")


def parameters(args: argparse.Namespace) -> dict[str, str]:
    """The options as lit's parameters."""
    params = {name: value for name, _, value in (each.partition("=") for each in args.param)}
    for option, (name, joint) in _LISTS.items():
        if values := getattr(args, option, None):
            params[name] = joint.join(values)
    for option, (name, value) in _SWITCHES.items():
        if getattr(args, option, False):
            params[name] = value
    for name in _SINGLE:
        if getattr(args, name, None) is not None:
            params[name] = getattr(args, name)
    return params


def _tests_in(folder: Path) -> list[Path]:
    """As in LLVM's suites, a folder named Inputs holds none. Nor is a plain C++ source one."""
    return [
        file
        for file in folder.rglob("[!.]*")
        if file.suffix in SUFFIXES
        and "Inputs" not in file.relative_to(folder).parts
        and file.is_file()
        and (file.suffix == ".c" or b"RUN:" in file.read_bytes().replace(b"\0", b""))
    ]


def test_files(paths: list[str]) -> tuple[Path, ...]:
    """The tests in these files and folders. A relative path may also start at the suite's root."""
    files: set[Path] = set()
    for text in paths or [str(ROOT)]:
        path = (Path(text) if Path(text).exists() else ROOT / text).resolve()
        if not path.exists():
            parent = Path(text).parent
            beside = [
                str(parent / f.name) for top in (Path(), ROOT) for f in (top / parent).glob("*")
            ]
            hint = near_miss(text, beside, likeness=0.8) or f"; the suite has {', '.join(FOLDERS)}"
            raise CannotRun(f"there is no file or folder '{text}'{hint}")
        folders = [ROOT / folder for folder in FOLDERS] if path == ROOT else [path]
        try:
            tests = [file for folder in folders for file in _tests_in(folder)]
        except OSError as error:
            raise CannotRun(f"cannot read {error.filename}: {error.strerror}") from None
        tests += [path] if path.is_file() and path.suffix in SUFFIXES else []
        if not tests:
            raise CannotRun(f"there is no test in '{text}'; a test is a .c or .cpp file")
        files.update(tests)
    for file in files:  # So that a bad rules.toml stops the run before it starts.
        rules.rules_for(file)
    return tuple(sorted(files))
