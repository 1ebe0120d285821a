"""`syclit new`: a test that passes, to start from."""

import argparse
import shlex
from pathlib import Path

from syclit.build import companions
from syclit.errors import CannotRun

EPILOG = """examples:
  syclit new Basic/fill_twice.c
  syclit new my_tests/first.c && syclit run my_tests
  syclit new my_tests/barrier.c --companion    C cases, with SYCL C++ beside them
  syclit new my_tests/plain.cpp                C++ throughout
"""
RUN_LINES = "// RUN: %{build} -o %t.out\n// RUN: %{run} %t.out\n"
C_TEST = """\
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
HEADER = """\
#include <syclit/companion.h>

t_event add(t_queue queue, t_mem data, int amount, t_after after);
"""
COMPANION = """\
// An extension goes on a line of its own, as: // NEEDS: SYCL_EXT_ONEAPI_GRAPH, aspect-NAME
#include "@HEADER@"

DEFINE_CALL(t_event, add, t_queue queue, t_mem data, int amount, t_after after) {
  auto *values = static_cast<int *>(t_pointer(data));
  sycl::range<1> range(data.size / sizeof(int));
  auto kernel = [=](sycl::id<1> i) { values[i] += amount; };
  return t_keep(t_sycl(queue).parallel_for(range, t_sycl(after), kernel));
}
"""
TEST_WITH_COMPANION = """\
#include "@HEADER@"

CASE(kernel_follows_fill, RULE(depends_on), "A kernel sees what the command before it wrote",
     NEEDS(T_SYCL, T_USM_DEVICE)) {
  t_queue queue = t_queue_new();
  t_mem data = t_array(T_DEVICE, int, 64);
  t_event filled = t_fill(queue, data, int, 5, NOW);
  t_wait(CALL(add, queue, data, 2, AFTER(filled)));
  EXPECT_EACH(data, int, 7);
}
"""
CPP_TEST = """\
#include <sycl/sycl.hpp>
#include <syclit.h>

CASE(kernel_waits, RULE(depends_on), "A kernel starts after the event that it depends on",
     NEEDS(T_USM_SHARED)) {
  sycl::queue queue{t_sycl_device()};
  t_keep(queue); // Gates are now made in its context.
  int *value = sycl::malloc_shared<int>(1, queue);
  *value = 5;
  t_gate gate = t_gate_closed();
  sycl::event added = queue.single_task(t_sycl(gate.event), [=] { *value += 2; });
  EXPECT_HELD(added);
  t_gate_open(gate);
  added.wait_and_throw();
  EXPECT_EQ(*value, 7);
  sycl::free(value, queue);
}
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument(
        "file", type=Path, metavar="PATH", help="NAME.c or NAME.cpp; its folder is made if need be"
    )
    parser.add_argument(
        "--companion",
        action="store_true",
        help="also write NAME.h and NAME.sycl.cc, for SYCL calls",
    )


def _files(test: Path, with_companion: bool) -> dict[Path, str]:
    if not with_companion:
        return {test: RUN_LINES + (C_TEST if test.suffix == ".c" else CPP_TEST)}
    if test.suffix != ".c":
        raise CannotRun("--companion is for a .c test; a .cpp test makes its SYCL calls itself")
    header = test.with_suffix(".h")
    if '"' in header.name or not header.name.isprintable():
        raise CannotRun(f"{header.name!r} cannot be named in an #include; choose another name")
    texts = {
        test: RUN_LINES + TEST_WITH_COMPANION,
        header: HEADER,
        test.with_suffix(companions.SUFFIX): COMPANION,
    }
    return {file: text.replace("@HEADER@", header.name) for file, text in texts.items()}


def run(args: argparse.Namespace) -> int:
    test: Path = args.file
    if test.suffix not in (".c", ".cpp") or test.name.startswith("."):
        raise CannotRun(
            f"'{test}' is no name for a test; it must be like folder/name.c or name.cpp"
        )
    files, made = _files(test, args.companion), []
    try:
        test.parent.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            with file.open("x", errors="surrogateescape") as new:
                made.append(file)
                new.write(text)
    except OSError as error:
        for file in made:
            file.unlink()
        raise CannotRun(f"cannot make {error.filename or test}: {error.strerror}") from None
    print(f"Wrote {', '.join(map(str, files))}. To run it: syclit run {shlex.quote(str(test))}")
    return 0
