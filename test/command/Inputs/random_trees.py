"""Compares the command with a model that keeps each stack as a tuple."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path

from profiles import MS, Profile, process


def cygnet(*arguments):
    return subprocess.check_output(["cygnet", *arguments], text=True)


def write_tree(choose, name, calls, times):
    profile = Profile()
    stacks = [()]
    for _ in range(choose.randrange(60)):
        parent, function = choose.randrange(len(stacks)), choose.choice("abcde")
        count, ms = choose.choice([0, 1, 1 << 40]), choose.randrange(3)
        profile.path(parent, function, count, ms)
        stacks.append(stacks[parent] + (function,))
        calls[stacks[-1]] += count
        times[stacks[-1]] += ms * MS
    profile.write(name, process(run=choose.randrange(9)))


def check_merge(choose):
    files = [f"{index}.cygprof" for index in range(choose.randint(1, 3))]
    calls, times = Counter(), Counter()
    for name in files:
        write_tree(choose, name, calls, times)

    for weight, model in [("calls", calls), ("time", times)]:
        lines = cygnet("export", "--format=folded", f"--weight={weight}", *files).splitlines()
        assert sorted(lines) == sorted(f"{';'.join(s)} {n}" for s, n in model.items() if n)

    data = json.loads(cygnet("export", "--format=json", *files))
    assert (data["calls"], data["total_ns"]) == (calls.total(), times.total())
    assert {f["name"] for f in data["functions"]} == {stack[-1] for stack in calls}
    report = cygnet("report", "--flat", "--columns=all", *files)
    rows = [line.split() for line in report.splitlines()]
    flat = {row[5]: int(row[0]) for row in rows if len(row) == 6 and row[0].isdigit()}
    for function in data["functions"]:
        name = function["name"]
        assert function["calls"] == flat[name] == sum(calls[s] for s in calls if s[-1] == name)
        assert function["self_ns"] == sum(times[s] for s in times if s[-1] == name)
        assert function["total_ns"] == sum(times[s] for s in times if name in s)
    stacks = {None: ()}
    for index, path in enumerate(data["paths"]):
        stack = stacks[path["parent"]] + (data["functions"][path["function"]]["name"],)
        stacks[index] = stack
        assert path["total_ns"] == sum(times[s] for s in times if s[:len(stack)] == stack)


def check_damage(choose):
    good = Path("0.cygprof").read_bytes()
    at = choose.randrange(len(good))
    for bad in good[:at], good[:at] + bytes([good[at] ^ choose.randint(1, 255)]) + good[at + 1:]:
        Path("bad").write_bytes(bad)
        result = subprocess.run(["cygnet", "report", "bad"], capture_output=True)
        assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (2, b"", 1)


for seed in range(40):
    print("seed", seed)
    check_merge(random.Random(seed))
    check_damage(random.Random(seed))
