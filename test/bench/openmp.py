"""What the OpenMP tool adds to regions, tasks and locks."""

from measure import Command, Word
from session import Session
from toolchain import WORKLOADS


def plain_and_profiled(session: Session, name: str, *arguments: Word) -> dict[str, Command]:
    tools = session.tools
    return {build: Command([tools.build(name, WORKLOADS / f"{name}.c", *tools.openmp(), *flags),
                            *arguments], {"OMP_NUM_THREADS": "2"})
            for build, flags in (("plain", tools.plain), ("profile", tools.profile))}


def stencil(session: Session) -> None:
    """a stencil of many short parallel regions on two threads, against its plain build"""
    commands = plain_and_profiled(session, "stencil", session.size(50_000))
    session.figure("profiled", session.alternated(commands["profile"], commands["plain"]),
                   "x", 1.05)


def locks(session: Session) -> None:
    """an uncontended omp_set_lock and omp_unset_lock"""
    runs = session.compare(plain_and_profiled(session, "locks", session.size(300_000)))
    session.figure("plain", runs["plain"].printed, "ns")
    session.figure("added", runs["profile"].printed - runs["plain"].printed, "ns", 80)


def growth(session: Session) -> None:
    """growth in memory from 20,000 to 400,000 of each, beyond that of the plain build"""
    for kind in "regions", "tasks", "locks":
        added, taken = [], []
        for count in 20_000, 400_000:
            commands = plain_and_profiled(session, "churn", kind, session.size(count))
            runs = session.compare_same_output(commands)
            added.append(runs["profile"].megabytes - runs["plain"].megabytes)
            taken.append(session.runtime_megabytes(commands["profile"]))
        # These allow for noise, but not for a leak of four bytes each.
        session.figure(f"{kind}: peak resident memory", added[1] - added[0], "MB", 1)
        session.figure(f"{kind}: the runtime's own count", taken[1] - taken[0], "MB", 0.25)
