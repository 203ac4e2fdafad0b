"""Compares a profile's calls per function with those that another tool counted.

    witness.py PROFILE pgo FILE.proftext | witness.py PROFILE hooks PROGRAM
"""

import collections
import json
import re
import subprocess
import sys


def from_pgo(path):
    counts = collections.Counter()
    for name, calls in re.findall(r"^(\S+)\n# Func Hash:\n.*\n.*\n.*\n.*\n(\d+)",
                                  open(path).read(), re.M):
        counts[re.split("[:;]", name)[-1]] += int(calls)
    return counts


def from_hooks(program):
    table = [line.split() for line in subprocess.check_output(
        ["llvm-nm", "--defined-only", program], text=True).splitlines()]
    start = next(int(row[0], 16) for row in table if row[2] == "__executable_start")
    names = {int(row[0], 16) - start: row[2] for row in table}
    events = subprocess.check_output([program], text=True).splitlines()
    return collections.Counter(names[int(line.split()[3])] for line in events if line[2] == ">")


def by_source_name(counts):
    """Constructor and destructor variants are one function."""
    names = subprocess.check_output(["llvm-cxxfilt"], input="\n".join(counts), text=True)
    merged = collections.Counter()
    for name, calls in zip(names.splitlines(), counts.values()):
        merged[name] += calls
    return +merged


def main():
    profile, kind, source = sys.argv[1:]
    exported = json.loads(subprocess.check_output(["cygnet", "export", "--format=json", profile]))
    ours = collections.Counter()
    for function in exported["functions"]:
        ours[function["symbol"]] += function["calls"]
    ours = by_source_name(ours)
    theirs = by_source_name((from_pgo if kind == "pgo" else from_hooks)(source))
    for name, calls in ours.items():
        assert theirs[name] == calls, (name, calls, theirs[name])
    print(len(ours), "functions agree; only in the witness:", len(theirs.keys() - ours.keys()))
    for name in sorted(theirs.keys() - ours.keys()):
        print("missing:", name)


main()
