"""Runs a workload under the tools that Cygnet is compared with."""

from collections.abc import Sequence

from measure import Command, Failed, Missing, Runs, Word
from session import Session
from toolchain import WORKLOADS, need_program

EMPTY_HOOKS = "stock empty hooks after inlining"
UFTRACE = "uftrace"
XRAY = "XRay profiling"
PERF = "perf record -g"
LATE_HOOKS = "-finstrument-functions-after-inlining"


def under_peer(session: Session, peer: str, name: str, sources: Sequence[Word]) -> Command:
    tools = session.tools
    if peer == EMPTY_HOOKS:
        return Command([tools.build(name, *sources, LATE_HOOKS, tools.empty_hooks())])
    if peer == UFTRACE:
        # Stock hooks lose their exits to exceptions, which crashes uftrace.
        return Command([need_program("uftrace"), "record", "--no-libcall", "--no-event",
                        tools.build(name, *sources, LATE_HOOKS, *tools.load)])
    if peer == XRAY:
        return Command([tools.build(name, *sources, WORKLOADS / "start-xray.cpp",
                                    "-fxray-instrument", "-fxray-instruction-threshold=1",
                                    "-fxray-modes=xray-profiling")])
    return Command([need_program("perf"), "record", "-g", "--no-buildid", "--no-buildid-cache",
                    "--no-bpf-event", "-o", "perf.data",
                    tools.build(name, *sources, "-fno-omit-frame-pointer")])


def working_peers(session: Session, name: str, sources: Sequence[Word],
                  arguments: Sequence[Word]) -> dict[str, Command]:
    commands = {}
    for peer in EMPTY_HOOKS, UFTRACE, XRAY, PERF:
        with session.part(f"{name} under {peer}"):
            try:
                command = Command([*under_peer(session, peer, name, sources).words, *arguments])
                Runs().add(command)
            except Failed as reason:
                raise Missing(f"it does not work here: {reason}") from reason
            commands[peer] = command
    return commands
