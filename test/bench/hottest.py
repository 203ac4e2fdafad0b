"""Whether a profile names the functions that perf finds in the plain build."""

import shlex
import sysconfig
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from measure import Word, run
from session import Session
from toolchain import WORKLOADS, need_path, need_program

NO_SYMBOL = "(no symbol)"
RUNS = 3


def jq(session: Session, flags: list[str]) -> list[Word]:
    folder = need_path(session.tools.downloads / "jq")
    sources = sorted(set(folder.glob("src/*.c")) - {folder / "src/inject_errors.c"})
    program = session.tools.build("jq", *sources, f"-I{folder}", "-w", "-lm", *flags,
                                  *shlex.split((folder / "flags").read_text()))
    return [program, "-n", "--argjson", "rounds", session.size(40), "-f", WORKLOADS / "bench.jq"]


def shared_zlib(session: Session, flags: list[str]) -> list[Word]:
    return [session.tools.build("packing", WORKLOADS / "packing.c", "-lz", *flags),
            session.size(60)]


def static_zlib(session: Session, flags: list[str]) -> list[Word]:
    """Unlike the shared library, the archive has the symbols of its inner functions."""
    return [session.tools.build("packing", WORKLOADS / "packing.c", "-l:libz.a", *flags),
            session.size(60)]


def python(session: Session, flags: list[str]) -> list[Word]:
    headers = need_path(Path(sysconfig.get_path("include"), "Python.h")).parent
    extension = session.tools.build("primes", WORKLOADS / "primes.c", "-shared", "-fPIC",
                                    f"-I{headers}", *flags)
    return ["python3", WORKLOADS / "use_primes.py", extension, session.size(150)]


def witnessed_samples(words: list[Word]) -> Counter[str]:
    samples: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        run(need_program("perf"), "record", "-e", "task-clock:u", "-F", 997, "--no-buildid-cache",
            "--no-bpf-event", "--quiet", "-o", "perf.data", "--", *words, folder=Path(name))
        for line in run("perf", "script", "-F", "ip,sym", folder=Path(name)).splitlines():
            symbol = line.split(maxsplit=1)[1]
            is_unnamed = symbol == "[unknown]" or symbol.endswith("@plt")
            samples[NO_SYMBOL if is_unnamed else symbol.split("@")[0]] += 1
    return samples


def profiled_ns(session: Session, words: list[Word], symbols: Counter[str]) -> Counter[str]:
    """A library call's own time is in code without a symbol, unless perf has seen that symbol."""
    times: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        run(*words, env={"CYGNET_PROFILE_FILE": name})
        for row in session.export(Path(name), "--library")["functions"]:
            is_named = row["symbol"] and (row["kind"] != "library" or row["symbol"] in symbols)
            if row["kind"] != "probes":
                times[row["symbol"] if is_named else NO_SYMBOL] += row["self_cpu_ns"]
    return times


def compare(session: Session, build: Callable[[Session, list[str]], list[Word]]) -> None:
    plain, profiled = build(session, []), build(session, session.tools.profile)
    expected: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for _ in range(RUNS):
        expected += witnessed_samples(plain)
        found += profiled_ns(session, profiled, expected)
    worst = 0.0
    for symbol in dict(expected.most_common(10)) | dict(found.most_common(10)):
        share, truth = (100 * times[symbol] / times.total() for times in (found, expected))
        session.figure(f"{symbol} (perf: {truth:.1f}%)", share, "%")
        worst = max(worst, abs(share - truth))
    session.figure(f"{build.__name__}: largest difference", worst, "pt", 3)


def against_perf(session: Session) -> None:
    """CPU shares of the ten hottest functions, against perf's on the plain build"""
    for build in jq, shared_zlib, static_zlib, python:
        with session.part(f"hottest in {build.__name__}"):
            compare(session, build)
