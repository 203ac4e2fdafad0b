"""Writes a thread that has a core for half of each moment, and that only a late look sees ready."""

from profiles import MS
from sampled_profiles import SAMPLE_KINDS, Profile

MOMENT_TAG = 14
run = Profile()
run.thread(wall=1000, cpu=500, ready=500)
path = run.path(0, "main", event=500, ready=500)
for start_ms in range(0, 1000, 100):
    run.add(MOMENT_TAG, 1, path, SAMPLE_KINDS.index("event"), 50, 50 * MS, start_ms * 1000, 100_000)
run.add(MOMENT_TAG, 1, path, SAMPLE_KINDS.index("ready"), 1, 500 * MS, 500_000, 500_000)
run.write("uneven.cygprof")
