"""What the calls that servers make cost under the profiler."""

from measure import Command
from session import Session
from toolchain import WORKLOADS


def server_calls(session: Session) -> None:
    """time added to fork and exec, a start and stop, seteuid, and a call on a fiber"""
    tools = session.tools
    plain, profiled = (tools.build("server-calls", WORKLOADS / "server-calls.c", *flags)
                       for flags in (tools.plain, tools.profile))

    def added_ns(what: str, depth: int, steps: int) -> float:
        arguments = [what, str(depth), str(session.size(steps))]
        runs = session.compare({"plain": Command([plain, *arguments]),
                                "profiled": Command([profiled, *arguments])})
        return runs["profiled"].printed - runs["plain"].printed

    for what, label, steps in ("fork", "fork and exec", 100), ("switch", "start and stop", 3000):
        for depth, paths in (1, "10"), (5, "100,000"):
            session.figure(f"{label}, with {paths} paths", added_ns(what, depth, steps) / 1e3, "us",
                           1000 if (what, depth) == ("fork", 1) else None)
    session.figure("seteuid", added_ns("seteuid", 1, 1000) / 1e3, "us")
    session.figure("a call on a fiber, with two threads", added_ns("fiber", 1, 10_000_000), "ns")
