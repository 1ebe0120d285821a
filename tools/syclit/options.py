"""The options that say what to test, shared by the commands that run tests."""

import argparse
from pathlib import Path

from syclit.errors import CannotRun
from syclit.paths import FOLDERS, ROOT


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
    add("-D", "--param", action="append", default=[], metavar="NAME=VALUE", help="a lit parameter")


def parameters(args: argparse.Namespace) -> dict[str, str]:
    """The options as lit's parameters."""
    params = {name: value for name, _, value in (each.partition("=") for each in args.param)}
    if args.device:
        params["devices"] = ",".join(args.device)
    for name in ("sycl_compiler", "sycl_runtime", "repeat", "jobs_per_device"):
        if getattr(args, name, None) is not None:
            params[name] = getattr(args, name)
    return params


def test_files(paths: list[str]) -> tuple[Path, ...]:
    """The tests in these files and folders. A relative path may also start at the suite's root."""
    files: set[Path] = set()
    for text in paths:
        path = (Path(text) if Path(text).exists() else ROOT / text).resolve()
        if not path.exists():
            raise CannotRun(
                f"there is no file or folder '{text}'; the suite has {', '.join(FOLDERS)}"
            )
        found = [path] if path.is_file() else path.rglob("[!.]*")
        tests = test_files([]) if path == ROOT else [file for file in found if file.suffix == ".c"]
        if not tests:
            raise CannotRun(f"there is no test in '{text}'; a test is a .c file")
        files.update(tests)
    return (
        tuple(sorted(files))
        if paths
        else test_files([str(ROOT / f) for f in FOLDERS if (ROOT / f).exists()])
    )
