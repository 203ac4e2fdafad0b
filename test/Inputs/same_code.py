"""Fails unless two objects have the same machine code and relocations."""

import difflib
import subprocess
import sys

first, second = (
    subprocess.check_output(["llvm-objdump", "-dr", path], text=True).splitlines()[2:]
    for path in sys.argv[1:])
assert len(first) > 5, "no code to compare"
if first != second:
    sys.exit("\n".join(difflib.unified_diff(first, second, lineterm="")))
