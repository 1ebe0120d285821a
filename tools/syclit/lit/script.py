"""A test's RUN lines, as commands for one device."""

import copy
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lit import ShCommands, ShUtil, TestRunner
from lit.Test import UNSUPPORTED, Result, Test

from syclit.build.request import CODE_SPLIT, CUDA_ARCH, Request
from syclit.build.text import uses_harness
from syclit.devices import Device
from syclit.errors import BuildFailed
from syclit.lit import backend_features, slips, substitute
from syclit.lit.session import Session
from syclit.paths import name_of, test_name


class Skipped(Exception):
    """The file does not run on the device. The message says why."""

    def __init__(self, why: str, *, inapplicable: bool = False) -> None:
        super().__init__(why)
        self.inapplicable = inapplicable  # It is for another backend or path.


class Malformed(Exception):
    """The file's directives make no sense. The message says why."""


class DeviceTest(Test):  # type: ignore[misc]
    """One file on one device."""

    wanted = True  # False if the run's plan leaves it out, or an earlier run has done it.

    def __init__(self, suite: Any, config: Any, source: Path, device: Device) -> None:
        self.source, self.device, self.name = source, device, test_name(source)
        config = copy.copy(config)
        config.available_features = {*config.suite_features, *device.features}
        config.parallelism_group = device.id
        super().__init__(suite, tuple(name_of(source).lstrip("/").split("/")), config)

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
        return [each for each in expressions if not backend_features.others_in(each)]

    def is_for_another_backend(self) -> bool:
        """Whether a REQUIRES or UNSUPPORTED line excludes every device of this backend and path."""
        unmet = [*self.getMissingRequiredFeatures(), *self.getUnsupportedFeatures()]
        return any(backend_features.settle(e, self.config.available_features) for e in unmet)


@dataclass(frozen=True)
class Line:
    text: str  # As lit's shell takes it.
    command: str
    build: Request | None  # If the line is `%{build}` and nothing more.


def _substitutions(test: DeviceTest, session: Session) -> list[substitute.Substitution]:
    build = [*session.build_command(test.device), test.source]
    arch = CUDA_ARCH + session.settings.cuda_arch
    return [
        *test.config.substitutions,
        ("%{build}", " ".join(map(substitute.literal, build))),
        # The device and all else that a program needs is in its environment.
        ("%{run}", session.settings.run_launcher),
        ("%{arch_flags}", arch if test.device.api == "cuda" else ""),
        ("%{code_split}", CODE_SPLIT),
    ]


def arguments_of(command: str, program: Sequence[str]) -> list[str] | None:
    """If the line is these words and more, with no pipe or redirection: the rest of its words."""
    if not command.startswith(shlex.join(program)):
        return None
    jobs: list[Any] = getattr(ShUtil.ShParser(command).parse(), "commands", [])
    if len(jobs) != 1 or not isinstance(jobs[0], ShCommands.Command) or jobs[0].redirects:
        return None
    words = [getattr(word, "pattern", word) for word in jobs[0].args]
    return words[len(program) :] if words[: len(program)] == list(program) else None


def _plain_build(test: DeviceTest, command: str, build_words: list[str]) -> Request | None:
    words = arguments_of(command, build_words)
    return Request.parse(words, Path(test.getExecPath()).parent) if words else None


def directives(test: DeviceTest, more_keywords: Sequence[Any] = ()) -> list[Any]:
    """The RUN and DEFINE lines, if the file applies to the device. Also sets `xfails`."""
    text, ours = test.source.read_bytes(), uses_harness(test.source)
    if slip := slips.in_encoding(text) or (ours and slips.in_keywords(text)):
        raise Malformed(slip)
    found = TestRunner.parseIntegratedTestScript(test, more_keywords)
    expressions = [*test.requires, *test.unsupported, *test.xfails]
    available, settings = test.config.available_features, test.config.session.settings
    if slip := ours and slips.in_features(expressions, available, settings):
        raise Malformed(slip)
    if isinstance(found, Result) and found.code is UNSUPPORTED:
        raise Skipped(found.output, inapplicable=test.is_for_another_backend())
    if isinstance(found, Result):
        raise Malformed(found.output)
    test.isExpectedToFail()  # Raises ValueError now if an XFAIL line is malformed.
    return list(found)


def nothing_runs(test: DeviceTest) -> Skipped:
    """For a file whose RUN lines leave nothing to run."""
    text, features = test.source.read_text(errors="replace"), test.config.available_features
    settled = backend_features.settle_conditions(text, features)
    return Skipped("no RUN line runs anything on this device", inapplicable=settled)


def parse(test: DeviceTest, session: Session) -> list[Line]:
    """The lines of a test with cases that apply to the device."""
    build_words = session.build_command(test.device)
    try:
        if not uses_harness(test.source):
            raise Malformed("it is not a C test, and does not include <syclit.h>")
        if test.source.suffix == ".cpp" and not test.device.through_sycl:
            raise Skipped("a .cpp test needs a SYCL device", inapplicable=True)
        lines = substitute.expand(test, directives(test), _substitutions(test, session))
        return [
            Line(text, command, _plain_build(test, command, build_words))
            for text, command in lines.items()
        ]
    except (ValueError, BuildFailed) as error:
        raise Malformed(str(error)) from None
