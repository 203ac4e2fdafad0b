"""compare_with_witness.py RANKS: each rank's calls, bytes and messages are those in witness.RANK.

All bytes that were sent from one rank to another must also have arrived.
"""

import collections
import json
import subprocess
import sys


def export(*options):
    return json.loads(subprocess.check_output(
        ["cygnet", "export", "--format=json", "--library", *options]))


for rank in range(int(sys.argv[1])):
    run = export(f"--rank={rank}")
    counted = {row["name"]: [row["calls"], row["bytes"]] for row in run["functions"]}
    pairs = {f"MPI_{row['to']}": [row["count"], row["bytes"]] for row in run["mpi"]["messages"]}
    seen = collections.defaultdict(lambda: [0, 0])
    for name, size in map(str.split, open(f"witness.{rank}")):
        seen[name][0] += 1
        seen[name][1] += int(size)
    assert len(seen) >= 7, seen
    assert not [code for code in run["caveats"] if code.startswith("mpi")], run["caveats"]
    assert counted["MPI_Finalize"] == [1, 0]
    assert pairs == {name: seen[name] for name in seen if name[4].isdigit()}, (rank, pairs, seen)
    for name in seen.keys() - pairs.keys():
        assert counted[name] == seen[name], (rank, name, counted[name], seen[name])

run = export()
arrived = sum(row["bytes_received"] for row in run["functions"] if "recv" in row["name"].lower()
              or row["name"].startswith("MPI_Start"))
assert arrived == sum(row["bytes"] for row in run["mpi"]["messages"]) > 0, arrived
