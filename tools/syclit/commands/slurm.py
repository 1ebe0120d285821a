"""`syclit run --slurm N`: builds once, runs lit's shards as a job array, and merges them."""

import argparse
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from syclit.build import tools
from syclit.commands import merge, options
from syclit.errors import CannotRun
from syclit.results import doubts, reader, summary

ATTEMPTS = 3
_POLL_SECONDS = 2


def _slurm(program: str, *words: str) -> str:
    done = subprocess.run(
        [tools.find(program, "--slurm needs it"), *words], capture_output=True, text=True
    )
    # Slurm forgets a job some time after its end.
    if done.returncode != 0 and "Invalid job id" not in done.stderr:
        raise CannotRun(f"{program} failed: {done.stderr.strip()}")
    return done.stdout


def _syclit_run(args: argparse.Namespace, rest: Sequence[str], folder: Path) -> list[str]:
    """This command again, without what concerns Slurm and the result file."""
    words = [
        "env",
        f"PYTHONPATH={Path(__file__).parents[2]}",
        sys.executable,
        "-m",
        "syclit",
        "run",
    ]
    words += [f"-D{name}={value}" for name, value in options.parameters(args).items()]
    words += [f"--case={glob}" for glob in args.case]  # These choose files too.
    words += [f"--label={args.label}"] if args.label else []
    return [*words, *rest, f"-Dbundle={folder / 'bundle'}"]


def _is_complete(shard: Path) -> bool:
    return shard.exists() and reader.load(shard).complete


def _run_array(args: argparse.Namespace, folder: Path, indexes: Sequence[int]) -> None:
    flags = [f"--array={','.join(map(str, indexes))}", "--parsable", "--job-name=syclit"]
    flags += [f"--output={str(folder).replace('%', '%%')}/%a.log", "--open-mode=append"]
    job = _slurm("sbatch", *flags, *args.sbatch, str(folder / "shard.sh")).strip().split(";")[0]
    print(f"submitted job {job} for shards {', '.join(map(str, indexes))}", flush=True)
    left = len(indexes)
    try:
        while left:
            time.sleep(_POLL_SECONDS)
            now = len(
                _slurm("squeue", "--noheader", "--array", "--format=%i", f"--jobs={job}").split()
            )
            if now != left:
                print(f"{len(indexes) - now} of {len(indexes)} tasks have ended", flush=True)
            left = now
    finally:
        if left:
            _slurm("scancel", job)


def _prepare(args: argparse.Namespace, rest: Sequence[str], folder: Path) -> None:
    command = _syclit_run(args, rest, folder)
    folder.mkdir(exist_ok=True)
    print(f"building into {folder}", flush=True)
    built = subprocess.run([*command, "-Dtest-mode=build-only"], capture_output=True, text=True)
    if built.returncode != 0:
        raise CannotRun(
            f"the build failed, so nothing was submitted:\n{built.stdout}{built.stderr}"
        )
    command += ["-Dtest-mode=run-only", "--resume", f"--num-shards={args.slurm}"]
    index = '"$SLURM_ARRAY_TASK_ID"'
    own = f"--run-shard={index} --json={shlex.quote(str(folder))}/{index}.json"
    (folder / "shard.sh").write_text(f"#!/bin/sh\nexec {shlex.join(command)} {own}\n")


def run(args: argparse.Namespace, rest: Sequence[str]) -> int:
    if not args.json or not args.device or args.failed or args.gdb or not 0 < args.slurm <= 1000:
        raise CannotRun(
            "--slurm takes 1 to 1000 shards, --device and --json, and no --failed or --gdb"
        )
    tools.find("sbatch", "--slurm needs it")
    folder = args.json.absolute().with_name(f"{args.json.name}.shards")
    if folder.exists() and not args.resume:
        raise CannotRun(f"{folder} holds an earlier run; go on with --resume, or remove it")
    if not (folder / "shard.sh").exists():
        _prepare(args, rest, folder)

    shards = {index: folder / f"{index}.json" for index in range(1, args.slurm + 1)}
    for attempt in range(ATTEMPTS + 1):
        due = [index for index, shard in shards.items() if not _is_complete(shard)]
        if not due:
            break
        if attempt == ATTEMPTS:
            raise CannotRun(
                f"shard {due[0]} did not finish in {ATTEMPTS} tries: see {folder}/{due[0]}.log"
            )
        _run_array(args, folder, due)

    merged = merge.merge(list(shards.values()))
    merge.write(args.json, merged)
    shutil.rmtree(folder)
    print(summary.summary(merged.results))
    return doubts.exit_status(merged)
