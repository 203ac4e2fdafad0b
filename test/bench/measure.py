"""Runs commands in turn, and keeps the least of each measurement."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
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
