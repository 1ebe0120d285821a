"""Reads the records that test programs and the probe write (docs/internals/protocol.md)."""

from pathlib import Path

from syclit.paths import cache_dir


class Record(dict[str, list[str]]):
    def one(self, key: str) -> str:
        return self.get(key, [""])[0]

    def group(self, prefix: str) -> dict[str, str]:
        """The fields named `prefix.NAME`, by name."""
        start = f"{prefix}."
        return {key.removeprefix(start): self.one(key) for key in self if key.startswith(start)}


def parse(data: bytes, kind: str) -> list[Record]:
    """The whole records of one kind. A driver may have printed text of its own before one."""
    records = []
    for text in data.decode(errors="replace").split("\0\0")[:-1]:
        _, found, fields = text.partition(f"record={kind}\0")
        if found:
            records.append(record := Record())
            for field in fields.split("\0"):
                key, _, value = field.partition("=")
                record.setdefault(key, []).append(value)
    return records


def _outside_the_cache(path: str) -> str:
    """A runtime may be loaded through the links of `runtime_folder.ahead_of`."""
    library = Path(path)
    is_link = library.name.startswith("lib") and library.is_relative_to(cache_dir())
    return str(library.resolve()) if is_link else path


def libraries(data: bytes) -> list[str]:
    paths = {path for record in parse(data, "libraries") for path in record["library"]}
    return sorted(set(map(_outside_the_cache, paths)))
