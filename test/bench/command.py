"""The cygnet command: its merging and its page."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import Command, run
from session import Session
from toolchain import TEST_INPUTS, need_program

# Replaces the loaded and laid-out page by the milliseconds since it was asked for.
STOPWATCH = """<script>addEventListener("load", () => {
  document.body.getBoundingClientRect();
  document.documentElement.textContent = `opened in ${performance.now()} ms`;
});</script>"""


@contextmanager
def random_profiles(ranks: int, paths: int, peers: int = 0) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, TEST_INPUTS / "sampled_profiles.py", folder, ranks, paths, peers)
        yield Path(folder)


def merge(session: Session) -> None:
    """cygnet report on 1,000 profiles of 10,000 paths"""
    with random_profiles(session.size(1000), 10_000) as folder:
        runs = session.compare({"merge": Command([session.tools.cygnet, "report", folder])})
    session.figure("time", runs["merge"].seconds, "s", 10)
    session.figure("memory", runs["merge"].megabytes, "MB", 1024)


def many_ranks(session: Session) -> None:
    """cygnet report on 10,000 ranks of 1,000 paths, against 1,000 ranks"""
    with random_profiles(session.size(1000), 1000) as few, \
            random_profiles(session.size(10_000), 1000) as many:
        runs = session.compare({"few": Command([session.tools.cygnet, "report", few]),
                                "many": Command([session.tools.cygnet, "report", many])})
    session.figure("time", runs["many"].seconds, "s")
    session.figure("against 1,000 ranks", runs["many"].seconds / runs["few"].seconds, "x", 12)
    session.figure("memory", runs["many"].megabytes, "MB", 200)


def open_page(session: Session, folder: Path) -> None:
    browser = [need_program("chromium"), "--headless", "--disable-gpu", "--no-first-run",
               "--disable-background-networking", "--disable-component-update", "--disable-sync",
               "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=user", "--dump-dom"]
    if os.geteuid() == 0:
        browser.append("--no-sandbox")
    file = folder / "page.html"
    session.figure("the page's size", file.stat().st_size / 2**20, "MB")
    file.write_text(file.read_text() + STOPWATCH)
    runs = session.compare({"open": Command([*browser, file.as_uri()])})
    times = re.findall(r"opened in ([\d.]+) ms", "".join(runs["open"].outputs))
    session.figure("time to open", min(map(float, times)) / 1000, "s", 2)


def page(session: Session) -> None:
    """the HTML page for 100,000 paths, in headless Chromium"""
    with random_profiles(1, session.size(100_000)) as folder:
        run(session.tools.cygnet, "report", f"--html={folder}/page.html", folder)
        open_page(session, folder)


def messages(session: Session) -> None:
    """report --messages and the page, for 10,000 ranks of 1,000 paths with 26 peers each"""
    with random_profiles(session.size(10_000), 1000, peers=26) as folder:
        runs = session.compare({
            name: Command([session.tools.cygnet, "report", option, folder])
            for name, option in [("report", "--messages"), ("page", f"--html={folder}/page.html")]})
        for name, figures in runs.items():
            session.figure(f"{name}: time", figures.seconds, "s", 15)
            session.figure(f"{name}: memory", figures.megabytes, "MB", 400)
        open_page(session, folder)
