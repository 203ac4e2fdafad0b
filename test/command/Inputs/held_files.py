"""Writes random held files from the stored profiles of format 2, and checks what is read."""

import json
import random
import struct
import subprocess
from pathlib import Path

PROFILES = [path.read_bytes()
            for path in sorted(Path(__file__).parent.glob("format-2/*/run.profile"))]


def export(content):
    Path("run.cygprof").write_bytes(content)
    return subprocess.run(["cygnet", "export", "--format=json", "run.cygprof"],
                          capture_output=True, text=True)


def starts(content):
    return sorted(row["start_unix_ns"] for row in json.loads(export(content).stdout)["processes"])


def region(writer, serial, profile, stated_size):
    size = (32 + len(profile) + 255) // 256 * 256
    return (struct.pack("<4Q", size, writer, serial, stated_size) + profile).ljust(size, b"\0")


def held(regions, refusals=0):
    body = b"".join(regions)
    header = b"\x89CYHELD\n" + struct.pack("<6Q", 1, 1, 1, 256 + len(body), 2, refusals)
    return header.ljust(256, b"\0") + body + bytes(10000)


choose = random.Random(15)
for _ in range(40):
    first, second, earlier, later = choose.sample(PROFILES, 4)
    torn = later[:50] + earlier[50:]
    regions = [region(1, 8, first, len(first)), region(2, 1, second, len(second)),
               region(1, 7, earlier, len(earlier)), region(1, 9, torn, len(torn)),
               region(2, 2, later, 0), bytes(512)]
    choose.shuffle(regions)
    content = held(regions)
    assert starts(content) == sorted(starts(first) + starts(second))

    damaged = bytearray(content)
    for _ in range(3):
        damaged[choose.randrange(len(content) // 256) * 256 + choose.randrange(64)] ^= 0xff
    assert export(damaged).returncode in (0, 2)
    assert "truncated" in export(content[:choose.randrange(56, len(content) - 10000)]).stderr

assert "held_file_full" in json.loads(export(held(regions, refusals=1)).stdout)["caveats"]
assert "held_file_full" not in json.loads(export(held(regions)).stdout)["caveats"]
