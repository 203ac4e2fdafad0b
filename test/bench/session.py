"""What each benchmark is handed: the toolchain, the sizes, and the table of figures."""

import json
import statistics
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from measure import Command, Failed, Missing, Runs, alternate, interleave, paired_ratio, run
from toolchain import Toolchain


def require_same_output(results: Mapping[str, Runs]) -> None:
    if len({output for runs in results.values() for output in runs.outputs}) > 1:
        raise Failed(f"the builds print different results: {', '.join(results)}")


class Session:
    def __init__(self, tools: Toolchain, rounds: int, scale: float,
                 baseline: Path | None = None) -> None:
        self.tools = tools
        self.rounds = rounds
        self.scale = scale
        self.baseline = baseline
        self.met = 0
        self.missed = 0
        self.left_out: list[str] = []
        self.failed: list[str] = []

    def size(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def compare(self, commands: Mapping[str, Command]) -> dict[str, Runs]:
        return interleave(commands, self.rounds)

    def compare_same_output(self, commands: Mapping[str, Command]) -> dict[str, Runs]:
        results = self.compare(commands)
        require_same_output(results)
        return results

    def paired(self, measured: Command, plain: Command, seconds: int = 20,
               compares_output: bool = True) -> float:
        """The ratio of the CPU times of two builds that print the same."""
        if compares_output:
            require_same_output(interleave({"measured": measured, "plain": plain}, 1))
        return paired_ratio(measured, plain, self.size(seconds))

    def alternated(self, measured: Command, plain: Command) -> float:
        """The median ratio of wall-clock times, for builds whose threads need a core each."""
        pairs = alternate(measured, plain, 2 * self.rounds + 1)
        require_same_output(dict(zip(("measured", "plain"), pairs[0])))
        return statistics.median(runs.seconds / baseline.seconds for runs, baseline in pairs)

    @contextmanager
    def recorded(self, command: Command, runs: int = 1) -> Iterator[Path]:
        """The profile of the fastest of some runs."""
        with tempfile.TemporaryDirectory() as folder:
            profiles = [Path(folder, f"{number}.cygprof") for number in range(runs)]
            for profile in profiles:
                run(*command.words, env={**command.env, "CYGNET_PROFILE_FILE": str(profile)})
            yield min(profiles, key=lambda one: int(self.export(one)["processes"][0]["wall_ns"]))

    def export(self, profile: Path, *options: str) -> Any:
        return json.loads(run(self.tools.cygnet, "export", "--format=json", *options, profile))

    def runtime_megabytes(self, command: Command) -> float:
        """The memory that the runtime says it took."""
        with self.recorded(command) as profile:
            return int(self.export(profile)["processes"][0]["memory_used"]) / 2**20

    def figure(self, name: str, value: float, unit: str, at_most: float | None = None) -> None:
        digits = 0 if unit in ("", "B") else 3
        line = f"  {name:<58}{value:>11.{digits}f} {unit:<3}"
        if at_most is not None:
            met = value <= at_most
            self.met += met
            self.missed += not met
            line += f"{f'at most {at_most:g}':>15}  {'met' if met else 'MISSED'}"
        print(line.rstrip(), flush=True)

    def mean(self, name: str, values: Iterable[float], unit: str, at_most: float | None) -> None:
        """Gives the mean of some measurements as a figure, and then its standard error."""
        measured = list(values)
        self.figure(name, statistics.mean(measured), unit, at_most)
        self.figure(f"{name}: standard error",
                    statistics.stdev(measured) / len(measured) ** 0.5, unit)

    def median(self, name: str, values: Iterable[float], unit: str, at_most: float) -> None:
        """Gives the median of some measurements as a figure, and then its standard error."""
        measured = sorted(values)
        self.figure(name, statistics.median(measured), unit, at_most)
        # The number of measurements below the true median is binomial, whatever their spread.
        outside = int(len(measured) - len(measured) ** 0.5) // 2
        self.figure(f"{name}: standard error",
                    (measured[-1 - outside] - measured[outside]) / 2, unit)

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """What is missing or fails in one part does not stop the others."""
        try:
            yield
        except Missing as reason:
            self.left_out.append(f"{name}: {reason}")
        except Failed as reason:
            self.failed.append(f"{name}: {reason}")
