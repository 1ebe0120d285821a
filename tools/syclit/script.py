"""A test's RUN lines, as commands for one device."""

import copy
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lit import ShCommands, ShUtil, TestRunner
from lit.BooleanExpression import BooleanExpression
from lit.Test import UNSUPPORTED, Result, Test

from syclit.build.request import CODE_SPLIT, CUDA_ARCH, Request
from syclit.devices import DRIVERS, Device
from syclit.errors import BuildFailed
from syclit.paths import name_of
from syclit.session import Session

# All that build-only knows of a device.
_BACKEND_FEATURES = {*DRIVERS, "sycl", "direct"}


class Skipped(Exception):
    """The file does not apply to the device. The message says why."""


class Malformed(Exception):
    """The file's directives make no sense. The message says why."""


class DeviceTest(Test):  # type: ignore[misc]
    """One file on one device."""

    wanted = True  # False if the run's plan leaves it out, or an earlier run has done it.

    def __init__(self, suite: Any, config: Any, source: Path, device: Device) -> None:
        self.source, self.device, self.name = source, device, name_of(source)
        config = copy.copy(config)
        config.available_features = {*config.suite_features, *device.features}
        config.parallelism_group = device.id
        super().__init__(suite, tuple(self.name.lstrip("/").split("/")), config)

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {self.name} ({self.device.id})"

    def getSourcePath(self) -> str:
        return str(self.source)

    def getExecPath(self) -> str:
        return str(self.suite.getExecPath((self.device.id.replace(":", "-"), *self.path_in_suite)))

    def getMissingRequiredFeatures(self) -> list[str]:
        return self._decidable(super().getMissingRequiredFeatures())

    def getUnsupportedFeatures(self) -> list[str]:
        return self._decidable(super().getUnsupportedFeatures())

    def _decidable(self, expressions: list[str]) -> list[str]:
        if self.config.session.settings.mode != "build-only":
            return expressions
        return [
            expression
            for expression in expressions
            if set(
                filter(BooleanExpression.isMatchExpression, BooleanExpression.tokenize(expression))
            )
            <= _BACKEND_FEATURES
        ]


@dataclass(frozen=True)
class Line:
    text: str  # As lit's shell takes it.
    command: str
    build: Request | None  # If the line is `%{build}` and nothing more.


def _substitutions(test: DeviceTest, session: Session) -> list[tuple[str, str]]:
    folder, base = TestRunner.getTempPaths(test)
    source = str(test.source)
    ours = {
        "%{build}": shlex.join([*session.build_command(test.device), source]),
        "%{run}": "",  # The device and all else that a program needs is in its environment.
        "%{arch_flags}": CUDA_ARCH + session.settings.cuda_arch
        if test.device.api == "cuda"
        else "",
        "%{code_split}": CODE_SPLIT,
        # lit's own would break on a path with a space.
        "%s": shlex.quote(source),
        "%S": shlex.quote(str(test.source.parent)),
        "%t": shlex.quote(f"{base}.tmp"),
    }
    escaped = [(re.escape(name), value.replace("%", "%%")) for name, value in ours.items()]
    return [
        *test.config.substitutions,
        *escaped,
        *TestRunner.getDefaultSubstitutions(test, folder, base),
    ]


def _plain_build(test: DeviceTest, command: str, build_words: list[str]) -> Request | None:
    if not command.startswith(shlex.join(build_words)):
        return None
    jobs: list[Any] = getattr(ShUtil.ShParser(command).parse(), "commands", [])
    if len(jobs) != 1 or not isinstance(jobs[0], ShCommands.Command) or jobs[0].redirects:
        return None
    words = [getattr(word, "pattern", word) for word in jobs[0].args[len(build_words) :]]
    return Request.parse(words, Path(test.getExecPath()).parent)


def parse(test: DeviceTest, session: Session) -> list[Line]:
    """The lines that apply to the device. Also sets the test's `xfails`."""
    try:
        directives = TestRunner.parseIntegratedTestScript(test)
        if isinstance(directives, Result):
            raise (Skipped if directives.code is UNSUPPORTED else Malformed)(directives.output)
        test.isExpectedToFail()  # Raises now if an XFAIL line is malformed.
        conditions = dict.fromkeys(test.config.available_features, True)
        lines = []
        for text in TestRunner.applySubstitutions(
            directives, _substitutions(test, session), conditions
        ):
            found = re.fullmatch(TestRunner.kPdbgRegex, text)
            where, command = found[1] if found else "", (found[2] if found else text).strip()
            if unknown := re.search(r"%\{[^}]*\}", command):
                raise Malformed(f"{where}: there is no substitution {unknown[0]}")
            if command:
                build = _plain_build(test, command, session.build_command(test.device))
                lines.append(Line(text, command, build))
    except (ValueError, BuildFailed) as error:
        raise Malformed(str(error)) from None
    return lines
