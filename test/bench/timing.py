"""Whether the profile's times are true, and what sampling them costs."""

import itertools
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import programs
from measure import Command, Failed, Word, cpu_seconds, paired_ratio, run
from session import Session
from toolchain import OPTION, WORKLOADS, write_if_changed

LEAST_SAMPLES = 2500
# The microseconds that a round works, and then sleeps.
ROUNDS = [(150, 50), (1000, 1000), (4000, 4000), (12_500, 3000)]
# The busy processes on the core that a program is pinned to, if it is pinned.
PLACEMENTS = [("free", None), ("pinned", 0), ("beside two", 2)]
# fixed-work.c does a fifth of each round's work in `first`.
FIRST_SHARE = 20.0
FRAME_RATES = [50, 100, 250]
WITHOUT_EVENT = {"CYGNET_TIME": "timer"}
# The runtime's thread may use the cores of process 1, so a pinned process 1 has a single core.
AS_INIT = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"]


def fixed_work(session: Session, *arguments: Word) -> list[Word]:
    tools = session.tools
    return [tools.build("fixed-work", WORKLOADS / "fixed-work.c", *tools.profile), *arguments]


def measure(session: Session, words: list[Word], env: Mapping[str, str]) -> tuple[Any, str]:
    """The profile of one run, and what it printed."""
    with tempfile.TemporaryDirectory() as folder:
        printed = run(*words, env={**env, "CYGNET_PROFILE_FILE": folder})
        return session.export(Path(folder)), printed


def share(profile: Any, key: str, part: str, rest: str) -> float:
    """The percentage that one function has of its own and another's time."""
    own, other = (sum(row[key] for row in profile["functions"] if row["name"] == name)
                  for name in (part, rest))
    return float(100 * own / (own + other))


@contextmanager
def placed(busy: int | None) -> Iterator[list[str]]:
    """Gives the words that pin a program beside so many busy processes, or that leave it free."""
    pinned = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
    with ExitStack() as stack:
        for _ in range(busy or 0):
            spinner = stack.enter_context(
                subprocess.Popen([*pinned, "sh", "-c", "while :; do :; done"]))
            stack.callback(spinner.kill)
        yield [] if busy is None else pinned


def share_errors(session: Session, env: Mapping[str, str], cpu_ms: int, at_most: float,
                 rounds: list[tuple[int, int]]) -> None:
    for label, busy in PLACEMENTS:
        for work, sleep in rounds:
            words = fixed_work(session, "rounds", session.size(cpu_ms), work, sleep)
            with placed(busy) as prefix:
                profile, _ = measure(session, [*prefix, *words], env)
            samples = sum(row["self_cpu_samples"] for row in profile["functions"]
                          if row["name"] in ("first", "second"))
            if samples < LEAST_SAMPLES * session.scale and not busy:
                raise Failed(f"only {samples} samples")
            error = abs(share(profile, "self_cpu_ns", "first", "second") - FIRST_SHARE)
            session.figure(f"{label}: {work} us of work, {sleep} us of sleep", error, "pt", at_most)


def shares(session: Session) -> None:
    """error in the CPU share of a function that does a fifth of the work between sleeps"""
    share_errors(session, {}, 16_000, 2, ROUNDS)


def timer_shares(session: Session) -> None:
    """the same with CYGNET_TIME=timer"""
    share_errors(session, WITHOUT_EVENT, 24_000, 3, [(150, 50), (12_500, 3000)])


def frame_loops(session: Session) -> None:
    """the same in loops that keep step with the kernel's ticks, with CYGNET_TIME=timer"""
    for label, busy in ("free", None), ("beside two", 2):
        for work, rate in itertools.product(("user", "system"), FRAME_RATES):
            words = fixed_work(session, "frames", session.size(12_000), rate, work)
            with placed(busy) as prefix:
                profile, _ = measure(session, [*prefix, *words], WITHOUT_EVENT)
            error = abs(share(profile, "self_cpu_ns", "first", "second") - FIRST_SHARE)
            session.figure(f"{label}: {rate} frames a second, in {work} time", error, "pt", 3)


def coverage(session: Session) -> None:
    """short runs of those loops in which the stated error does not cover the truth"""
    modes: list[tuple[str, Mapping[str, str], int | None, list[str]]] = [
        ("with the event", {}, None, []),
        ("with the event, beside two", {}, 2, []),
        ("with the event, on a single core", {}, 0, AS_INIT),
        ("without it", WITHOUT_EVENT, None, []),
        ("without it, beside two", WITHOUT_EVENT, 2, []),
        ("without it, on a single core", WITHOUT_EVENT, 0, AS_INIT),
        ("without it, on a single core beside two", WITHOUT_EVENT, 2, AS_INIT)]
    runs = session.size(100)
    for label, env, busy, launcher in modes:
        loops = itertools.cycle(itertools.product(("user", "system"), FRAME_RATES))
        missed, errors = 0, []
        with placed(busy) as prefix:
            for work, rate in itertools.islice(loops, runs):
                words = [*prefix, *launcher, *fixed_work(session, "frames", 600, rate, work)]
                profile, printed = measure(session, words, env)
                [row] = [row for row in profile["functions"] if row["name"] == "first"]
                missed += (abs(row["self_cpu_ns"] - int(printed) * FIRST_SHARE / 100)
                           > row["cpu_error_ns"])
                errors.append(100 * row["cpu_error_ns"] / profile["total_cpu_ns"])
        session.figure(f"{label}: runs in 100", 100 * missed / runs, "", 10)
        session.figure(f"{label}: median error", statistics.median(errors), "pt")


def system_time(session: Session) -> None:
    """error in the CPU share of reading /dev/zero, against the thread's own CPU clock"""
    for mode in "on", "timer":
        words = fixed_work(session, "zeros", session.size(18_000 if mode == "on" else 22_000))
        profile, printed = measure(session, words, {"CYGNET_TIME": mode})
        error = abs(share(profile, "self_cpu_ns", "readZeros", "first") - float(printed))
        session.figure(f"CYGNET_TIME={mode}", error, "pt", 3)


def short_sleeps(session: Session) -> None:
    """error in the share that many short sleeps have beside a few long ones"""
    for label, busy in PLACEMENTS:
        for nap in 40, 150:
            with placed(busy) as prefix:
                words = [*prefix, *fixed_work(session, "naps", session.size(15_000), nap)]
                profile, printed = measure(session, words, {})
            error = abs(share(profile, "total_ns", "shortNap", "longNap") - float(printed))
            session.figure(f"{label}: sleeps of {nap} us", error, "pt", 3)


def work_and_waiting(session: Session) -> None:
    """error in the share of barrier waits, with an OpenMP thread on every core"""
    tools = session.tools
    program = tools.build("barriers", WORKLOADS / "barriers.c", *tools.openmp(), *tools.profile)
    for policy in "active", "passive":
        profile, printed = measure(session, [program, session.size(60_000)],
                                   {"OMP_WAIT_POLICY": policy})
        error = abs(share(profile, "self_ns", "[barrier wait]", "compute") - float(printed))
        session.figure(f"OMP_WAIT_POLICY={policy}", error, "pt", 3)


def thread_times(session: Session) -> None:
    """the worst error in a thread's times, against the clocks that each thread reads itself"""
    profile, printed = measure(session, fixed_work(session, "threads", session.size(2000)), {})
    shown = {thread["tid"]: thread for thread in profile["threads"]}
    own = [json.loads(line) for line in printed.splitlines()]
    for key in "cpu_ns", "wall_ns":
        worst = max(abs(shown[thread["tid"]][key] / thread[key] - 1) for thread in own)
        session.figure(key, 100 * worst, "%", 2)


def sleeping(session: Session) -> None:
    """CPU time added to a program that sleeps, in percent of a core"""
    plain = session.tools.build("fixed-work", WORKLOADS / "fixed-work.c")

    def added_seconds(seconds: int, threads: int, nap_ms: int = 0) -> float:
        arguments: list[Word] = ["sleep", 1000 * seconds, threads, nap_ms or 1000 * seconds]
        return (cpu_seconds(Command(fixed_work(session, *arguments)))
                - cpu_seconds(Command([plain, *arguments])))

    session.figure("one sleep of 10 s", 100 * added_seconds(10, 1) / 10, "%", 0.2)
    session.figure("10 s of waking ten times a second", 100 * added_seconds(10, 1, 100) / 10,
                   "%", 0.2)
    short, long = added_seconds(10, 64), added_seconds(60, 64)
    session.figure("64 threads for 10 s, with their starts and ends", 100 * short / 10, "%", 0.2)
    session.figure("64 threads for 60 s", 100 * long / 60, "%", 0.2)


def runtime_alone(session: Session) -> None:
    """points that sampling adds to json with a probe in main alone, by the paired method"""
    tools, program = session.tools, programs.json(session)
    only_main = write_if_changed(tools.cache / "main.list", "fun:main\n")
    flags = [*tools.profile, f"{OPTION}list={only_main}"]
    # The same code runs in each case, so that its alignment makes no difference.
    unsampled = {"CYGNET_TIME": "off"}
    one_run = cpu_seconds(program.command(*flags, length=1))
    for seconds, at_most in (1, None), (30, 1):
        words = program.command(*flags, length=seconds / one_run).words
        for mode in "on", "timer":
            pair = Command(words, {"CYGNET_TIME": mode}), Command(words, unsampled)
            session.mean(f"a run of {seconds} s, CYGNET_TIME={mode}",
                         (100 * (paired_ratio(*pair, session.size(10)) - 1) for _ in range(3)),
                         "pt", at_most)
