"""Runs that start from an earlier result file: `--failed` and `--resume`."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from syclit import device_ids
from syclit.case_names import without_variant
from syclit.devices import Device
from syclit.errors import CannotRun
from syclit.lit import evidence
from syclit.lit.session import Session
from syclit.paths import test_name, test_path
from syclit.results import libraries, model, sameness
from syclit.results.model import FAILING, Result, Run

# How the harness, lit's shell and a shell within it report SIGHUP, SIGINT, SIGKILL and SIGTERM.
_ENDED_FROM_OUTSIDE = re.compile(
    r"died at or after this line: (Hangup|Interrupt|Killed|Terminated)"
    r"|exit status: (-1|-2|-9|-15|129|130|137|143)$",
    re.MULTILINE,
)


def _load(path: Path) -> Run:
    from syclit.results import reader  # Only here, since a run-only host need not have msgspec.

    return reader.load(path)


def _check_same_place(path: Path, was: model.Device, loaded: list[str], advice: str) -> None:
    """Two builds of a runtime or driver may well have one version."""
    if now := libraries.moved(loaded, was.libraries):
        then = libraries.moved(was.libraries, loaded)
        raise CannotRun(
            f"{path} is from libraries in {then or 'another folder'}, but {was.id} now loads "
            f"them from {now}; {advice}"
        )


def _successors(
    path: Path, earlier: Run, was: model.Device, session: Session, chose_devices: bool
) -> list[Device]:
    """The session's devices that stand for one of the earlier run."""
    same = [device for device in session.devices if device.described().identity == was.identity]
    if not same and not (chose_devices and len(earlier.devices) > 1):
        raise CannotRun(f"the device {was.title} of {path} is not here")
    found = [device for device in same if device.id == was.id] or same
    chose_runtime = session.settings.sycl_compiler or session.settings.sycl_runtime
    for device in found:
        sycl = device.through_sycl
        advice = "--sycl-compiler or --sycl-runtime" if sycl else "--device if you mean that driver"
        if not (chose_runtime if sycl else chose_devices):
            _check_same_place(path, was, list(device.libraries), f"give {advice}")
    if not chose_devices and not chose_runtime:
        free = ("expectations", "sycl_compiler", "sycl_runtime")
        if changed := sameness.difference(earlier.setup, evidence.setup_of(session, found), free):
            raise CannotRun(f"{changed} in {path}; set it as it was, or give --device")
    return found


def open_failed(path: Path, params: dict[str, str], within: tuple[Path, ...] | None) -> Session:
    """A session for the cases that failed, on the devices that they failed on."""
    earlier = _load(path)
    if not earlier.complete:
        raise CannotRun(f"{path} is incomplete, so more may have failed; finish it with --resume")
    failed = [
        result
        for result in earlier.results
        if result.status in FAILING and (within is None or test_path(result.test) in within)
    ]
    if not failed:
        raise CannotRun(f"nothing failed in {path}, so there is nothing to run")
    files = tuple(sorted({test_path(result.test) for result in failed}))
    if missing := [test_name(file) for file in files if not file.exists()]:
        raise CannotRun(f"{path} names {missing[0]}, which is not there any more")
    if earlier.shuffle:
        os.environ.setdefault("SYCLIT_SHUFFLE", earlier.shuffle)
    backends = ",".join({device_ids.backend_of(result.device) for result in failed})
    was_given = earlier.setup.parameters if earlier.setup else {}
    forms: dict[str, str] = {
        name: was_given[name] for name in ("thorough", "modes") if name in was_given
    }
    session = Session.open({"devices": backends, **forms, **params}, files)

    known = {device.id: device for device in earlier.devices}
    successors = {
        old: _successors(path, earlier, known[old], session, "devices" in params)
        for old in dict.fromkeys(result.device for result in failed)
    }
    by_file: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in failed:
        for device in successors[result.device]:
            by_file[result.test, device.id].append(result)
    # A failure outside the cases, or one that needs the cases before it, gets all that ran then.
    whole = tuple(earlier.selection.cases if earlier.selection else ())
    plan = {
        key: whole
        if any(r.outside_cases or r.company or r.status == "flaky" for r in results)
        else tuple(result.case for result in results)
        for key, results in by_file.items()
    }
    used = {device for _, device in plan}
    return replace(session, plan=plan, devices=[d for d in session.devices if d.id in used])


def check_all_judged(session: Session, run: Run) -> None:
    """A case that failed before, and now skips or is gone, has not been shown to pass."""
    ran = [result for result in run.results if result.judged or result.failed]
    judged = {
        (r.test, r.device, case) for r in ran for case in ("", r.case, without_variant(r.case))
    }
    for (test, device), cases in (session.plan or {}).items():
        for case in [case for case in cases if not {*case} & {*"*?"}] or [""]:
            if (test, device, case) not in judged and not run.shard:
                raise CannotRun(
                    f"{f'{test} {case}'.strip()} failed on {device}, and now did not run"
                )


def resumable(path: Path) -> Run | None:
    """A complete file has nothing to go on with, and its passes may be stale: all runs again."""
    earlier = _load(path) if path.exists() else None
    unfinished = earlier and (not earlier.complete or any(map(_is_no_verdict, earlier.results)))
    return earlier if unfinished else None


def _is_no_verdict(result: Result) -> bool:
    """Whatever ends a run may reach a test's process first, while lit can still record that."""
    messages = (failure.message for failure in result.failures)
    return result.status == "error" or any(map(_ENDED_FROM_OUTSIDE.search, messages))


def resume(path: Path, earlier: Run, head: Run, session: Session) -> tuple[Run, Session]:
    """The results to keep, and a session for the rest and for any file that got no verdict."""
    if what := sameness.mismatch(earlier, head):
        raise CannotRun(f"{path} cannot be resumed, as it and this run have different {what}")
    if len({run.shard and run.shard.index for run in (earlier, head)}) > 1:
        raise CannotRun(f"{path} is from another shard, so it cannot be resumed")
    for was, device in zip(earlier.devices, head.devices, strict=True):
        _check_same_place(path, was, device.libraries, "it cannot be resumed with those")
    redo = {(r.test, r.device) for r in earlier.results if _is_no_verdict(r)}
    kept = [r for r in earlier.results if (r.test, r.device) not in redo]
    done = {(result.test, result.device) for result in kept}
    planned = session.plan or {
        (test_name(file), device.id): session.settings.cases_with_variants
        for file in session.files
        for device in session.devices
    }
    plan = {key: cases for key, cases in planned.items() if key not in done}
    head = replace(head, label=earlier.label, started=earlier.started, results=kept)
    return head, replace(session, plan=plan)
