"""What counting allocations and following the heap cost, and how they compare with heaptrack."""

import tempfile
from dataclasses import replace
from pathlib import Path

import library
import programs
from measure import Command, cpu_seconds, interleave, paired_ratio, run
from session import Session
from toolchain import need_program, write_if_changed

FOLLOWED = {"CYGNET_HEAP": "on"}


def costs(session: Session) -> None:
    """time and memory that counting allocations and CYGNET_HEAP=on add"""
    tools = session.tools
    for kind, label in ("malloc", "one thread"), ("two", "two threads"):
        library.added_time(session, f"malloc and free, {label}",
                           library.small_calls(session, kind, env=FOLLOWED), 12)
    for kind, count, at_most in ("small", 8_000_000, 25), ("large", 5, 1):
        runs = session.compare(library.small_calls(session, kind, count, FOLLOWED))
        session.figure(f"memory added to {kind} blocks",
                       100 * (runs["profile"].megabytes / runs["plain"].megabytes - 1), "%",
                       at_most)
    skipped = write_if_changed(tools.cache / "allocators.list", "".join(
        f"call:{name}=skip\n" for name in ("*alloc", "free", "operator new*", "operator delete*")))
    layouts = max(2, session.size(16))
    for program in programs.lua(session), programs.json(session):
        plain = program.in_layouts(1, length=0.4)
        uncounted = program.in_layouts(layouts, *tools.cc, f"--list={skipped}", length=0.4)
        counted = program.in_layouts(layouts, *tools.cc, length=0.4)
        followed = [replace(command, env=FOLLOWED) for command in counted]
        for label, base, more, at_most in (("counting", uncounted, counted, 3),
                                           ("following", counted, followed, 8)):
            # A point is 1% of the plain build's time.
            scale = 100 * paired_ratio(base[0], plain[0], session.size(3))
            session.mean(f"{program.name}: points added by {label}",
                         (scale * (paired_ratio(*pair, seconds=0) - 1) for pair in zip(more, base)),
                         "pt", at_most)


def heaptrack(command: Command) -> Command:
    return Command([need_program("heaptrack"), "-o", "trace", *command.words])


def heaptracks_figures(command: Command) -> dict[str, int]:
    """Its totals, under the keys of Cygnet's JSON export."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(*heaptrack(command).words, folder=folder)
        [trace] = folder.glob("trace.*")

        def rows(*options: str) -> list[list[str]]:
            run("heaptrack_print", "--disable-builtin-suppressions", "-f", trace, *options, "rows",
                folder=folder)
            return [line.split() for line in (folder / "rows").read_text().splitlines()]

        figures = {key: sum(int(row[-1]) for row in rows("--flamegraph-cost-type", cost, "-F"))
                   for key, cost in (("allocations", "allocations"), ("peak_bytes", "peak"),
                                     ("live_bytes", "leaked"))}
        figures["allocated_bytes"] = sum(int(size) * int(count) for size, count in rows("-H"))
        return figures


def against_heaptrack(session: Session) -> None:
    """the figures and the wall-clock time of CYGNET_HEAP=on, against heaptrack's"""
    for program in programs.lua(session), programs.ninja(session):
        [plain], [profiled] = (program.in_layouts(1, *words, length=0.2)
                               for words in ([], session.tools.cc))
        followed = replace(profiled, env=FOLLOWED)
        with session.recorded(followed) as profile:
            own = session.export(profile, "--library")
        for key, figure in heaptracks_figures(plain).items():
            session.figure(f"{program.name}: {key}", own[key], "")
            session.figure(f"{program.name}: {key}, heaptrack's less that", figure - own[key], "")
        runs = interleave({"own": followed, "heaptrack": heaptrack(plain), "plain": plain}, 3)
        session.figure(f"{program.name}: heaptrack's time against plain",
                       runs["heaptrack"].seconds / runs["plain"].seconds, "x")
        session.figure(f"{program.name}: its CPU time against heaptrack's",
                       cpu_seconds(followed) / cpu_seconds(heaptrack(plain)), "x")
        session.figure(f"{program.name}: its time against heaptrack's",
                       runs["own"].seconds / runs["heaptrack"].seconds, "x", 1 / 4)
