"""`syclit explore`: random command graphs against a sequential model."""

import argparse
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from syclit.commands import options
from syclit.errors import CannotRun
from syclit.lit.runner import run_lit
from syclit.lit.session import Session
from syclit.markup import for_terminal
from syclit.paths import ROOT
from syclit.results.model import FAILING, Result

TEST = ROOT / "Basic" / "explore.c"
EPILOG = """examples:
  syclit explore --device opencl:cpu --seconds 60
  syclit explore --device cuda:0 --seed 1 --graphs 100000
"""


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) >= 1 << 60:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number below 2^60")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    options.add_device_options(parser)
    add = parser.add_argument
    add("--seed", type=_count, help="of the first graph; random by default")
    add("--graphs", type=_count, help="stop after this many")
    add("--seconds", type=_count, help="stop after this long; 10 if neither limit is given")
    add("--no-barriers", action="store_true", help="leave out markers and barriers")
    add("--output", type=Path, metavar="FILE", help="for a failure's test; graph_SEED.c by default")


def _explore(session: Session, seed: int, graphs: int, seconds: int) -> Result:
    plan = {
        "SEED": seed,
        "GRAPHS": graphs,
        "SECONDS": seconds,
        "OUTPUT": session.folder / "found.c",
    }
    os.environ.update({f"SYCLIT_EXPLORE_{name}": str(value) for name, value in plan.items()})
    content = run_lit(session, [], quiet=True)
    if not content.results:
        raise CannotRun("the exploration was interrupted")
    return content.results[0]


def _keep(test: bytes, wanted: Path) -> Path:
    """Replaces no file: where the name is taken, the test gets a number after it."""
    path, number = wanted, 1
    while True:
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(test)
            return path
        number += 1
        path = wanted.with_stem(f"{wanted.stem}_{number}")


def run(args: argparse.Namespace) -> int:
    if args.graphs == 0 or args.seconds == 0:
        raise CannotRun("a limit of 0 would explore nothing")
    if args.output and (args.output.exists() or not args.output.absolute().parent.is_dir()):
        raise CannotRun(f"--output must name a new file in a folder that exists, not {args.output}")
    session = Session.open(
        {"modes": "plain", **options.parameters(args), "expectations": "none", "reruns": "0"},
        (TEST,),
    )
    session = session.with_cases(["graphs_of_work" if args.no_barriers else "graphs_with_barriers"])
    if len(session.devices) > 1:
        names = ", ".join(device.id for device in session.devices)
        raise CannotRun(f"explore takes one device; choose with --device among {names}")
    seed = secrets.randbelow(1 << 40) if args.seed is None else args.seed
    print(f"exploring {session.devices[0].id} from seed {seed}", flush=True)
    result = _explore(
        session, seed, args.graphs or 1 << 60, args.seconds or (0 if args.graphs else 10)
    )
    if result.status == "pass":
        print(f"{result.checks} graphs in {result.seconds:.1f} s, and all match the model")
        return 0

    messages = "\n".join(failure.message for failure in result.failures)
    failing = re.search(r"seed (\d+)", messages)
    if result.status not in FAILING or result.status == "error":
        raise CannotRun(messages or result.reason)
    print(for_terminal(messages))
    found = session.folder / "found.c"
    if failing and not found.exists():  # After a crash or hang. A lone graph is written first.
        _explore(session, int(failing[1]), 1, 0)
    if failing and found.exists():
        output = _keep(found.read_bytes(), args.output or Path(f"graph_{failing[1]}.c"))
        print(f"wrote {output}; run it with: syclit run {output} --device {result.device}")
    return 1
