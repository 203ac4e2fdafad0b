"""What a profile costs in real programs, unfiltered and with a suggested list, beside perf."""

import re
import statistics
from collections.abc import Iterator
from dataclasses import replace

import programs
from measure import Command, Word, cpu_seconds, interleave, paired_ratio, paired_seconds, run
from programs import Program
from session import Session, require_same_output
from toolchain import need_program, write_if_changed

PERF: list[Word] = ["record", "-g", "--no-buildid", "--no-buildid-cache", "--no-bpf-event",
                    "-o", "perf.data"]


def suggest(program: Program, profiled: Command) -> tuple[str, list[float]]:
    """The option for the list that is suggested for 4%, and the points with it and without."""
    session = program.session
    # A slowed run would make the budget look larger than it is.
    with session.recorded(profiled, 3) as profile:
        rules = run(session.tools.cygnet, "suggest", "--overhead=4%", profile)
    [predicted] = re.findall(r"Predicted overhead: ([0-9.]+)%, down from ([0-9.]+)%", rules)
    path = write_if_changed(session.tools.cache / f"{program.name}.list", rules)
    return f"--list={path}", [float(points) for points in predicted]


def perf_ratio(plain: Command) -> float:
    """The cost of perf, less that of its start."""
    perf = [need_program("perf"), *PERF]
    recorded, alone = paired_seconds([Command([*perf, *plain.words]), plain], 0)
    return (recorded - cpu_seconds(Command([*perf, "true"]))) / alone


def alternated_ratios(measured: list[Command], plain: list[Command]) -> Iterator[float]:
    """Each run has a core to itself, so that looks count once. The builds take turns to lead."""
    for _ in range(3):
        for one, other in zip(measured, plain):
            first, second, third, fourth = map(cpu_seconds, (one, other, other, one))
            yield from (first / second, fourth / third)


def measure(program: Program, most_growth: float | None = None, layouts: int = 8,
            is_placed_by_looks: bool = False) -> None:
    session, tools, name = program.session, program.session.tools, program.name
    layouts = max(2, session.size(layouts))
    builds = {"plain": program.in_layouts(layouts),
              "unfiltered": program.in_layouts(layouts, *tools.cc)}
    option, (with_list, unfiltered) = suggest(program, builds["unfiltered"][0])
    builds["with the list"] = program.in_layouts(layouts, *tools.cc, option)
    if session.baseline:
        builds["baseline"] = program.in_layouts(layouts, session.baseline, "cc")
    if not program.prints_times:
        require_same_output(interleave({label: row[0] for label, row in builds.items()}, 1))
    plain = builds.pop("plain")
    # Layouts differ by more than two runs of one do, so each pair runs only once.
    ratios = {label: [paired_ratio(*pair, seconds=0) for pair in zip(row, plain)]
              for label, row in builds.items()}
    for label, row in ratios.items():
        session.mean(f"{name}: {label}", row, "x", 1.05 if label == "with the list" else None)
    if is_placed_by_looks:
        session.median(f"{name}: with the list, alternated",
                       alternated_ratios(builds["with the list"], plain), "x", 1.05)
    if session.baseline:
        session.mean(f"{name}: points over the baseline",
                     (100 * (new - old) for new, old in zip(ratios["unfiltered"],
                                                            ratios["baseline"])), "pt", -3)
    session.mean(f"{name}: perf record -g", map(perf_ratio, plain[:4]), "x", None)
    for label, points in ("with the list", with_list), ("unfiltered", unfiltered):
        session.figure(f"{name}: {label}, error of the predicted {points}%",
                       abs(100 * (statistics.mean(ratios[label]) - 1) - points), "pt",
                       2 if label == "with the list" else None)
    after, before = (sum(map(tools.code_and_constants, row[0].files))
                     for row in (builds["unfiltered"], plain))
    session.figure(f"{name}: growth of code and constants", 100 * (after / before - 1), "%",
                   most_growth)


def lua(session: Session) -> None:
    """Lua 5.4 on bench.lua"""
    # Its layouts differ three times as much as those of the other programs.
    measure(programs.lua(session), layouts=24)


def lua_with_lto(session: Session) -> None:
    """the same with ThinLTO, probed by lld"""
    program = programs.lua(session)
    measure(replace(program, name="lua-thin", sources=[*program.sources, "-flto=thin"]))


def sqlite(session: Session) -> None:
    """SQLite's speedtest1 in memory"""
    measure(programs.sqlite(session))


def json(session: Session) -> None:
    """jsonbench.cpp, on nlohmann's library"""
    measure(programs.json(session), 30)


def ninja(session: Session) -> None:
    """a dry run of Ninja on 150,000 files"""
    measure(programs.ninja(session), 30, is_placed_by_looks=True)


def yaml(session: Session) -> None:
    """yamlbench.cpp, on yaml-cpp as a shared library"""
    measure(programs.yaml(session), 30)
