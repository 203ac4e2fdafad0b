"""The ways to measure a command: least of several runs, alternated, or paired on one core."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

Word = str | Path | int


class Missing(Exception):
    """This machine lacks something that a measurement needs."""


class Failed(Exception):
    """A command failed, or gave a wrong result."""


def run(*words: Word, folder: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    done = subprocess.run([str(word) for word in words], cwd=folder, text=True, errors="replace",
                          env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL,
                          capture_output=True)
    if done.returncode:
        raise Failed(f"{' '.join(map(str, words))} exited with {done.returncode}: "
                     f"{done.stderr.strip()[:600]}")
    return done.stdout


@dataclass
class Command:
    words: Sequence[Word]
    env: Mapping[str, str] = field(default_factory=dict)
    # The program and its own libraries, where their size is measured.
    files: Sequence[Path] = ()


@dataclass
class Runs:
    """One command's least wall-clock time and least peak memory, and all it printed."""

    seconds: float = float("inf")
    megabytes: float = float("inf")
    outputs: list[str] = field(default_factory=list)

    @property
    def printed(self) -> float:
        """The least figure from a workload that times itself."""
        return min(map(float, self.outputs))

    def add(self, command: Command) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name)
            start = time.perf_counter()
            # Python's own peak memory would be the least that its child could report.
            self.outputs.append(run("time", "-f", "%M", "-o", "peak", *command.words,
                                    folder=folder, env=command.env))
            self.seconds = min(self.seconds, time.perf_counter() - start)
            self.megabytes = min(self.megabytes, int((folder / "peak").read_text()) / 1024)


def interleave(commands: Mapping[str, Command], rounds: int) -> dict[str, Runs]:
    """Each round starts one command later, so that no command always follows another."""
    names = list(commands)
    results = {name: Runs() for name in names}
    for first in range(rounds):
        for offset in range(len(names)):
            name = names[(first + offset) % len(names)]
            results[name].add(commands[name])
    return results


def alternate(measured: Command, plain: Command, pairs: int) -> list[tuple[Runs, Runs]]:
    """Each pair is one run of both, and they take turns to go first."""
    results = [(Runs(), Runs()) for _ in range(pairs)]
    for number, pair in enumerate(results):
        turns = list(zip(pair, (measured, plain)))
        for runs, command in reversed(turns) if number % 2 else turns:
            runs.add(command)
    return results


def cpu_seconds(command: Command, core: int | None = None) -> float:
    """The user and system time of one run, with all its threads."""
    pinning = [] if core is None else ["taskset", "-c", str(core)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        child = subprocess.Popen([*pinning, *map(str, command.words)], cwd=folder,
                                 env={**os.environ, **command.env},
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise Failed(f"{command.words[0]} exited with {child.returncode}")
    return float(usage.ru_utime + usage.ru_stime)


def paired_seconds(commands: Sequence[Command], seconds: float) -> list[float]:
    """Loops all on one core at the same time, so that each swing in speed hits all alike."""
    core, end = max(os.sched_getaffinity(0)), time.monotonic() + seconds

    def mean_seconds(command: Command) -> float:
        times = [cpu_seconds(command, core)]
        while time.monotonic() < end:
            times.append(cpu_seconds(command, core))
        # The last run may have had the core to itself.
        whole = times[:-1] or times
        return sum(whole) / len(whole)

    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(mean_seconds, commands))


def paired_ratio(measured: Command, plain: Command, seconds: float) -> float:
    measured_mean, plain_mean = paired_seconds([measured, plain], seconds)
    return measured_mean / plain_mean
