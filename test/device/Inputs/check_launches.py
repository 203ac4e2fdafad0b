"""check_launches.py cuda|hip: runs ./app and ./plain, two builds of launches.cu, on a stand-in."""

import json
import os
import subprocess
import sys

API = sys.argv[1]
FILL, SUM = "fill", "ns2::sum<int>"


def run(program, cases, settings):
    done = subprocess.run([program, *cases.split()], stdout=subprocess.PIPE, text=True, timeout=20,
                          env={**os.environ, "CYGNET_PROFILE_FILE": "run.cygprof", **settings})
    return done.returncode, done.stdout


def export(*options):
    return json.loads(subprocess.check_output(
        ["cygnet", "export", "--format=json", *options, "run.cygprof"]))


def profile(cases, **settings):
    """Runs a case, which must look to the program and to the device as it does without Cygnet."""
    print("case", cases, settings, flush=True)
    seen, expected = run("./app", cases, settings), run("./plain", cases, settings)
    assert seen == expected, (seen, expected)
    return export("--library")


def kernel(figures, name):
    [row] = [row for row in figures["targets"] if row["name"].startswith(f"{name} [kernel at ")]
    print(row)
    return row


def counts(figures):
    return {(row["device"], row["name"]): row["calls"] for row in figures["device_functions"]}


def device_caveats(figures):
    return [code for code in figures["caveats"] if "device" in code or "kernel" in code]


figures = profile("pipeline")
fill, total = kernel(figures, FILL), kernel(figures, SUM)
assert counts(figures) == {(f"{API}:0", FILL): 192, (f"{API}:0", SUM): 8}, counts(figures)
assert (fill["launches"], fill["bytes_to"], fill["bytes_from"]) == (2, 1024, 0)
assert (total["launches"], total["bytes_to"], total["bytes_from"]) == (1, 0, 4)
assert 79e6 < fill["device_ns"] < 140e6 and fill["waited_ns"] == 0
assert 199e6 < total["device_ns"] < 260e6 and 120e6 < total["waited_ns"] <= total["device_ns"]
assert [row["bytes"] for row in figures["functions"] if row["name"] == f"{API}Memcpy"] == [1028]
assert not device_caveats(figures) and not export()["targets"]
paths = subprocess.check_output(["cygnet", "export", "--format=folded", "--weight=calls",
                                 "--library", "run.cygprof"], text=True)
assert f"main;pipeline;prepare;{fill['name']};{API}LaunchKernel 2\n" in paths, paths

figures = profile("streams")
assert kernel(figures, FILL)["timed_launches"] == counts(figures)[f"{API}:0", FILL] == 2000
assert kernel(figures, SUM)["device_ns"] > 299e6 and not device_caveats(figures)

figures = profile("errors")
assert kernel(figures, FILL)["launches"] == kernel(figures, FILL)["timed_launches"] == 3

# An error that the program has not fetched stays, and costs no figure.
figures = profile("fail pipeline streams tell")
assert kernel(figures, SUM)["waited_ns"] > 120e6 and not device_caveats(figures)
profile("fail capture")

assert kernel(profile("launch reset", SLOW_LOAD="1"), FILL)["device_ns"] < 100e6

figures = profile("capture")
assert len(figures["targets"]) == 1 and counts(figures) == {(f"{API}:0", SUM): 1}

# A launch keeps its time and its count whatever becomes of its stream, also if it is still running
# at exit.
for cases in ("capture-after-launch", "destroyed-stream", "destroyed-stream wait", "ended-thread",
              "ended-thread wait", "legacy", "legacy-per-thread"):
    figures = profile(cases)
    fill = kernel(figures, FILL)
    assert fill["launches"] == fill["timed_launches"] == counts(figures)[f"{API}:0", FILL] == 1
    assert 39e6 < fill["device_ns"] < 200e6 and not device_caveats(figures)
assert counts(profile("destroyed-stream", CYGNET_TIME="off")) == {(f"{API}:0", FILL): 1}

# The counters are read during a capture that Cygnet cannot know of, on either device.
assert counts(profile("launch leave-capturing")) == {(f"{API}:0", FILL): 96}
assert counts(profile("second-gpu leave-capturing")) == {(f"{API}:1", FILL): 96}

assert counts(profile("second-gpu")) == {(f"{API}:1", FILL): 96}
assert counts(profile("launch second-gpu")) == {(f"{API}:0", FILL): 96, (f"{API}:1", FILL): 96}
assert counts(profile("launch reset launch")) == {(f"{API}:0", FILL): 192}
assert counts(profile("launch reset reset launch reset launch")) == {(f"{API}:0", FILL): 288}
assert counts(profile("launch reset")) == {(f"{API}:0", FILL): 96}
assert counts(profile("launch", CYGNET_TIME="off")) == {(f"{API}:0", FILL): 96}
assert not counts(profile(""))
if API == "cuda":
    assert "device_counts_lost" in profile("launch unseen-reset launch")["caveats"]
else:
    figures = profile("destroyed-stream launch unseen-reset launch")
    assert counts(figures) == {(f"{API}:0", FILL): 193} and not device_caveats(figures)

    # A version that has no events without a flush still gives times, and no error.
    _, told = run("./app", "launch tell", {"OLD_HIP": "1"})
    assert "error 0" in told and kernel(export("--library"), FILL)["timed_launches"] == 1, told

figures = profile("launch", IN_DESTRUCTOR="1")
assert counts(figures) == {(f"{API}:0", FILL): 192} and not device_caveats(figures)

assert device_caveats(profile("stuck")) == ["untimed_kernels", "device_counts_lost"]

# The run takes over 2 s, and so has ten saves or more, and 400 synchronisations.
_, told = run("./app", "fail killed", {"CYGNET_SAVE_EVERY": "0.2", "TELL_READS": "1"})
figures = export("--library")
seconds = figures["processes"][0]["wall_ns"] / 1e9
assert counts(figures)[f"{API}:0", FILL] > 280, counts(figures)
assert told.count("read") <= seconds / 0.2 + 6, told.count("read")
assert "device_counts_pending" in figures["caveats"]

# A device that is never idle is read too, and no read waits for its long kernel.
_, told = run("./app", "never-idle kill", {"CYGNET_SAVE_EVERY": "0.1"})
assert 150 < counts(export("--library"))[f"{API}:0", FILL] <= 307
assert "blocked in a copy" not in told, told
run("./app", "never-idle wait", {"CYGNET_SAVE_EVERY": "0.1"})
assert counts(export("--library")) == {(f"{API}:0", FILL): 307}
