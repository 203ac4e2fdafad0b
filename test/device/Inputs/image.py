"""Prints the bytes of code in the device image that a program embeds, and saves it."""

import re
import subprocess
import sys

program = open(sys.argv[1], "rb").read()
image = program[program.index(b"\x7fELF", program.index(b"\x10\xff\x10\xad")):]
open(sys.argv[1] + ".image", "wb").write(image)
sections = subprocess.check_output(["llvm-readelf", "-SW", sys.argv[1] + ".image"], text=True)
sizes = re.findall(r"\] \.text\S*\s+PROGBITS\s+\w+ \w+ (\w+)", sections)
assert sizes, sections
print(sum(int(size, 16) for size in sizes))
