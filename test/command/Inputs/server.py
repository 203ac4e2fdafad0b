"""Writes server.cygprof: ten seconds, with costly functions that must or need not stay."""

from profiles import ROOT, Profile

M = 1_000_000
p = Profile()
main = p.path(0, "main")
for index in range(4):
    p.path(main, f"hot{index}", 100, 1500)
p.path(main, "hot_and_frequent", 30 * M, 2000)
p.path(main, "warm", 100 * M, 1400)
p.path(main, "tiny", 400 * M, 300)
p.path(main, "_ZN4mesh3getEi", 200 * M, 200)
p.path(main, "_ZN4mesh3getEd", 10, 100)
p.path(main, "_ZN4GridixEi", 150 * M, 0)
p.path(main, "rare", 3, 0)
p.path(0, p.site("handle", flags=ROOT), 20 * M)
p.lock(p.path(p.path(main, "outer", 20 * M), "locker", 20 * M), p.site(kind="lock"), 5)
p.path(p.path(main, "launcher", 20 * M), p.site("launcher", "target"), 5)
p.path(0, p.site(kind="idle"), 0, 90_000)
p.write("server.cygprof")
