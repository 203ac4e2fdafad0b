"""What a diff, the timeline and the timing of entries cost."""

import command
from measure import Command
from session import Session
from toolchain import OPTION, WORKLOADS, write_if_changed


def diff(session: Session) -> None:
    """cygnet diff of two profiles of 100,000 paths, against a report of one"""
    cygnet, paths = session.tools.cygnet, session.size(100_000)
    with command.random_profiles(2, paths) as folder:
        old, new = sorted(folder.iterdir())
        runs = session.compare({"report": Command([cygnet, "report", new]),
                                "diff": Command([cygnet, "diff", old, new])})
    session.figure("report", runs["report"].seconds, "s")
    session.figure("diff", runs["diff"].seconds / runs["report"].seconds, "x", 3)


def timeline(session: Session) -> None:
    """the runtime's memory for each thread, with the timeline, in a run ten times as long"""
    tools = session.tools
    program = tools.build("history", WORKLOADS / "history.c", *tools.executable)
    for threads in 1, 200:
        short, long = (session.runtime_megabytes(Command([program, "threads", threads, ms]))
                       for ms in (session.size(6_000), session.size(60_000)))
        at_most = min(threads, 16)
        session.figure(f"{threads} at work: in all", long, "MB", at_most)
        session.figure(f"{threads} at work: more than in a tenth of the time", long - short, "MB")


def entries(session: Session) -> None:
    """time added to the entry of a root by timing it, beyond two readings of the clock"""
    tools = session.tools
    roots = write_if_changed(tools.cache / "history.list", "root:serve\n")
    program = tools.build("history", WORKLOADS / "history.c", *tools.executable,
                          f"{OPTION}list={roots}")
    count = session.size(10_000_000)
    runs = session.compare({
        "timed": Command([program, "entries", 1, count]),
        "untimed": Command([program, "entries", 1, count], {"CYGNET_TIME": "off"}),
        "clock": Command([program, "clock", 1, count], {"CYGNET_TIME": "off"})})
    session.figure("an entry that is not timed", runs["untimed"].printed, "ns")
    session.figure("two readings", runs["clock"].printed, "ns")
    added = runs["timed"].printed - runs["untimed"].printed
    session.figure("added beyond them", added - runs["clock"].printed, "ns", 10)
