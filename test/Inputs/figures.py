"""figures.py [OPTION...] PROFILE CLAIM...: fails unless each claim holds of the JSON export.

A claim is a Python expression. It may use the export's keys by name, and the functions below.
Their times are in milliseconds.
"""

import json
import subprocess
import sys

options = [word for word in sys.argv[1:] if word.startswith("--")]
profile, *claims = [word for word in sys.argv[1:] if word not in options]
run = json.loads(subprocess.check_output(["cygnet", "export", "--format=json", *options, profile]))


def figure(key):
    def of(name):
        rows = [row for row in run["functions"] if row["name"] == name and row["on_host"]]
        assert rows, f"the profile has no {name}"
        return sum(row[key] for row in rows) / (1e6 if key.endswith("_ns") else 1)
    return of


def thread(name):
    [row] = [row for row in run["threads"] if row["name"] == name]
    return {key.removesuffix("_ns"): value / 1e6 if key.endswith("_ns") else value
            for key, value in row.items()}


def function(name):
    [row] = [row for row in run["functions"] if row["name"] == name]
    return row


def stack(index):
    row = run["paths"][index]
    name = run["functions"][row["function"]]["name"]
    return name if row["parent"] is None else f"{stack(row['parent'])};{name}"


def path(names):
    [row] = [row for index, row in enumerate(run["paths"]) if stack(index) == names]
    return row


def lock(name):
    [row] = [row for row in run["locks"] if row["name"] == name]
    return row


def region(name):
    [row] = [row for row in run["regions"] if row["name"] == name]
    return row


def use(names):
    """How the path with these names used the lock that it ends in."""
    [row] = [row for row in lock(names.split(";")[-1])["paths"] if stack(row["path"]) == names]
    return row


def near(value, expected, tolerance):
    print(f"  {value} against {expected}")
    return abs(value - expected) <= tolerance * expected


def beneath(name, key):
    """The sum of a figure over the paths that have this function."""
    return sum(row[key] for index, row in enumerate(run["paths"])
               if name in stack(index).split(";"))


names = {**run, "beneath": beneath, "thread": thread, "near": near,
         "count": figure("calls"),
         "wall": figure("self_ns"), "total": figure("total_ns"), "cpu": figure("self_cpu_ns"),
         "total_cpu": figure("total_cpu_ns"), "ready": figure("self_ready_ns"),
         "error": figure("cpu_error_ns"),
         "cpu_samples": figure("self_cpu_samples"), "bytes": figure("bytes"),
         "sent": figure("bytes_sent"), "received": figure("bytes_received"),
         "work": figure("self_work"), "work_beneath": figure("total_work"),
         "blame": figure("idle_blame_ns"), "function": function, "path": path, "lock": lock,
         "use": use, "region": region}
names["off_cpu"] = lambda name: names["wall"](name) - names["cpu"](name)
assert claims
for claim in claims:
    print(claim)
    if not eval(claim, names):
        subprocess.run(["cygnet", "report", "--flat", "--threads", *options, profile])
        sys.exit(f"does not hold: {claim}")
