"""Fails unless each rank's MPI calls and bytes are those in its file witness.RANK."""

import collections
import json
import subprocess

for rank in range(3):
    run = json.loads(subprocess.check_output(
        ["cygnet", "export", "--format=json", "--library", f"--rank={rank}"]))
    counted = {row["name"]: [row["calls"], row["bytes"]] for row in run["functions"]}
    seen = collections.defaultdict(lambda: [0, 0])
    for name, size in map(str.split, open(f"witness.{rank}")):
        seen[name][0] += 1
        seen[name][1] += int(size)
    assert len(seen) >= 7, seen
    assert "mpi_bytes_unknown" not in run["caveats"]
    assert counted["MPI_Init"] == counted["MPI_Finalize"] == [1, 0]
    for name, figures in seen.items():
        assert counted[name] == figures, (rank, name, counted[name], figures)
