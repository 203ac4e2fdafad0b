"""run_nginx.py NGINX: 300 requests on loopback, a reload, 200 more, and a graceful stop."""

import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers():
    return set(Path(f"/proc/{master}/task/{master}/children").read_text().split())


def request(count):
    for _ in range(count):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", "/")
        assert connection.getresponse().read().startswith(b"GIF")
        connection.close()


def have_dropped_root():
    statuses = [status.read_text() for worker in workers()
                for status in Path(f"/proc/{worker}/task").glob("*/status")]
    return len(statuses) == 4 and not any(re.search(r"\n[UG]id:.*\b0\b", text) for text in statuses)


with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
os.mkdir("logs")
Path("nginx.conf").write_text(f"""user nobody nogroup; worker_processes 2; events {{}}
    http {{ access_log off; server {{ listen 127.0.0.1:{port}; location / {{ empty_gif; }} }} }}""")
subprocess.run([sys.argv[1], "-p", os.getcwd(), "-c", "nginx.conf"], check=True)
pid_file = Path("logs/nginx.pid")
wait_until(lambda: pid_file.exists() and pid_file.read_text())
master = int(pid_file.read_text())
try:
    request(300)
    wait_until(have_dropped_root)
    old = workers()
    os.kill(master, signal.SIGHUP)
    wait_until(lambda: len(workers()) == 2 and not workers() & old)
    request(200)
    wait_until(have_dropped_root)
finally:
    os.kill(master, signal.SIGQUIT)
    status = Path(f"/proc/{master}/status")
    wait_until(lambda: subprocess.run(["grep", "-qs", "^State:.[RSD]", status]).returncode)
assert "[alert]" not in Path("logs/error.log").read_text()
