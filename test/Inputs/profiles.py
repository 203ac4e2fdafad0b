"""Writes profiles for tests and benchmarks, independently of the runtime.

As a script: profiles.py FOLDER RANKS PATHS writes one random profile per rank.
"""

import random
import struct
import sys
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
            program: str = "app") -> bytes:
    return record("process", int(complete), pid, birth, rank + 1, run, start_ms * MS,
                  wall_ms * MS, threads, MS, 1, 1 << 20, 1 << 28, "host", program)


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


def random_profile(paths: int, seed: int = 0) -> Profile:
    """Exactly this many distinct paths, through a fifth as many C++ functions."""
    choose = random.Random(seed)
    profile = Profile()
    sites = [profile.site(f"_ZN3app6module12step_{i:07}Ei", file=f"src/part{i % 50}.cpp", line=i)
             for i in range(paths // 5 + 2)]
    profile.path(0, "main")
    seen: set[tuple[int, int]] = set()
    while profile.paths < paths:
        edge = choose.randint(1, profile.paths), choose.choice(sites)
        if edge not in seen:
            seen.add(edge)
            profile.path(*edge, choose.randrange(1, 100_000), choose.randrange(20))
    return profile


def write_ranks(folder: Path, ranks: int, paths: int) -> None:
    """An MPI job whose ranks have one of ten different trees each."""
    folder.mkdir(parents=True, exist_ok=True)
    trees = [random_profile(paths, seed) for seed in range(min(ranks, 10))]
    for rank in range(ranks):
        trees[rank % len(trees)].write(folder / f"rank{rank}.cygprof",
                                       process(rank=rank, run=rank + 1, pid=rank + 1))


if __name__ == "__main__":
    write_ranks(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
