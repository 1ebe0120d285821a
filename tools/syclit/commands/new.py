"""`syclit new`: a test that passes, to start from."""

import argparse
import shlex
from pathlib import Path

from syclit.errors import CannotRun

EPILOG = """examples:
  syclit new Basic/fill_twice.c
  syclit new my_tests/first.c && syclit run my_tests
"""
TEMPLATE = """\
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit.h>

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, add, GLOBAL int *data, int amount) { data[global_id(0)] += amount; }
#else
// `syclit list` shows the rules that cases cite. A rules.toml beside this file may add your own.
CASE(kernel_follows_fill, RULE(depends_on), "A kernel sees what the command before it wrote") {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 64);
  t_event filled = t_fill(queue, data, int, 5, NOW);
  t_wait(t_launch(queue, "add", RANGE(64), ARGS(data, 2), AFTER(filled)));
  EXPECT_EACH(data, int, 7);
}
#endif
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("file", type=Path, metavar="PATH.c", help="its folder is made if need be")


def run(args: argparse.Namespace) -> int:
    file: Path = args.file
    if file.suffix != ".c" or file.name.startswith("."):
        raise CannotRun(f"'{file}' is no name for a test; it must be like folder/name.c")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x") as new:
            new.write(TEMPLATE)
    except OSError as error:
        raise CannotRun(f"cannot make {error.filename or file}: {error.strerror}") from None
    print(f"Wrote {file}. To run it: syclit run {shlex.quote(str(file))}")
    return 0
