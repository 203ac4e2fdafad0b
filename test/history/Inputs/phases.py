"""phases.py FILE [RANK START_MS]: writes the profile that phases.cpp would have at best."""

import sys

from sampled_profiles import Profile, process

run = Profile()


def phase(parent, name, kind, start_ms, end_ms):
    path = run.path(parent, name, **{kind: end_ms - start_ms})
    for moment_ms in range(start_ms, end_ms, 10):
        run.moment(path, kind, moment_ms, 10)


run.thread(wall=1800, cpu=1200)
main = run.path(0, "main")
phase(run.path(main, "parse"), "find", "event", 0, 600)
phase(main, "rest", "blocked", 600, 1200)
phase(run.path(main, "solve"), "relax", "event", 1200, 1800)
run.thread("compactor", wall=500, cpu=500)
phase(0, "compact", "event", 600, 1100)
rank, start_ms = map(int, sys.argv[2:] or [-1, 0])
run.write(sys.argv[1], process(rank=rank, run=rank + 2, start_ms=start_ms, wall_ms=1800, threads=2))
