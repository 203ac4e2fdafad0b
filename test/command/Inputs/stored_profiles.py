"""stored_profiles.py FOLDER: each subfolder's profiles export as its stored exports say.

The JSON may have gained keys, and pprof's samples may be split by thread and line. Everything else
must be the same to the byte.
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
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


def take_number(data):
    number = 0
    for shift, byte in enumerate(data):
        number |= (byte & 127) << 7 * shift
        if byte < 128:
            return number
    return None


def packed_numbers(data):
    data = iter(data)
    return list(iter(lambda: take_number(data), None))


def protobuf_fields(message):
    fields, data = defaultdict(list), iter(message)
    while key := take_number(data):
        value = take_number(data)
        fields[key >> 3].append(bytes(next(data) for _ in range(value)) if key & 7 else value)
    return fields


def pprof_stacks(message):
    """The sum of each type of sample, by the names and files of its stack."""
    profile = protobuf_fields(message)
    types, samples, locations, functions = (
        [protobuf_fields(item) for item in profile[field]] for field in (1, 2, 4, 5))
    text = profile[6]
    names = {row[1][0]: (text[row[2][0]], text[row[4][0]]) for row in functions}
    places = {row[1][0]: names[protobuf_fields(row[4][0])[1][0]] for row in locations}
    sums = Counter()
    for sample in samples:
        stack = tuple(places[location] for location in packed_numbers(sample[1][0]))
        for kind, value in zip(types, packed_numbers(sample[2][0]), strict=True):
            sums[text[kind[1][0]], stack] += value
    return +sums


def check(sample):
    def run(*arguments):
        profiles = sorted(path.name for path in sample.glob("*.profile"))
        return subprocess.check_output(["cygnet", *arguments, *profiles], cwd=sample)

    assert_contains(json.loads(run("export", "--format=json")),
                    json.loads((sample / "export.json").read_text()), sample.name)
    for stored, options in [("time.folded", ["--format=folded"]),
                            ("calls.folded", ["--format=folded", "--weight=calls"])]:
        assert run("export", *options) == (sample / stored).read_bytes(), sample / stored
    new, old = map(pprof_stacks, [run("export", "--format=pprof"),
                                  (sample / "export.pb").read_bytes()])
    assert new == old, (sample.name, new - old, old - new)
    assert b"calls on" in run("report", "--flat", "--tree", "--roots", "--locks", "--device")


samples = sorted(Path(sys.argv[1]).iterdir())
for folder in samples:
    check(folder)
print(len(samples), "samples are unchanged")
