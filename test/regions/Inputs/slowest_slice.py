"""slowest_slice.py NAME MS: reads a trace, and prints the span of the longest entry of NAME."""

import itertools
import json
import sys

entries = [event for event in json.load(sys.stdin)["traceEvents"] if event["cat"] == "entry"]
for first, second in itertools.combinations(sorted(entries, key=lambda event: event["ts"]), 2):
    assert first["tid"] != second["tid"] or first["ts"] + first["dur"] <= second["ts"]
longest = max(entries, key=lambda event: event["dur"])
assert longest["name"] == sys.argv[1] and longest["dur"] > 1000 * int(sys.argv[2]), longest
print(longest["args"]["span"])
