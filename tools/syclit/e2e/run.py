"""Runs one .cpp test on one device. The whole file is one case."""

import copy
import math
import os
import re
import shlex
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from lit import TestRunner

from syclit.build import sycl_compiler
from syclit.commands import trace
from syclit.e2e import cached_compile, local_config, spelling
from syclit.e2e.target import SELECTOR, Target
from syclit.errors import CannotRun
from syclit.lit import script, substitute
from syclit.lit.script import DeviceTest, Malformed, Skipped
from syclit.lit.session import Session
from syclit.lit.verdicts import KEPT_OUTPUT, Judge
from syclit.results.model import Result

_DEFAULT_SECONDS = 600  # As in DPC++'s suite; it covers the compiles too.
_NOT_FOUND = 127


def _deadline(test: DeviceTest) -> int:
    text = os.environ.get("SYCLIT_TIMEOUT") or str(_DEFAULT_SECONDS)
    if not text.isdecimal() or not int(text):
        raise CannotRun(f"SYCLIT_TIMEOUT is '{text}', not a whole number of seconds above 0")
    return int(test.config.maxIndividualTestTime or text)


def _start(source: str, ledger: Path) -> str:
    """Loads the hooks into the programs that the test runs, and not into its compilers."""
    preload = os.pathsep.join(filter(None, [os.environ.get("LD_PRELOAD"), trace.HOOKS]))
    start = f"env SYCLIT_LEDGER={substitute.literal(ledger)}"
    # A test's own LD_PRELOAD must not be replaced.
    return start if "LD_PRELOAD" in source else f"{start} LD_PRELOAD={substitute.literal(preload)}"


def _directives(test: DeviceTest, target: Target, config: SimpleNamespace) -> list[Any]:
    if config.unsupported:
        raise Skipped("lit.local.cfg says that the folder is unsupported")
    if ".cpp" not in config.suffixes or set(config.excludes).intersection(test.source.parts):
        raise Skipped("lit.local.cfg excludes the file")
    test.config.available_features = set(config.available_features)
    test.requires += config.required_features
    test.unsupported += config.unsupported_features
    needs = TestRunner.IntegratedTestKeywordParser(
        "REQUIRES-INTEL-DRIVER:", TestRunner.ParserKind.LIST
    )
    directives = script.directives(test, [needs])
    least = re.search(r"lin: *(\d+)", " ".join(needs.getValue() or ()))
    if least and target.intel_driver and target.intel_driver < int(least[1]):
        raise Skipped(f"the test requires build {least[1]} of Intel's driver")
    return directives


def _runs_a_program(command: str, folder: str) -> bool:
    """By a substitution, or by plainly naming one that the test has built."""
    prefixes = r"(?:(?:env|not|--crash|\w+=\S*)\s+)*"
    plain = rf"(?:^|[|&;])\s*{prefixes}'?(?:\./|{re.escape(folder)})"
    return "env SYCLIT_LEDGER=" in command or bool(re.search(plain, command))


def _cached(line: str, command: str, target: Target, source: Path) -> str:
    """The line, with its compile sent through the build cache if it is a plain one."""
    arguments = script.arguments_of(command, [str(target.compiler.path)])
    if arguments and cached_compile.is_plain(arguments, source):
        return line.replace(command, f"{cached_compile.prefix()} {command}")
    return line


def _counts(ledger_file: Path) -> dict[str, int]:
    ledger = trace.read_ledger(ledger_file.read_text().splitlines())
    counts = {"allocations": ledger.allocations, "bytes": ledger.total_bytes}
    counts["frees"] = ledger.allocations - ledger.live.total()
    return counts if ledger.saw_driver else {}


def _age(file: Path) -> float:
    return time.time() - file.stat().st_mtime if file.exists() else math.inf


def _verdict(judge: Judge, status: int, timeout: str | None, output: str, ran: bool) -> Result:
    if timeout:
        return judge.whole_file("timeout", "timeout", f"{timeout}\n{output}")
    if status == _NOT_FOUND:
        return judge.whole_file("error", "error", output)
    if status < 0:
        return judge.whole_file("crash", "crash", output)
    if status:
        return judge.whole_file("fail", "value" if ran else "refused", output)
    return judge.whole_file("pass")


def run(
    test: DeviceTest, session: Session, lit_config: Any, judge: Judge
) -> tuple[list[Result], str]:
    """The file's one result, and the script's output. Raises Skipped and Malformed."""
    if not test.device.through_sycl:
        raise Skipped("a .cpp test needs a SYCL device", inapplicable=True)
    if session.settings.mode != "full":
        raise Malformed("a .cpp test is built and run in one go; test-mode must be full")
    if "dpcpp" not in test.device.features:
        raise Skipped("a .cpp test needs DPC++")
    compiler = sycl_compiler.choose(session.settings.sycl_compiler)
    target = Target.of(test.device, compiler, session.environment(test.device))
    folder, base = TestRunner.getTempPaths(test)
    ledger, source = Path(f"{base}.ledger"), test.source.read_text(errors="replace")
    ours = spelling.substitutions(target, session.settings, _start(source, ledger))
    config = local_config.load(test.source, target, session, ours, lit_config)
    try:
        expanded = substitute.expand(test, _directives(test, target, config), config.substitutions)
    except (ValueError, re.error) as error:
        raise Malformed(str(error)) from None

    here = str(Path(folder).parent)
    running = [line for line, command in expanded.items() if _runs_a_program(command, here)]
    lines = [line for line in expanded if line in running or spelling.ELSEWHERE not in line]
    if not lines or (not running and re.search(spelling.RUNS, source)):
        raise Skipped("no RUN line runs anything on this device")

    runner = copy.copy(test)
    runner.config = copy.copy(test.config)
    runner.config.maxIndividualTestTime = deadline = _deadline(test)
    # A program that is started with no %{run} gets this device too, unless the test wants all.
    selector = {} if "%{run-unfiltered-devices}" in source else {SELECTOR: target.selector}
    runner.config.environment = selector | config.environment
    Path(folder).mkdir(parents=True, exist_ok=True)
    ledger.write_text("")
    commands = [_cached(n, expanded[n], target, test.source) for n in lines]
    compiles = [n for n in lines if n not in running and str(compiler.path) in expanded[n]]
    (compiled := Path(f"{base}.compiled")).unlink(missing_ok=True)
    if compiles:
        commands.insert(lines.index(compiles[-1]) + 1, f"touch {shlex.quote(str(compiled))}")
    started = time.monotonic()
    out, err, status, timeout, _ = TestRunner.executeScriptInternal(
        runner, lit_config, base, commands, here
    )
    output = (out + err)[-KEPT_OUTPUT:]
    reached = lines[: len(re.findall(r"^# RUN: at line", out, re.MULTILINE))]
    result = _verdict(judge, status, timeout, output, ran=any(n in running for n in reached))
    if timeout and (set(reached[-1:]) & set(compiles) or _age(compiled) < deadline / 2):
        cause = f"the compiler {compiler.path} used up the file's {deadline} s, or most of them"
        result = judge.whole_file("error", "error", f"{cause}; raise SYCLIT_TIMEOUT\n{output}")
    if result.status == "pass" and not running:
        raise Skipped("it builds, and no RUN line runs anything on this device")
    result.seconds = round(time.monotonic() - started, 3)
    if counts := _counts(ledger):
        result.counts = counts
    return [result], output
