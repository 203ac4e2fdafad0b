"""Writes profiles of format 2 for tests and benchmarks, independently of the runtime.

As a script: sampled_profiles.py FOLDER RANKS PATHS [PEERS] writes a random profile per rank.
"""

import random
import sys
from pathlib import Path

from profiles import KINDS as FIRST_KINDS
from profiles import MS, Field, encode, seal

KINDS = [*FIRST_KINDS, "library", "library_wait", "mpi", "mpi_wait", "mutex", "rwlock", "kernel",
         "region"]
TAGS = ["end", "process", "site", "path", "root", "lock", "transfer", "device_count", "caveat",
        "thread", "samples", "module", "address", "bytes", "moment", "durations", "slow_entry",
        "entry_samples", "path_address", "work"]
MOVED, MESSAGES, MESSAGE_SIZES, MPI_SPAN = range(25, 29)
SAMPLE_KINDS = ["event", "tick", "runnable", "ready", "blocked", "running"]
OWNERS = ["unknown", "function", "probe"]
ROOT, FIRST_ENTRY, UNCOLLECTED = 2, 4, 8
PID, TICK_MS = 100, 4


def record(tag: str | int, *fields: Field) -> bytes:
    number = tag if isinstance(tag, int) else TAGS.index(tag)
    return encode(number) + encode(b"".join(map(encode, fields)))


def process(*, pid: int = PID, rank: int = -1, run: int = 1, start_ms: int = 0,
            wall_ms: int = 1000, threads: int = 1, cpu_ms: int = 0,
            sampling_ppm: int = 0) -> bytes:
    return record("process", 1, pid, 0, rank + 1, run, start_ms * MS, wall_ms * MS, threads, MS, 1,
                  1 << 20, 1 << 28, "host", "app", TICK_MS * MS, cpu_ms * MS, 0, 0, 0, 0, 0,
                  sampling_ppm)


class Profile:
    """The records of one process. Each path belongs to the thread that was added last."""

    def __init__(self) -> None:
        self.records = bytearray()
        self.sites: dict[bytes, int] = {}
        self.threads = 0
        self.paths = 0
        self.modules = 0

    def add(self, tag: str | int, *fields: Field) -> None:
        self.records += record(tag, *fields)

    def thread(self, name: str = "app", *, wall: int, cpu: int, ready: int = 0,
               event: int | None = None, count: int = 1, openmp: int = -1) -> None:
        """The times are in milliseconds. The event stands for all CPU time by default."""
        self.threads += 1
        tid = PID + self.threads - 1 if count == 1 else 0
        self.add("thread", self.threads, tid, count, wall * MS, cpu * MS, ready * MS,
                 (cpu if event is None else event) * MS, name, openmp + 1)

    def site(self, symbol: str = "", kind: str = "function", *, file: str = "", line: int = 0,
             flags: int = 0) -> int:
        data = record("site", KINDS.index(kind), flags, line, symbol, "", file, "")
        if data not in self.sites:
            self.sites[data] = len(self.sites) + 1
            self.records += data
        return self.sites[data]

    def samples(self, path: int, held: bool = False, **counts: int) -> None:
        """A tick weighs 1, and any other sample a millisecond."""
        for kind, count in counts.items():
            weight = count if kind == "tick" else count * MS
            self.add("samples", self.threads, path, SAMPLE_KINDS.index(kind), count, weight, held)

    def module(self, file: str) -> int:
        self.modules += 1
        self.add("module", file, "", 1, 1)
        return self.modules

    def instruction(self, path: int, module: int, owner: str = "unknown", *, true_path: int = 0,
                    event: int = 0, tick: int = 0) -> None:
        """Says that signals interrupted one instruction of a module on this path."""
        self.add("path_address", self.threads, path, true_path or path, OWNERS.index(owner),
                 module, len(self.records), event, tick, event * MS)

    def moment(self, path: int, kind: str, start_ms: int, ms: int, count: int = 0) -> None:
        """Puts samples on the timeline: one for each millisecond, unless a count is given."""
        self.add("moment", self.threads, path, SAMPLE_KINDS.index(kind), count or ms, ms * MS,
                 start_ms * 1000, ms * 1000)

    def path(self, parent: int, site: int | str, calls: int = 1, **counts: int) -> int:
        """Adds a path to a site, or to the function with this symbol, and its samples."""
        number = site if isinstance(site, int) else self.site(site)
        self.paths += 1
        self.add("path", self.paths, parent, number, self.threads, calls)
        self.samples(self.paths, False, **counts)
        return self.paths

    def write(self, name: str | Path, header: bytes = process()) -> None:
        Path(name).write_bytes(seal(header + self.records, version=2))


def random_profile(paths: int, seed: int = 0) -> Profile:
    """Exactly this many distinct paths, through a fifth as many C++ functions."""
    choose = random.Random(seed)
    profile = Profile()
    profile.thread(wall=20 * paths, cpu=10 * paths)
    sites = [profile.site(f"_ZN3app6module12step_{i:07}Ei", file=f"src/part{i % 50}.cpp", line=i)
             for i in range(paths // 5 + 2)]
    profile.path(0, "main", blocked=10 * paths)
    seen: set[tuple[int, int]] = set()
    while profile.paths < paths:
        edge = choose.randint(1, profile.paths), choose.choice(sites)
        if edge not in seen:
            seen.add(edge)
            profile.path(*edge, choose.randrange(1, 100_000), event=choose.randrange(20))
    return profile


def write_ranks(folder: Path, ranks: int, paths: int, peers: int = 0) -> None:
    """An MPI job whose ranks have one of ten different trees each, and send to their neighbours."""
    folder.mkdir(parents=True, exist_ok=True)
    trees = [random_profile(paths, seed) for seed in range(min(ranks, 10))]
    for tree in trees if peers else []:
        tree.path(1, tree.site("MPI_Send", "mpi_wait"), 10 * peers, event=paths)
        tree.add(MESSAGE_SIZES, 10, 10 * peers, 8000 * peers)
    for rank in range(ranks):
        messages = b"".join(record(MESSAGES, (rank + (peer + 1) ** 2) % ranks, 10, 8000)
                            for peer in range(peers))
        trees[rank % len(trees)].write(folder / f"rank{rank}.cygprof",
                                       process(rank=rank, run=rank + 1) + messages)


if __name__ == "__main__":
    write_ranks(Path(sys.argv[1]), *map(int, sys.argv[2:]))
