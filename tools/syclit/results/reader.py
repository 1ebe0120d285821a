"""Reads result files, with errors that name the file, the line and the cause."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from syclit.results import strict
from syclit.results.model import FORMAT, Run
from syclit.tomlfile import FileError, suggestion

LIMIT = 2 << 30  # Bytes; over three million results.

Place = Sequence[str | int]  # Keys and indexes, from the top of the file.

# JSON may escape half a surrogate pair, as Python does for a byte that was not UTF-8.
_LONE_SURROGATE = re.compile(
    rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)


class _Version(msgspec.Struct):
    format: int = FORMAT


def _whole(path: Path) -> bytes | None:
    """Nothing if it is past the limit. A pipe has no size, so it is read a piece at a time."""
    size, pieces, total = path.stat().st_size, [], 0
    with path.open("rb") as file:
        while max(size, total) <= LIMIT and (piece := file.read(size or 1 << 20)):
            pieces.append(piece)
            total += len(piece)
    return b"".join(pieces) if max(size, total) <= LIMIT else None


def _bytes_of(path: Path) -> bytes:
    """The file as valid UTF-8 with no BOM. What was not valid becomes U+FFFD."""
    try:
        data = _whole(path)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
    if data is None:
        raise FileError(f"{path}: larger than {LIMIT >> 30} GiB, the limit for a result file")
    if b"\0" in data[:4]:
        raise FileError(f"{path}:1: not UTF-8 text, but perhaps UTF-16; save the file as UTF-8")
    data = data.decode("utf-8-sig", "replace").encode()
    if re.search(rb"\\u[dD]", data):
        data = _LONE_SURROGATE.sub(lambda found: found[1] or rb"\ufffd", data)
    return data


def _offset(data: bytes, place: Place) -> int:
    """Where a value starts. The decoder keeps no positions, but gives each value's own text."""
    offset, text = 0, data
    for step in place:
        parts = (
            enumerate(msgspec.json.decode(text, type=list[msgspec.Raw]))
            if isinstance(step, int)
            else msgspec.json.decode(text, type=dict[str, msgspec.Raw]).items()
        )
        for key, part in parts:
            text = bytes(part)
            if isinstance(key, str):
                offset = data.find(b":", offset)
            offset = max(offset, data.find(text, offset))
            if key == step:
                break
            offset += len(text)
    return offset


def _fail_at(path: Path, data: bytes, offset: int, cause: str) -> NoReturn:
    line = data.count(b"\n", 0, offset) + 1
    raise FileError(f"{path}:{line}: {cause}") from None


def _known_at(place: Place) -> list[str]:
    """The keys, or the choice of values, that the format has in a place."""
    schema = strict.schema()

    def resolved(node: dict[str, Any]) -> Any:
        node = next(each for each in node.get("anyOf", [node]) if each.get("type") != "null")
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    node = resolved(schema)
    for step in place:
        node = resolved(node["items"] if isinstance(step, int) else node["properties"][step])
    return [str(each) for each in node.get("properties") or node["enum"]]


def _explain(path: Path, data: bytes, error: msgspec.ValidationError) -> NoReturn:
    # Before anything else: a newer format may well have keys that we do not know.
    with suppress(msgspec.ValidationError):
        if (version := msgspec.json.decode(data, type=_Version).format) > FORMAT:
            cause = f"format {version} is newer than this syclit's {FORMAT}; update syclit"
            _fail_at(path, data, _offset(data, ["format"]), cause)
    cause, _, where = str(error).partition(" - at `$")
    place = [key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", where)]
    name = where.strip(".`") or "the file"
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        cause = f"unknown key {found[1]!r} in {name}; {suggestion(found[1], _known_at(place))}"
        place.append(found[1])
    elif found := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f"the key '{found[1]}' is missing from {name}"
    elif found := re.fullmatch(r"Invalid enum value (.*)", cause):
        cause = f"{name} cannot be {found[1]}; {suggestion(found[1], _known_at(place))}"
    else:
        cause = f"{name}: {cause[0].lower()}{cause[1:]}"
    _fail_at(path, data, _offset(data, place), cause)


def _decode(path: Path, data: bytes) -> Run:
    try:
        try:
            return strict.decode(data)
        except msgspec.ValidationError as error:
            _explain(path, data, error)  # It reads on, and may find bad JSON further down.
    except RecursionError:
        _fail_at(path, data, 0, "not a result file: it is nested too deeply")
    except msgspec.DecodeError as error:
        if found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error)):
            _fail_at(path, data, int(found[2]), f"not valid JSON in UTF-8: {found[1]}")
        end = len(data.rstrip())
        _fail_at(path, data, end, "the file is truncated" if end else "the file is empty")


def _inconsistency(run: Run) -> tuple[Place, str] | None:
    if run.shard and run.shard.index > run.shard.count:
        return ["shard"], f"there is no shard {run.shard.index} of {run.shard.count}"
    seen: dict[str, set[tuple[str, str]]] = {}
    for index, device in enumerate(run.devices):
        if device.id in seen:
            return ["devices", index], f"the device {device.id!r} is listed twice"
        seen[device.id] = set()
    for index, result in enumerate(run.results):
        if (cases := seen.get(result.device)) is None:
            return ["results", index], f"the device {result.device!r} is not among 'devices'"
        if (key := (result.test, result.case)) in cases:
            return ["results", index], f"a second result for {' '.join(key)!r} on {result.device}"
        cases.add(key)
    return None


def load(path: Path) -> Run:
    """Format 2 only adds keys to format 1, so one decoder reads both. Raises `FileError`."""
    try:
        data = _bytes_of(path)
        run = _decode(path, data)
    except MemoryError:
        raise FileError(f"{path}: there is not enough memory to read it") from None
    if problem := _inconsistency(run):
        _fail_at(path, data, _offset(data, problem[0]), problem[1])
    return run
