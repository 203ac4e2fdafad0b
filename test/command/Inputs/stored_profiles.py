"""stored_profiles.py FOLDER: each subfolder's profiles export as its stored exports say.

The JSON may have gained keys. Everything else must be the same to the byte.
"""

import json
import subprocess
import sys
from pathlib import Path


def assert_contains(new, old, place):
    if isinstance(old, dict):
        for key in old:
            assert_contains(new[key], old[key], f"{place}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), (place, new, old)
        for index, (new_item, old_item) in enumerate(zip(new, old)):
            assert_contains(new_item, old_item, f"{place}[{index}]")
    else:
        assert new == old and type(new) is type(old), (place, new, old)


def check(sample):
    def run(*arguments):
        profiles = sorted(path.name for path in sample.glob("*.profile"))
        return subprocess.check_output(["cygnet", *arguments, *profiles], cwd=sample)

    assert_contains(json.loads(run("export", "--format=json")),
                    json.loads((sample / "export.json").read_text()), sample.name)
    for stored, options in [("time.folded", ["--format=folded"]),
                            ("calls.folded", ["--format=folded", "--weight=calls"]),
                            ("export.pb", ["--format=pprof"])]:
        assert run("export", *options) == (sample / stored).read_bytes(), sample / stored
    assert b"calls on" in run("report", "--flat", "--tree", "--roots", "--locks", "--device")


samples = sorted(Path(sys.argv[1]).iterdir())
for folder in samples:
    check(folder)
print(len(samples), "samples are unchanged")
