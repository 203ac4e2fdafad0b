"""What nodes for library calls, mutexes and MPI cost, and how true MPI's time is."""

import json
import statistics
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import replace

import programs
import server
from measure import Command, Word, alternate, interleave, paired_ratio, run
from session import Session, require_same_output
from toolchain import OPTION, WORKLOADS, need_program

# Each MPI's package for pkg-config, and its options for a rank on each core.
MPIS = {"mpich": ("mpich", ["-bind-to", "core"]),
        "openmpi": ("ompi-c", ["--allow-run-as-root", "--oversubscribe", "--bind-to", "core"])}


def alternated_times(session: Session, label: str, commands: Mapping[str, Command],
                     pairs: int) -> list[tuple[float, float]]:
    """The profiled and the plain nanoseconds of each pair of runs. Shows the usual plain time."""
    times = [(profiled.printed, plain.printed)
             for profiled, plain in alternate(commands["profile"], commands["plain"], pairs)]
    session.figure(f"{label}: plain", statistics.median(plain for _, plain in times), "ns")
    return times


def small_calls(session: Session, kind: str, count: int = 3_000_000,
                env: Mapping[str, str] | None = None) -> dict[str, Command]:
    tools = session.tools
    sources: list[Word] = [WORKLOADS / "library-calls.cpp", *programs.CXX_LIBRARIES]
    return {name: Command([tools.build("library-calls", *sources, *flags), kind,
                           session.size(count)], env or {})
            for name, flags in (("plain", tools.plain), ("profile", tools.profile))}


def added_time(session: Session, label: str, commands: Mapping[str, Command],
               at_most: float) -> None:
    times = alternated_times(session, label, commands, 2 * session.rounds + 1)
    session.median(f"{label}: added", (profiled - plain for profiled, plain in times), "ns",
                   at_most)


def call_costs(session: Session) -> None:
    """time added to a malloc and free, and to an uncontended std::mutex"""
    for kind, at_most in ("malloc", 3), ("mutex", 10):
        added_time(session, kind, small_calls(session, kind), at_most)


def in_programs(session: Session) -> None:
    """points that library calls add to real programs, as the mean of many layouts of their code"""
    cc, off = session.tools.cc, f"{OPTION}library-calls=off"
    # Layouts differ by more than two runs of one do, so each pair runs only once.
    layouts = max(2, session.size(100))
    for find in programs.lua, programs.json, programs.sqlite:
        program = find(session)
        without = replace(program, sources=[*program.sources, off]).in_layouts(layouts, *cc,
                                                                               length=0.3)
        # A point is 1% of the plain build's time.
        scale = 100 * session.paired(without[0], program.in_layouts(1, length=0.3)[0], seconds=10,
                                     compares_output=not program.prints_times)
        with_calls = program.in_layouts(layouts, *cc, length=0.3)
        if not program.prints_times:
            require_same_output(interleave({"with": with_calls[0], "without": without[0]}, 1))
        points = [scale * (paired_ratio(*pair, seconds=0) - 1) for pair in zip(with_calls, without)]
        session.mean(program.name, points, "%", 2)
    profile = session.tools.profile
    with_nodes = server.redis_in_layouts(session, "redis-lto", profile)
    without_nodes = server.redis_in_layouts(session, "redis-lto-off", [*profile, off])
    plain = server.redis_in_layouts(session, "redis-plain", [])
    scale = 100 * statistics.mean(server.compare_servers(session, without_nodes[:4], plain))
    ratios = server.compare_servers(session, with_nodes, without_nodes)
    session.mean("Redis with LTO", (scale * (ratio - 1) for ratio in ratios), "%", 2)


def two_ranks(session: Session, *arguments: Word) -> Iterator[tuple[str, dict[str, Command]]]:
    tools = session.tools
    for mpi, (package, options) in MPIS.items():
        launch: list[Word] = [need_program(f"mpirun.{mpi}"), *options, "-n", 2]
        sources: list[Word] = [WORKLOADS / "two-ranks.c",
                               *run("pkg-config", "--cflags", "--libs", package).split()]
        yield mpi, {name: Command([*launch, tools.build(mpi, *sources, *flags), *arguments])
                    for name, flags in (("plain", tools.plain), ("profile", tools.executable))}


def ping_pong(session: Session) -> None:
    """an MPI round trip of 8 bytes, a rank on each core, alternated"""
    for mpi, commands in two_ranks(session, "ping", session.size(1_000_000)):
        # Whenever the host moves a core, the round trip can double or halve.
        times = alternated_times(session, mpi, commands, 15 * session.rounds)
        session.median(f"{mpi}: profiled", (profiled / plain for profiled, plain in times), "x",
                       1.08)


def time_in_mpi(session: Session) -> None:
    """the share of time in MPI and the three efficiencies, against the program's own MPI_Wtime"""
    for mpi, commands in two_ranks(session, "uneven", session.size(20_000)):
        with tempfile.TemporaryDirectory() as folder:
            output = run(*commands["profile"].words, env={"CYGNET_PROFILE_FILE": folder})
            export = json.loads(
                run(session.tools.cygnet, "export", "--format=json", "--library", folder))
        length, *useful = map(float, output.split())
        total = {row["name"]: row["total_ns"] for row in export["functions"]}
        parallel = statistics.mean(useful) / length
        witnessed = {"share in MPI": 1 - parallel, "parallel": parallel,
                     "load_balance": statistics.mean(useful) / max(useful),
                     "communication": max(useful) / length}
        profiled = {"share in MPI": total["MPI_Allreduce"] / total["uneven"],
                    **export["mpi"]["efficiency"]}
        for name, figure in witnessed.items():
            session.figure(f"{mpi}: {name}, by MPI_Wtime", 100 * figure, "%")
            session.figure(f"{mpi}: its error", 100 * abs(profiled[name] - figure), "%", 3)
