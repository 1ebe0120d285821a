"""What a reproducer says about itself: its first lines, and the Markdown for an issue."""

import re
import shlex
from dataclasses import dataclass

from syclit import markup
from syclit.devices import Device
from syclit.reproduce.ctext import comment
from syclit.reproduce.search import Found
from syclit.results.model import Failure, Result

_STACK_LINES = 30
_VERBS = {"crash": "crashes", "timeout": "hangs", "blocked": "blocks", "leak": "leaks"}


@dataclass
class Subject:
    device: Device
    result: Result
    failure: Failure
    says: str  # What the case's rule demands.
    build: list[str]

    @property
    def observed(self) -> str:
        """The failure, less its place in the test."""
        text = re.sub(r"^\S+:\d+: ", "", self.failure.message).partition("\n")[0]
        return re.sub(r" at or after this line", "", text)

    @property
    def cause(self) -> str:
        known = (each.reason for each in self.result.causes if each.id == self.failure.cause)
        return next(known, "")

    @property
    def clause(self) -> str:
        return self.result.clause or "No clause demands this; it is a matter of quality"


def heading(subject: Subject) -> str:
    result, device = subject.result, subject.device
    version = [f"{k} {v}" for k, v in device.versions.items() if k != "platform"]
    lines = [
        f"Expected: {result.sentence}. ({subject.clause})",
        f"Actual: {subject.observed}",
        f"On: {device.platform}, {', '.join(version)}, {device.name}",
        f"From: syclit's {result.test}, {result.case}. It exits with 0 if all is well.",
        f"Build: {shlex.join(subject.build)}",
    ]
    return "\n".join(map(comment, lines))


def _block(text: str, language: str = "text") -> str:
    text = markup.visible(text).rstrip()
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+|$", text)))
    return f"{fence}{language}\n{text}\n{fence}"


def issue(subject: Subject, found: Found | None, elsewhere: list[tuple[str, str]]) -> str:
    """`elsewhere` has other implementations, each with what it did."""
    result, failure, code = subject.result, subject.failure, markup.code
    symptom = subject.cause.partition(". ")[0] or f"This does not hold: {result.sentence}"
    verb = _VERBS.get(failure.kind)
    blocks = [
        f"## {code(symptom.removesuffix('.'))}",
        f"**Expected:** {code(result.sentence)}",
        f"**Actual:** {f'it {verb}: ' if verb else ''}{code(subject.observed)}",
        f"**Specification:** {code(subject.clause)}"
        + f": {code(subject.says)}" * bool(subject.says),
        *[f"**Cause, as far as it is known:**\n\n{_block(subject.cause)}"] * bool(subject.cause),
        "### Versions",
        markup.bullets(
            [f"device: {code(subject.device.name)}", f"platform: {code(subject.device.platform)}"]
            + [f"{code(k)} version: {code(v)}" for k, v in subject.device.versions.items()]
        ),
    ]
    if found:
        blocks += [
            "### Program",
            _block(found.program, "cpp" if subject.device.through_sycl else "c"),
            _block(f"{shlex.join(subject.build)} && ./a.out", "sh"),
            f"It exits with 0 on a right implementation. Here: {code(found.ending.summary)}",
        ]
    else:
        blocks += ["### To see it", _block(result.rerun or f"syclit run {result.test}", "sh")]
    if failure.stack and not failure.stack.startswith("no stacks"):
        frames = [line for line in failure.stack.split("\n") if "libsyclit" not in line]
        blocks += ["### Stack, in the test", _block("\n".join(frames[:_STACK_LINES]))]
    others = [f"{code(title)}: {outcome}" for title, outcome in elsewhere]
    blocks += ["### Other implementations", markup.bullets(others) or "None was tried."]
    blocks.append(f"Found by syclit's {code(result.test)}, case {code(result.case)}.")
    return "\n\n".join(blocks) + "\n"
