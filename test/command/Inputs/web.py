"""Writes web.cygprof, of format 2: a server with a busy thread and a sleeping pool."""

from sampled_profiles import Profile, process

p = Profile()
p.thread("web", wall=2000, cpu=1000, event=900, ready=40)
main = p.path(0, "main")
p.path(main, "solve", 10, event=600, ready=40)
flush = p.path(main, "flush", 5, event=300, running=100, blocked=720)
lock = p.path(flush, p.site("flush", "lock", file="web.c", line=7), 5, blocked=240)
p.add("lock", lock, 5, 0, 0)
p.samples(lock, held=True, event=30, blocked=60)
for index in range(6):
    p.thread(f"pool-{index}", wall=2000, cpu=0)
    p.path(p.path(0, "worker"), "epoll", 3, blocked=50)
p.write("web.cygprof", process(threads=7, wall_ms=2000, cpu_ms=1000))
