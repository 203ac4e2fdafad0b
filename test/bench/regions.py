"""What regions and requests cost, and how true their times are."""

import tempfile
from pathlib import Path

from measure import Command, run
from programs import CXX_LIBRARIES
from session import Session
from toolchain import WORKLOADS, need_path, write_if_changed

UNTIMED = {"CYGNET_TIME": "off"}


def costs(session: Session) -> None:
    """time added by a region with a constant name, and by a suspension and a resumption"""
    tools, count = session.tools, session.size(20_000_000)
    program = tools.build("regions", WORKLOADS / "regions.c", before=tools.cc)
    plain = tools.build("regions", WORKLOADS / "regions.c", f"-I{tools.cygnet.parent}/../include")
    clock = tools.build("history", WORKLOADS / "history.c", before=tools.cc)
    ns = {name: runs.printed for name, runs in session.compare({
        "plain": Command([plain, "region", count]),
        "untimed": Command([program, "region", count], UNTIMED),
        "timed": Command([program, "region", count]),
        "suspension": Command([program, "request", count]),
        "clock": Command([clock, "clock", 1, count], UNTIMED)}).items()}
    session.figure("a region that is not timed", ns["untimed"] - ns["plain"], "ns", 2)
    session.figure("two readings of the clock", ns["clock"], "ns")
    session.figure("timing it, beyond those", ns["timed"] - ns["untimed"] - ns["clock"], "ns", 10)
    session.figure("a suspension and a resumption", ns["suspension"] - ns["plain"], "ns", 50)


def asio(session: Session) -> None:
    """the percentiles of a coroutine in an Asio server on loopback, against its own clock"""
    tools = session.tools
    need_path(Path("/usr/include/asio.hpp"))
    rules = write_if_changed(tools.cache / "asio.list", "region:serve\n")
    program = tools.build("asio", WORKLOADS / "asio.cpp", "-std=c++20", *CXX_LIBRARIES,
                          before=[*tools.cc, f"--list={rules}"])
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "run.cygprof")
        own = run(program, env={"CYGNET_PROFILE_FILE": str(profile)}).split()
        [request] = session.export(profile)["regions"]
    for key, ns in zip(("p50_ns", "p99_ns"), own):
        session.figure(f"{key}: error", 100 * abs(request[key] / int(ns) - 1), "%", 5)
