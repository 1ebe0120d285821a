"""Prints what memory holds as a few statements: repeats, ramps, the suite's pattern, literals."""

import struct
from collections.abc import Iterator

from syclit.reproduce.ctext import quoted
from syclit.reproduce.journal import Cannot

# t_pattern's two factors.
_FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93
_WORD = 1 << 64
_SHORTEST_RUN = 24
_MOST_STATEMENTS = 40
_FORMATS = {"int": "bhiq", "uint": "BHIQ", "float": " efd"}

HELPERS = f"""
// Bytes in which a shift or a swap shows.
static void write_pattern(char *to, size_t size, uint64_t seed, size_t first) {{
  for (size_t at = first; at < first + size; ++at) {{
    uint64_t word = (at / 8 + 1 + (seed << 40)) * {_FIRST:#x}U;
    word = (word ^ word >> 32) * {_SECOND:#x}U;
    *to++ = (char)((word ^ word >> 32) >> at % 8 * 8);
  }}
}}
"""


def number_in(data: bytes, family: str) -> int | float:
    value: int | float = struct.unpack(_FORMATS[family][len(data).bit_length() - 1], data)[0]
    return value


def type_of(size: int, family: str) -> str:
    return {4: "float", 8: "double"}[size] if family == "float" else f"{family}{8 * size}_t"


def literal(value: int | float) -> str:
    if isinstance(value, float):
        return {"inf": "INFINITY", "-inf": "-INFINITY", "nan": "NAN"}.get(repr(value), repr(value))
    special = {_WORD - 1: "SIZE_MAX", -(1 << 63): "INT64_MIN"}
    return special.get(value) or (f"{value:#x}U" if value >= 1 << 63 else str(value))


def _pattern_word(place: int) -> bytes:
    word = place * _FIRST % _WORD
    word = (word ^ word >> 32) * _SECOND % _WORD
    return (word ^ word >> 32).to_bytes(8, "little")


def _place_of(data: bytes) -> int:
    """Undoes `_pattern_word`."""
    word = int.from_bytes(data, "little")
    word = (word ^ word >> 32) * pow(_SECOND, -1, _WORD) % _WORD
    return (word ^ word >> 32) * pow(_FIRST, -1, _WORD) % _WORD


def _shared_length(data: bytes, other: bytes) -> int:
    low, high = 0, min(len(data), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if data[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _runs(data: bytes, to: str, short: bool) -> Iterator[tuple[int, str]]:
    """Each way to write the start of `data`. If `short`, only the first few bytes are tried."""
    data = data[: 2 * _SHORTEST_RUN] if short else data
    size = _shared_length(data, data[:1] * len(data))
    yield size, f"memset({to}, {data[0]}, {size});"
    for skew in range(8):
        place = _place_of(data[skew : skew + 8])
        if place and _pattern_word(place + 1) == data[skew + 8 : skew + 16]:
            words = (_pattern_word(place + n) for n in range(-1, len(data) // 8 + 1))
            size = _shared_length(data, b"".join(words)[8 - skew :])
            first = (place % (1 << 40) - 1) * 8 - skew
            yield size, f"write_pattern({to}, {size}, {place >> 40}, {first});"
    for family, width in (("uint", 4), ("uint", 8), ("uint", 1), ("float", 4), ("float", 8)):
        count, code = len(data) // width, _FORMATS[family][width.bit_length() - 1]
        values = struct.unpack_from(f"{count}{code}", data)
        if count < 3:
            continue
        wrap = 1 << 8 * width if family == "uint" else 0
        start, step = values[0], (values[1] - values[0]) % wrap if wrap else values[1] - values[0]
        ramp = ((start + n * step) % wrap if wrap else start + n * step for n in range(count))
        count = next((n for n, value in enumerate(ramp) if value != values[n]), count)
        value = literal(start) + (f" + i * {literal(step)}" if step else "")
        target = f"(({type_of(width, family)} *)({to}))[i]"
        yield count * width, f"for (size_t i = 0; i < {count}; ++i)\n{target} = {value};"


def written(base: str, offset: int, data: bytes) -> str:
    """Statements that put `data` at this offset from a `char *`."""
    statements: list[str] = []
    at = 0

    def place(index: int) -> str:
        return f"{base} + {offset + index}" if offset + index else base

    def starts_run(index: int) -> bool:
        rest = data[index : index + 2 * _SHORTEST_RUN]
        return max(size for size, _ in _runs(rest, "", True)) >= _SHORTEST_RUN

    while at < len(data):
        size, statement = max(_runs(data[at:], place(at), False), key=lambda run: run[0])
        if size < min(_SHORTEST_RUN, len(data) - at):
            most = min(len(data) - at, 128)
            size = next((n for n in range(1, most) if starts_run(at + n)), most)
            statement = f"memcpy({place(at)}, {quoted(data[at : at + size])}, {size});"
        statements.append(statement)
        at += size
        if len(statements) > _MOST_STATEMENTS:
            raise Cannot("its data follows no simple rule")
    return "\n".join(statements)
