"""Checks that each source of a build compiles by itself, with its assertions on.

A unity build hides a missing include, because an earlier source has often included the same
header. BUILD must therefore be configured for Clang, with CYGNET_UNITY_BUILD=OFF. No code is
generated. The profiler's runtime also goes through Clang's thread-safety analysis.
"""

import argparse
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

THREAD_SAFE_FOLDERS = ["runtime/host", "runtime/openmp"]


class CompileCommand(TypedDict):
    """An entry of compile_commands.json."""

    directory: str
    command: str
    file: str


def check_source(entry: CompileCommand, root: Path) -> str:
    """Returns what is wrong with one source, or an empty string."""
    source = Path(entry["file"]).resolve()
    if source.parent.name == "Unity":
        target = source.parent.parent.stem
        return f"error: the target {target} is a unity build, although CYGNET_UNITY_BUILD is off\n"
    words = [word for word in shlex.split(entry["command"]) if word != "-c"]
    command = [*words, "-fsyntax-only", "-Werror", "-UNDEBUG"]
    if any(source.is_relative_to(root / folder) for folder in THREAD_SAFE_FOLDERS):
        command.append("-Wthread-safety")
    compiler = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    if compiler.returncode == 0:
        return ""
    return f"{compiler.stderr}error: {source} does not compile by itself\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, metavar="ROOT", help="the top of the sources")
    parser.add_argument("build", type=Path, metavar="BUILD", help="the build folder")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    root = arguments.root.resolve()
    entries: list[CompileCommand] = json.loads(
        (arguments.build / "compile_commands.json").read_text())
    # A source may be in several targets.
    by_source = {entry["file"]: entry for entry in reversed(entries)}
    with ThreadPoolExecutor(arguments.jobs) as pool:
        messages = list(pool.map(lambda entry: check_source(entry, root), by_source.values()))
    print(*messages, sep="", end="")
    return 1 if any(messages) else 0


if __name__ == "__main__":
    sys.exit(main())
