"""What counting work costs, and how its figures compare with callgrind's."""

import re
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import programs
from measure import Command, paired_ratio, run
from programs import Program
from session import Session
from toolchain import WORKLOADS, need_program


def callgrind(command: Command) -> Command:
    return Command([need_program("valgrind"), "--tool=callgrind", "--callgrind-out-file=out",
                    "--demangle=no", "--separate-recs=1", "--compress-strings=no", *command.words])


def count_instructions(command: Command) -> Counter[tuple[str, str]]:
    """Callgrind's count of instructions, by file and symbol."""
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        run(*callgrind(command).words, folder=Path(folder))
        place = {"ob": "", "fn": ""}
        is_call = False
        for line in Path(folder, "out").read_text().splitlines():
            key, _, value = line.partition("=")
            if key in place:
                place[key] = value
            elif not is_call and (cost := re.fullmatch(r"[-+*0-9]+ (\d+)", line)):
                counts[place["ob"], place["fn"]] += int(cost[1])
            is_call = key == "calls"
    return counts


def worst_share(program: Program, plain: Command, counted: Command) -> float:
    """The most points between the two tools' shares of callgrind's ten largest functions."""
    own_files = {str(file) for file in plain.files}
    witness: Counter[str] = Counter()
    for (file, symbol), count in count_instructions(plain).items():
        if file in own_files and not symbol.startswith("0x"):
            witness[base_symbol(symbol)] += count
    work: Counter[str] = Counter()
    with program.session.recorded(counted) as profile:
        for function in program.session.export(profile)["functions"]:
            work[base_symbol(function["symbol"])] += function["self_work"]
    return max(abs(100 * (count / witness.total() - work[symbol] / work.total()))
               for symbol, count in witness.most_common(10))


def base_symbol(symbol: str) -> str:
    """One name for a function's clones, and for the variants of a constructor or destructor."""
    return re.sub(r"([CD])1E", r"\g<1>2E", symbol.partition(".")[0])


def in_programs(session: Session) -> None:
    """real programs and a vectorised kernel with --work, against plain builds and callgrind"""
    counting = [*session.tools.cc, "--work"]
    # The time of one short loop depends much on where it lies in the caches' lines.
    kernel = Program(session, "vectors", [WORKLOADS / "vectors.c", "-falign-loops=64"], [], 240_000)
    for program in (programs.lua(session), programs.sqlite(session), programs.json(session),
                    programs.yaml(session), kernel):
        layouts = max(2, session.size(8))
        plain = program.in_layouts(layouts)
        counted = program.in_layouts(layouts, *counting)
        session.mean(program.name, (paired_ratio(*pair, seconds=0) for pair in zip(counted, plain)),
                     "x", 1.03 if program is kernel else 1.35)
        if program is kernel:
            untimed = [replace(command, env={"CYGNET_TIME": "off"}) for command in counted]
            ratios = [paired_ratio(*pair, seconds=0) for pair in zip(untimed, plain)]
            session.mean(f"{program.name} with CYGNET_TIME=off", ratios, "x", None)
            continue
        short = [replace(build[0], words=[build[0].words[0], *program.arguments_for(0.2)])
                 for build in (plain, counted)]
        session.figure(f"{program.name}: its time against callgrind's",
                       paired_ratio(short[1], callgrind(short[0]), session.size(30)), "x", 1 / 25)
        session.figure(f"{program.name}: worst share of the ten largest functions",
                       worst_share(program, *short), "pt", 3)
