"""Writes profiles of format 1 for tests, independently of the runtime."""

import struct
import zlib
from pathlib import Path

MAGIC = b"\x89CYGNET\n"
TAGS = ["end", "process", "site", "path", "root", "lock", "transfer", "device_count", "note"]
KINDS = ["function", "parallel", "teams", "task", "target", "target_data", "barrier_wait",
         "task_wait", "idle", "lock", "nest_lock", "critical", "ordered", "folded"]
BEFORE_INLINING, ROOT = 1, 2
MS = 1_000_000

Field = int | str | bytes


def encode(field: Field) -> bytes:
    if not isinstance(field, int):
        data = field.encode() if isinstance(field, str) else field
        return encode(len(data)) + data
    digits = bytearray()
    while field > 127:
        digits.append(field & 127 | 128)
        field >>= 7
    return bytes(digits) + bytes([field])


def record(tag: str, *fields: Field) -> bytes:
    return bytes([TAGS.index(tag)]) + b"".join(map(encode, fields))


def seal(records: bytes, version: int = 1) -> bytes:
    """A whole file around the records."""
    data = MAGIC + struct.pack("<I", version) + records + record("end")
    return data + struct.pack("<I", zlib.crc32(data))


def process(*, complete: bool = True, pid: int = 100, birth: int = 0, rank: int = -1,
            run: int = 1, start_ms: int = 0, wall_ms: int = 1000, threads: int = 1,
            program: str = "app", host: str = "host") -> bytes:
    return record("process", int(complete), pid, birth, rank + 1, run, start_ms * MS,
                  wall_ms * MS, threads, MS, 1, 1 << 20, 1 << 28, host, program)


class Profile:
    """The records of one process, which was sampled every millisecond."""

    def __init__(self) -> None:
        self.records = bytearray()
        self.sites: dict[bytes, int] = {}
        self.paths = 0

    def add(self, tag: str, *fields: Field) -> None:
        self.records += record(tag, *fields)

    def site(self, symbol: str | bytes = "", kind: str = "function", *, file: str = "",
             line: int = 0, name: str = "", detail: str = "", flags: int = 0) -> int:
        data = record("site", KINDS.index(kind), flags, line, symbol, name, file, detail)
        if data not in self.sites:
            self.sites[data] = len(self.sites) + 1
            self.records += data
        return self.sites[data]

    def path(self, parent: int, site: Field, calls: int = 1, ms: int = 0) -> int:
        """Adds a path to a site, or to the function with this symbol."""
        number = site if isinstance(site, int) else self.site(site)
        self.add("path", parent, number, calls, ms * MS, ms)
        self.paths += 1
        return self.paths

    def root(self, symbol: str, entries: int, collected: int, ms: int = 0) -> int:
        path = self.path(0, self.site(symbol, flags=ROOT | BEFORE_INLINING), collected, ms)
        self.add("root", path, entries)
        return path

    def lock(self, parent: int, site: int, sets: int, test_ok: int = 0, test_failed: int = 0,
             waited_ms: int = 0, held_ms: int = 0) -> None:
        path = self.path(parent, site, sets + test_ok, waited_ms)
        self.add("lock", path, sets, test_ok, test_failed, held_ms * MS)

    def write(self, name: str | Path, header: bytes = process()) -> None:
        Path(name).write_bytes(seal(header + self.records))
