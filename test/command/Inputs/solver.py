"""Writes solver.cygprof, which has every kind of record and site."""

from profiles import Profile, process

p = Profile()


def at(kind, line, **more):
    return p.site("solve", kind, file="src/solve.c", line=line, **more)


lock = at("lock", 12)
main = p.path(0, "main", 1, 50)
solve = p.path(main, "solve", 10, 100)
region = p.path(solve, at("parallel", 40), 10, 200)
relax = p.path(region, "_ZN4mesh5relaxEi", 1234567, 300)
p.lock(relax, lock, 30, 2, 5, waited_ms=40, held_ms=7)
p.path(region, p.site(kind="barrier_wait"), 10, 60)
p.lock(region, at("critical", 44, detail="sum"), 20, waited_ms=3, held_ms=1)
p.lock(region, at("ordered", 48), 4)
task = p.path(region, at("task", 50), 6, 5)
p.path(task, p.site(kind="task_wait"), 6, 2)
log = p.path(main, "log", 3, 1)
p.lock(log, lock, 3, held_ms=2)
p.lock(log, p.site(kind="nest_lock", detail="libio.so+0x1234"), 0, 1, 9)
target = p.path(solve, at("target", 60), 4, 80)
p.add("transfer", target, 4096, 512)
p.path(target, at("teams", 60), 4, 0)
p.add("transfer", p.path(solve, at("target_data", 58), 1, 9), 1000000, 0)

# A worker thread's copy of the path has no calls of its own.
copy = p.path(p.path(p.path(0, "main", 0), "solve", 0), at("parallel", 40), 0, 0)
p.path(copy, "_ZN4mesh5relaxEi", 1000000, 100)
p.path(0, p.site(kind="idle"), 0, 50)

for device, calls in [("openmp:0", 4000), ("openmp:0", 96), ("cuda:1", 64)]:
    p.add("device_count", p.site("_Z4fluxd"), calls, device)
p.add("note", "Another OpenMP tool was left out.")
p.write("solver.cygprof", process(threads=2, wall_ms=500, program="solver"))
