"""Runs a profiled command until the kernel says that nothing else took its core.

Only the output and the profile of that run are kept. So a test can have a fixed bound, and yet
does not fail because of the machine's other work.
"""

import json
import os
import subprocess
import sys

os.environ["CYGNET_PROFILE_FILE"] = "run.cygprof"
for _ in range(30):
    output = subprocess.check_output(sys.argv[1:], text=True)
    threads = json.loads(subprocess.check_output(
        ["cygnet", "export", "--format=json", "run.cygprof"]))["threads"]
    if all(thread["ready_ns"] < 0.05 * thread["wall_ns"] for thread in threads):
        print(output, end="")
        sys.exit(0)
sys.exit("the machine was too busy in each of 30 runs")
