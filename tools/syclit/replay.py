"""Runs that start from an earlier result file: `--failed` and `--resume`."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from syclit import device_ids, libraries
from syclit.case_names import is_outside_cases
from syclit.devices import Device
from syclit.errors import CannotRun
from syclit.paths import test_name, test_path
from syclit.session import Session
from syclit.verdicts import FAILING, Result

# How the harness, lit's shell and a shell within it report SIGHUP, SIGINT, SIGKILL and SIGTERM.
_ENDED_FROM_OUTSIDE = re.compile(
    r"died at or after this line: (Hangup|Interrupt|Killed|Terminated)"
    r"|exit status: (-1|-2|-9|-15|129|130|137|143)$",
    re.MULTILINE,
)


def _read(path: Path) -> dict[str, Any]:
    from syclit import result_file  # Only here, since a run-only host need not have its library.

    return result_file.read(path)


def _identity(device: Mapping[str, Any]) -> tuple[str, str, str]:
    return device_ids.identity(device["id"], device["platform"], device["name"])


def _check_same_build(path: Path, earlier: Mapping[str, Any], device: Device, advice: str) -> None:
    """Two builds of a runtime or driver may well have one version."""
    if now := libraries.moved(device.libraries, earlier["libraries"]):
        then = libraries.moved(earlier["libraries"], device.libraries)
        raise CannotRun(
            f"{path} is from libraries in {then or 'another folder'}, but {device.id} now loads "
            f"them from {now}; {advice}"
        )


def open_failed(path: Path, params: dict[str, str], within: tuple[Path, ...] | None) -> Session:
    """A session for the cases that failed, on the devices that they failed on."""
    earlier = _read(path)
    failed = [
        result
        for result in earlier["results"]
        if result["status"] in FAILING and (within is None or test_path(result["test"]) in within)
    ]
    if not failed:
        raise CannotRun(f"nothing failed in {path}, so there is nothing to run")
    files = tuple(sorted({test_path(result["test"]) for result in failed}))
    if missing := [test_name(file) for file in files if not file.exists()]:
        raise CannotRun(f"{path} names {missing[0]}, which is not there any more")
    backends = ",".join({device_ids.backend_of(result["device"]) for result in failed})
    session = Session.open({"devices": backends, **params}, files)

    known = {device["id"]: device for device in earlier["devices"]}
    chose_runtime = session.settings.sycl_compiler or session.settings.sycl_runtime
    cases: dict[tuple[str, str], list[str]] = defaultdict(list)
    for result in failed:
        was = known[result["device"]]
        same = [d for d in session.devices if _identity(d.as_json()) == _identity(was)]
        if not same and "devices" not in params:
            raise CannotRun(f"the device {was['name']} of {path} is not here")
        for device in [d for d in same if d.id == result["device"]] or same:
            if device.through_sycl and not chose_runtime:
                _check_same_build(path, was, device, "give --sycl-compiler or --sycl-runtime")
            elif not device.through_sycl and "devices" not in params:
                _check_same_build(path, was, device, "give --device if you mean that driver")
            # A failure outside the cases needs the whole file.
            whole = is_outside_cases(result["case"])
            cases[result["test"], device.id].append("*" if whole else result["case"])
    plan = {key: () if "*" in names else tuple(names) for key, names in cases.items()}
    used = {device for _, device in cases}
    return replace(session, plan=plan, devices=[d for d in session.devices if d.id in used])


def _is_no_verdict(result: Result) -> bool:
    """Whatever ends a run may reach a test's process first, while lit can still record that."""
    messages = (failure["message"] for failure in result.get("failures", ()))
    return result["status"] == "error" or any(map(_ENDED_FROM_OUTSIDE.search, messages))


def resume(path: Path, head: dict[str, Any], session: Session) -> tuple[dict[str, Any], Session]:
    """The results to keep, and a session for the rest and for any file that got no verdict."""
    if not path.exists():
        return head, session
    earlier = _read(path)

    def subjects(content: dict[str, Any]) -> object:
        return [(d["id"], _identity(d), d["versions"]) for d in content["devices"]]

    for what, same in [
        ("version of the suite", earlier.get("suite") == head["suite"]),
        ("shard", earlier.get("shard") == head.get("shard")),
        ("set of devices or drivers", subjects(earlier) == subjects(head)),
    ]:
        if not same:
            raise CannotRun(f"{path} is from another {what}, so it cannot be resumed")
    for was, device in zip(earlier["devices"], session.devices, strict=True):
        _check_same_build(path, was, device, "it cannot be resumed with those")
    redo = {(r["test"], r["device"]) for r in earlier["results"] if _is_no_verdict(r)}
    kept = [r for r in earlier["results"] if (r["test"], r["device"]) not in redo]
    done = {(result["test"], result["device"]) for result in kept}
    planned = session.plan or {
        (test_name(file), device.id): session.settings.cases
        for file in session.files
        for device in session.devices
    }
    plan = {key: cases for key, cases in planned.items() if key not in done}
    return earlier | {"complete": False, "results": kept}, replace(session, plan=plan)
