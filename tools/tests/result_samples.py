"""Result files for tests, and the commands that read them, run in this process."""

import json

from hypothesis import settings
from hypothesis import strategies as st

from syclit import cli
from syclit.results import model

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
HOSTILE_PIECES = [
    *("<script>alert(1)</script>", "</script>", "<!--", "]]>", "&amp;", "<img src=x onerror=x>"),
    *("`", "``", "|", "\\", "'", '"', "*a*", "[a](b)", "@name", "#1", "$data", "\n# ", "\n\n"),
    *("\0", "\x1b[2J", "\r", "\x7f", "\x85", "\u202e", "\ufffe", "\udc80", "é", "😀", " "),
]
hostile = st.lists(st.sampled_from(HOSTILE_PIECES) | st.text(max_size=3), max_size=6).map("".join)


def device(id="opencl:0", name="CPU", **versions):
    return {"id": id, "platform": "P", "name": name, "versions": versions, "libraries": []}


def failure(kind="value", message="a.c:3: x: expected 1, actual 2", **more):
    return {"kind": kind, "message": message} | more


def result(case="one", status="pass", device="opencl:0", test="a.c", standing="required", **more):
    fixed = {"test": test, "case": case, "device": device, "status": status, "class": standing}
    return fixed | {"subject": "driver"} | more


def content(*results, devices=None, **more):
    devices = [device()] if devices is None else devices
    return {"format": 2, "complete": True, "devices": devices, "results": [*results]} | more


def hostile_content(text, status="fail"):
    """`text` is in every place that a test, a driver or a user fills."""
    details = dict.fromkeys(("sentence", "calls", "clause", "rerun", "reason"), text)
    details |= {"failures": [failure(text, text)], "blame": {"layer": "driver", "reason": text}}
    details |= {"expectation": {"reason": text, "origin": text, "tracker": text}}
    named = device(f"opencl:{text}", text) | {"platform": text, "versions": {text: text}}
    found = result(f"c{text}", status, named["id"], text, **details)
    return content(found, devices=[named | {"libraries": [text]}], label=text)


def saved(path, data):
    path.write_text(json.dumps(data, indent=1))
    return path


def main(*words):
    return cli.main([str(word) for word in words])


def judged(known, device, status, failures, test="a.c", case="one"):
    """The status that these causes give one run of a case."""
    found = model.Result(test, case, device["id"], status, "required", "driver")
    found.failures = tuple(model.Failure(**each) for each in failures)
    known.judge(found, model.Device(**device))
    return found.status
