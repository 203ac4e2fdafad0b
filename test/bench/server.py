"""The profile of a real server, with perf as the witness."""

import shutil
import socket
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from measure import Failed, run
from session import Session
from toolchain import need_path, need_program

COMMANDS = "set,get,incr,lpush,sadd,hset,zadd,lrange_100"


def build_redis(session: Session) -> Path:
    """Without LTO, so that perf and Cygnet see the same functions."""
    tools = session.tools
    folder = tools.cache / "redis"
    server = folder / "src/redis-server"
    if not server.exists() or server.stat().st_mtime < tools.plugin.stat().st_mtime:
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(need_path(tools.downloads / "redis"), folder)
        run("make", "-j2", "-C", folder / "src", "redis-server", "MALLOC=libc", "OPTIMIZATION=-O2",
            f"CC={tools.clang} {tools.profile[0]}")
    return server


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def serve_under_perf(server: Path, folder: Path, requests: int) -> None:
    port = str(free_port())
    client = ["-h", "127.0.0.1", "-p", port]
    words = [need_program("perf"), "record", "-e", "task-clock", "-F", "487", "--call-graph",
             "dwarf,2048", "--no-buildid-cache", "--no-bpf-event", "--quiet", "--", str(server),
             "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL) as recording:
        try:
            while subprocess.run([need_program("redis-cli"), *client, "ping"],
                                 capture_output=True).returncode:
                if recording.poll() is not None:
                    raise Failed("Redis did not start under perf")
                time.sleep(0.1)
            run("redis-benchmark", *client, "-n", requests, "-P", 16, "-r", 100_000, "-t", COMMANDS)
            run("redis-cli", *client, "shutdown")
        except BaseException:
            recording.terminate()
            raise


def perf_samples(server: Path, folder: Path) -> Counter[str]:
    """As in a profile, time in libc and the kernel goes to the function that called them."""
    stacks = run("perf", "script", "--no-inline", "-F", "ip,sym,dso", folder=folder)
    samples: Counter[str] = Counter()
    for stack in stacks.split("\n\n"):
        own = [frame.split()[1] for frame in stack.splitlines()
               if frame.endswith(f"({server})") and "@plt" not in frame]
        samples.update(own[:1])
    return samples


def redis(session: Session) -> None:
    """Redis under redis-benchmark: CPU shares of its ten hottest functions, against perf's"""
    server = build_redis(session)
    with tempfile.TemporaryDirectory() as name:
        serve_under_perf(server, Path(name), session.size(1_200_000))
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
