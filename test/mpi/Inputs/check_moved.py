"""Fails unless the latest run of moved.c has the bytes that it moved."""

import json
import subprocess


def cygnet(*words):
    return subprocess.check_output(["cygnet", *words], text=True)


small = sum(1 + index % 7 for index in range(357))
expected = [
    {"MPI_Send": (small + 23, 0), "MPI_Startall": (65, 0), "MPI_Bcast": (20, 0),
     "MPI_Reduce": (6, 0), "MPI_Allgather": (7, 14), "MPI_Neighbor_alltoall": (9, 9)},
    {"MPI_Irecv": (0, small), "MPI_Wait": (0, 11), "MPI_Mrecv": (0, 12), "MPI_Startall": (0, 65),
     "MPI_Bcast": (0, 20), "MPI_Reduce": (6, 6), "MPI_Allgather": (7, 14),
     "MPI_Neighbor_alltoall": (9, 9)}]
files = {"MPI_File_write_at": (30, 0), "MPI_File_read_at": (0, 30), "MPI_File_iread_at": (0, 17)}
for rank, figures in enumerate(expected):
    run = json.loads(cygnet("export", "--format=json", "--library", f"--rank={rank}"))
    moved = {row["name"]: (row["bytes_sent"], row["bytes_received"]) for row in run["functions"]
             if row["bytes_sent"] or row["bytes_received"]}
    assert moved == figures | files, (rank, moved)

mpi = json.loads(cygnet("export", "--format=json", "--library"))["mpi"]
assert mpi["messages"] == [{"from": 0, "to": 1, "count": 364, "bytes": small + 88}], mpi
assert [(row["least"], row["most"], row["count"]) for row in mpi["message_sizes"]] == [
    (1, 1, 51), (2, 3, 102), (4, 7, 204), (8, 15, 7)], mpi
[row] = [line.split() for line in cygnet("report", "--library").splitlines()
         if line.endswith("MPI_Irecv")]
assert row[-2] == str(small), row
