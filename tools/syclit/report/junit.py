"""JUnit XML: a suite for each device, and a test for each case."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from syclit.markup import visible
from syclit.results import doubts
from syclit.results.model import Result, Run

# What a status puts in its test. A pass puts nothing.
_TAGS = {
    **dict.fromkeys(("skip", "inapplicable", "xfail"), "skipped"),
    **{"error": "error", "pass": "", "xpass": ""},
}
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: visible(value) for key, value in attributes.items()})
    element.text = visible(text)
    return element


def _add_case(suite: Element, prefix: str, result: Result) -> None:
    # CI servers tell tests apart by these two names alone, and split the first at its dots.
    classname = f"{prefix}.{result.test.removesuffix('.c')}"
    seconds = f"{result.seconds or 0:.3f}"
    case = _add(suite, "testcase", classname=classname, name=result.case, time=seconds)
    if tag := _TAGS.get(result.status, "failure"):
        brief = result.brief()
        message = ": ".join([result.status, *brief[:1]])
        lines = [result.sentence, *(failure.message for failure in result.failures), *brief[1:]]
        lines += [failure.stack for failure in result.failures]
        lines += [f"last driver calls:\n{result.calls}"] if result.calls else []
        _add(case, tag, "\n".join(filter(None, lines)), message=message)


def render(runs: Sequence[Run]) -> str:
    root = Element("testsuites", name="syclit")
    for run in runs:
        suites = {d.id: _add(root, "testsuite", name=f"{run.label} {d.title}") for d in run.devices}
        for device in run.devices:
            properties = _add(suites[device.id], "properties")
            for name, version in device.versions.items():
                _add(properties, "property", name=name, value=version)
        label = f"{run.label.replace('.', '_')} " if len(runs) > 1 else ""
        for result in run.results:
            _add_case(suites[result.device], label + result.device, result)
        if doubts.of(run):
            suite = _add(root, "testsuite", name=run.label)
            case = _add(suite, "testcase", classname=run.label, name="(run)")
            _add(case, "error", message=f"the run {doubts.of(run)}")
    for element in (root, *root):
        element.attrib |= {k: str(len(list(element.iter(tag)))) for k, tag in _TOTALS.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
