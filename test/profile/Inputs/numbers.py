"""Prints the numbers of the threads and paths in profiles of format 2."""

import io
import sys
from pathlib import Path

from sampled_profiles import TAGS


def number(stream):
    value = shift = 0
    while (byte := stream.read(1)[0]) > 127:
        value, shift = value | (byte & 127) << shift, shift + 7
    return value | byte << shift


for name in sys.argv[1:]:
    file, symbols = io.BytesIO(Path(name).read_bytes()[12:]), []
    print(f"{name}:", end="")
    while tag := number(file):
        fields = io.BytesIO(file.read(number(file)))
        if tag == TAGS.index("site"):
            symbols.append(fields.read([number(fields) for _ in range(4)][-1]).decode())
        elif tag == TAGS.index("thread"):
            print(f" thread {number(fields)}:", end="")
        elif tag == TAGS.index("path"):
            path, _, site = (number(fields) for _ in range(3))
            print(f" {symbols[site - 1]}={path}", end="")
    print()
