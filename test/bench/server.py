"""A real server: what its profile costs, and whether perf bears the profile out."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from measure import Failed, Word, run
from session import Session
from toolchain import in_layout, need_path, need_program

COMMANDS = "set,get,incr,lpush,sadd,hset,zadd,lrange_100"


def build_redis(session: Session, name: str, optimisation: str, flags: list[str]) -> Path:
    tools = session.tools
    folder = tools.cache / name
    server = folder / "src/redis-server"
    if not server.exists() or (flags and server.stat().st_mtime < tools.plugin.stat().st_mtime):
        linking = tools.in_linker + tools.slots if flags else []
        # A file's path goes into its functions' places in rows, so all builds have the same path.
        building = tools.cache / "redis-building"
        for old in folder, building:
            shutil.rmtree(old, ignore_errors=True)
        shutil.copytree(need_path(tools.downloads / "redis"), building)
        run("make", "-j2", "-C", building / "src", "redis-server", "MALLOC=libc",
            f"OPTIMIZATION={optimisation}", f"CC={' '.join([str(tools.clang), *flags])}",
            f"LDFLAGS=-fuse-ld=lld -Wl,--lto-obj-path=lto.o {' '.join(linking)}")
        building.rename(folder)
    return server


def redis_in_layouts(session: Session, name: str, flags: list[str]) -> list[Path]:
    """The same build with LTO, with its functions in several random orders."""
    tools = session.tools
    source = build_redis(session, name, "-O3 -flto", flags).parent
    libraries = sorted(source.parent.glob("deps/**/*.a"))
    return [tools.build("redis-server", source / "lto.o", *libraries, "-lm", *flags,
                        *(tools.slots if flags else []), *in_layout(seed))
            for seed in range(1, 2 + session.size(39))]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(words: list[Word], folder: Path) -> Iterator[list[str]]:
    """Runs a command that ends in Redis, and gives the options that reach that server."""
    port = str(free_port())
    address = ["-h", "127.0.0.1", "-p", port]
    with subprocess.Popen([*map(str, words), "--bind", "127.0.0.1", "--port", port, "--save", ""],
                          cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            while subprocess.run([need_program("redis-cli"), *address, "ping"],
                                 capture_output=True).returncode:
                if server.poll() is not None:
                    raise Failed(f"Redis did not start under {words[0]}")
                time.sleep(0.1)
            yield address
            run("redis-cli", *address, "shutdown")
        except BaseException:
            server.terminate()
            raise


def send_requests(address: list[str], count: int, commands: str, *launcher: Word) -> None:
    run(*launcher, "redis-benchmark", *address, "-n", count, "-P", 16, "-r", 100_000,
        "-t", commands)


def used_cpu_seconds(address: list[str]) -> float:
    fields = dict(line.split(":") for line in run("redis-cli", *address, "info", "cpu").split()
                  if ":" in line)
    return float(fields["used_cpu_sys"]) + float(fields["used_cpu_user"])


def compare_servers(session: Session, measured: list[Path], plain: list[Path]) -> Iterator[float]:
    """The ratios of the CPU times that pairs of builds of Redis take for pipelined requests."""
    # Both servers share one core, and get each kind of request at the same time.
    cores = os.sched_getaffinity(0)
    for pair in zip(measured, plain):
        with (tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool,
              serving(["taskset", "-c", max(cores), pair[0]], Path(name)) as first,
              serving(["taskset", "-c", max(cores), pair[1]], Path(name)) as second):
            for command in COMMANDS.split(","):
                for client in [pool.submit(send_requests, address, session.size(100_000), command,
                                           "taskset", "-c", min(cores))
                               for address in (first, second)]:
                    client.result()
            yield used_cpu_seconds(first) / used_cpu_seconds(second)


def redis_overhead(session: Session) -> None:
    """Redis at -O3 -flto: the server's CPU time for pipelined requests, against its plain build"""
    ratios = compare_servers(session, redis_in_layouts(session, "redis-lto", session.tools.profile),
                             redis_in_layouts(session, "redis-plain", []))
    session.mean("CPU time", ratios, "x", 1.20)


def perf_samples(server: Path, folder: Path) -> Counter[str]:
    """As in a profile, time in libc and the kernel goes to the function that called them."""
    stacks = run("perf", "script", "--no-inline", "-F", "ip,sym,dso", folder=folder)
    samples: Counter[str] = Counter()
    for stack in stacks.split("\n\n"):
        own = [frame.split()[1] for frame in stack.splitlines()
               if frame.endswith(f"({server})")
               and "@plt" not in frame and "__cygnet_call_" not in frame]
        samples.update(own[:1])
    return samples


def redis(session: Session) -> None:
    """Redis under redis-benchmark: CPU shares of its ten hottest functions, against perf's"""
    # Without LTO, perf and Cygnet see the same functions.
    server = build_redis(session, "redis", "-O2", session.tools.profile)
    with tempfile.TemporaryDirectory() as name:
        with serving([need_program("perf"), "record", "-e", "task-clock", "-F", 487, "--call-graph",
                      "dwarf,2048", "--no-buildid-cache", "--no-bpf-event", "--quiet", "--",
                      server], Path(name)) as address:
            send_requests(address, session.size(1_200_000), COMMANDS)
        witnessed = perf_samples(server, Path(name))
        profiled: Counter[str] = Counter()
        for row in session.export(Path(name))["functions"]:
            profiled[row["symbol"]] += row["self_cpu_ns"]
    worst = 0.0
    for symbol, ns in profiled.most_common(10):
        share, expected = 100 * ns / profiled.total(), 100 * witnessed[symbol] / witnessed.total()
        session.figure(f"{symbol} (perf: {expected:.1f}%)", share, "%")
        worst = max(worst, abs(share - expected))
    session.figure("largest difference", worst, "pt", 2)
    session.figure("also among perf's ten hottest",
                   len(dict(profiled.most_common(10)).keys() & dict(witnessed.most_common(10))), "")
