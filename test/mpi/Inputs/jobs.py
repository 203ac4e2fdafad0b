"""Writes jobs whose times are known exactly, each into a folder of its name.

A thread is a dictionary from each path to its milliseconds. Each rank waits in MPI_Barrier for as
long as the slowest is busy.
"""

import random
from pathlib import Path

from sampled_profiles import MPI_SPAN, MS, Profile, process

KINDS = {"MPI_Init": "mpi", "MPI_Barrier": "mpi_wait", "MPI_Finalize": "mpi_wait",
         "pthread_join": "library_wait", "poll": "library_wait", "region": "parallel",
         "barrier": "barrier_wait"}


def write_job(name, ranks, wait="MPI_Barrier", before=0, noise=0):
    Path(name).mkdir()
    longest = max(sum(threads[0].values()) for threads in ranks)
    for rank, (first, *others) in enumerate(ranks):
        error = round(random.gauss(0, noise))
        first = {**first, f"main;{wait}": longest - sum(first.values()) + 100 + error,
                 "main;MPI_Init": 500, "main;read": before, "main": 100 - error}
        profile = Profile()
        for number, thread in enumerate([first, *others]):
            length = sum(thread.values())
            profile.thread(wall=length, cpu=length, openmp=number if name == "hybrid" else -1)
            numbers = {(): 0}
            for path, ms in thread.items():
                frames = tuple(path.split(";"))
                for depth in range(1, len(frames) + 1):
                    if frames[:depth] not in numbers:
                        site = profile.site(frames[depth - 1],
                                            KINDS.get(frames[depth - 1], "function"))
                        numbers[frames[:depth]] = profile.path(numbers[frames[:depth - 1]], site)
                profile.samples(numbers[frames], event=ms)
        profile.add(MPI_SPAN, before * MS, 0)
        profile.write(f"{name}/{rank}.cygprof",
                      process(rank=rank, run=rank + 1, wall_ms=sum(first.values())))


random.seed(1)
write_job("mirror", [[{"main;pack_right": 1750, "main;compute": 500}],
                     [{"main;pack_left": 1750, "main;compute": 1500}]])
write_job("scattered", [[{f"main;{caller};solve": ms for caller in "abcd"}] for ms in (100, 400)])
write_job("helper", [[{"main;step;flux;spin": ms, "main;io;spin": 300}] for ms in (1400, 400)])
write_job("equal", [[{"main;compute": ms}] for ms in (2400, 2390, 2400, 400)])
write_job("worker", [[{"main;pthread_join": ms, "main;log": ms // 8}, {"worker;crunch": ms}]
                     for ms in (400, 2400)])
write_job("bystander", [[{"main;compute": 500}], [{"main;compute": 1500}, {"logger;poll": 9000}]])
write_job("hybrid", [[{"main;region;chemistry": 250, "main;region;barrier": ms - 250,
                       "main;log": log}, {"main;region;chemistry": ms}]
                     for ms, log in ((250, 100), (2750, 500))])
write_job("diffuse", [[{f"main;{name}": ms for name in "abcde"}] for ms in (100, 400)])
write_job("late", [[{"main;compute": ms}] for ms in (900, 2900)], wait="MPI_Finalize", before=700)
write_job("noisy", [[{"main;compute": 100}]] * 300, noise=9)
