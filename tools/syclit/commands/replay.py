"""Runs that start from an earlier result file: `--failed` and `--resume`."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from syclit import device_ids
from syclit.case_names import is_outside_cases
from syclit.devices import Device
from syclit.errors import CannotRun
from syclit.lit.session import Session
from syclit.lit.verdicts import FAILING, Result
from syclit.paths import test_name, test_path
from syclit.results import libraries

# How the harness, lit's shell and a shell within it report SIGHUP, SIGINT, SIGKILL and SIGTERM.
_ENDED_FROM_OUTSIDE = re.compile(
    r"died at or after this line: (Hangup|Interrupt|Killed|Terminated)"
    r"|exit status: (-1|-2|-9|-15|129|130|137|143)$",
    re.MULTILINE,
)


def _read(path: Path) -> dict[str, Any]:
    from syclit.results import reader  # Only here, since a run-only host need not have its library.

    return reader.read(path)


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


def _successors(
    path: Path, was: Mapping[str, Any], session: Session, chose_devices: bool
) -> list[Device]:
    """The session's devices that stand for one of the earlier run."""
    same = [d for d in session.devices if _identity(d.as_json()) == _identity(was)]
    if not same and not chose_devices:
        raise CannotRun(f"the device {was['name']} of {path} is not here")
    found = [d for d in same if d.id == was["id"]] or same
    chose_runtime = session.settings.sycl_compiler or session.settings.sycl_runtime
    for device in found:
        if device.through_sycl and not chose_runtime:
            _check_same_build(path, was, device, "give --sycl-compiler or --sycl-runtime")
        elif not device.through_sycl and not chose_devices:
            _check_same_build(path, was, device, "give --device if you mean that driver")
    return found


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
    successors = {
        old: _successors(path, known[old], session, "devices" in params)
        for old in dict.fromkeys(result["device"] for result in failed)
    }
    cases: dict[tuple[str, str], list[str]] = defaultdict(list)
    for result in failed:
        for device in successors[result["device"]]:
            cases[result["test"], device.id].append(result["case"])
    # A failure outside the cases needs the whole file.
    plan = {
        key: () if any(map(is_outside_cases, names)) else tuple(names)
        for key, names in cases.items()
    }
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
