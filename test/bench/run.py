"""Measures Cygnet against its speed and memory targets. Start it with ./dev bench."""

import argparse
import sys
from pathlib import Path

import calls
import command
import compiling
import costs
import device
import gate
import heap
import history
import hottest
import library
import openmp
import programs
import regions
import safety
import server
import timing
import work
from session import Session
from toolchain import Toolchain

BENCHMARKS = {
    "error": programs.own_error,
    "compile": compiling.googletest,
    "cc": compiling.prefix_word,
    "long": compiling.long_functions,
    "lists": compiling.long_lists,
    "hooks": calls.hook_cost,
    "call": calls.probe_cost,
    "wide": calls.wide_dispatch,
    "shares": timing.shares,
    "timer": timing.timer_shares,
    "frames": timing.frame_loops,
    "coverage": timing.coverage,
    "system": timing.system_time,
    "naps": timing.short_sleeps,
    "waits": timing.work_and_waiting,
    "threads": timing.thread_times,
    "sleeping": timing.sleeping,
    "runtime": timing.runtime_alone,
    "redis": server.redis,
    "hottest": hottest.against_perf,
    "recursion": programs.recursion,
    "lua": costs.lua,
    "lto": costs.lua_with_lto,
    "sqlite": costs.sqlite,
    "json": costs.json,
    "ninja": costs.ninja,
    "yaml": costs.yaml,
    "server": server.redis_overhead,
    "worst": programs.worst_cases,
    "work": work.in_programs,
    "gate": gate.planted_changes,
    "heap": heap.costs,
    "heaptrack": heap.against_heaptrack,
    "diff": history.diff,
    "timeline": history.timeline,
    "entries": history.entries,
    "regions": regions.costs,
    "asio": regions.asio,
    "library": library.call_costs,
    "nodes": library.in_programs,
    "ping": library.ping_pong,
    "mpi": library.time_in_mpi,
    "safety": safety.server_calls,
    "peers": programs.peer_overheads,
    "memory": programs.lua_memory,
    "roots": programs.roots,
    "stencil": openmp.stencil,
    "locks": openmp.locks,
    "growth": openmp.growth,
    "device": device.code_and_time,
    "merge": command.merge,
    "ranks": command.many_ranks,
    "page": command.page,
    "messages": command.messages,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--llvm", type=int, default=19, metavar="N", help="default: 19")
    parser.add_argument("--runs", type=int, default=7, metavar="N",
                        help="runs of each command (default: 7)")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS),
                        metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--scale", type=float, default=1.0, metavar="X",
                        help="multiplies the workloads' sizes; the targets are for 1")
    parser.add_argument("--build-root", type=Path, default=Path("build"), metavar="FOLDER",
                        help="holds a build for each LLVM version (default: build)")
    parser.add_argument("--downloads", type=Path, default=Path("build/downloads"),
                        metavar="FOLDER", help="default: build/downloads")
    parser.add_argument("--baseline", type=Path, metavar="CYGNET",
                        help="another build's command, to compare the cost of a profile with")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.scale <= 0:
        parser.error("--runs and --scale must be positive")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    root, major = arguments.build_root.resolve(), arguments.llvm
    tools = Toolchain(major, root / str(major), arguments.downloads.resolve(),
                      root / f"bench/{major}")
    session = Session(tools, arguments.runs, arguments.scale,
                      arguments.baseline and arguments.baseline.resolve())
    print(f"LLVM {major}, -O2. docs/benchmarks.md has the method of each figure.")
    for name in arguments.only:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
        with session.part(name):
            BENCHMARKS[name](session)

    print()
    for reason in session.left_out:
        print(f"left out: {reason}")
    for reason in session.failed:
        print(f"FAILED: {reason}")
    print(f"{session.met} targets met, {session.missed} missed")
    return int(bool(session.missed or session.failed))


if __name__ == "__main__":
    sys.exit(main())
