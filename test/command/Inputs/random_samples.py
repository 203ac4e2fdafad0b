"""Checks properties of time placement and of root scaling on random profiles of format 2."""

import json
import random
import subprocess

from profiles import MS
from sampled_profiles import FIRST_ENTRY, ROOT, SAMPLE_KINDS, UNCOLLECTED, Profile


def export(*options):
    return json.loads(subprocess.check_output(
        ["cygnet", "export", "--format=json", *options, "run.cygprof"]))


def add_thread(choose, profile, roots):
    # Only a sample can show that time is beneath a root, and a tick needs some CPU time.
    cpu = choose.choice([3, 900] if roots else [0, 3, 900])
    wall = cpu + choose.choice([0, 50, 5000])
    profile.thread(choose.choice(["io-1", "io-2", "log"]), wall=wall, cpu=cpu,
                   ready=choose.randint(0, wall - cpu), event=choose.randint(0, cpu))
    kinds = choose.sample(SAMPLE_KINDS, choose.randint(1 if roots else 0, 5))

    def samples():
        return {kind: choose.randint(1, 40) for kind in kinds if choose.random() < 0.7}

    if roots:
        tops = [profile.path(0, profile.site("root", flags=ROOT | flag), calls,
                             **{kind: 1 for kind in ["tick", *kinds]})
                for flag, calls in [(0, choose.randrange(3)), (FIRST_ENTRY, 1), (UNCOLLECTED, 0)]]
        profile.add("root", tops[0], 300)
        paths = tops[:2]
    else:
        paths = [profile.path(0, "start")]
    for _ in range(choose.randrange(20)):
        paths.append(profile.path(choose.choice(paths), choose.choice("abcde"), **samples()))
    return cpu * MS, wall * MS


for seed in range(60):
    print("seed", seed)
    choose, profile, roots = random.Random(seed), Profile(), seed % 3 == 0
    times = [add_thread(choose, profile, roots) for _ in range(choose.randint(1, 4))]
    profile.write("run.cygprof")
    run = export()
    cpu, wall = map(sum, zip(*times))

    # Whatever the samples, the paths have the kernel's time: no more and no less.
    assert abs(run["total_cpu_ns"] - cpu) < 1000, (run["total_cpu_ns"], cpu)
    assert abs(run["total_ns"] - wall) < 1000, (run["total_ns"], wall)
    for path in run["paths"]:
        assert path["self_cpu_ns"] + path["self_ready_ns"] <= path["self_ns"] + 10, path
    for function in run["functions"]:
        assert function["self_ns"] <= function["total_ns"] <= run["total_ns"] + 1000, function
    if roots:
        assert run["roots"][0]["entries"] == 300 * len(times)
    else:
        parts = [export(f"--thread={name}") for name in {row["name"] for row in run["threads"]}]
        assert sum(part["calls"] for part in parts) == run["calls"]
        for part in parts:
            for key, kernels in ("total_ns", "wall_ns"), ("total_cpu_ns", "cpu_ns"):
                assert abs(part[key] - sum(row[kernels] for row in part["threads"])) < 1000, key
