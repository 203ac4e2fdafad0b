"""Runs a program that includes trace.h and prints its hooks, a line per thread.

`main(f g(h))` means that main called f, then g, which called h. An exit that
does not match its enter, a frame left open, and a run with no event at all are
errors.
"""

import re
import subprocess
import sys


def symbols(program):
    """Maps offsets from the start of the program to names without parameters."""
    listing = subprocess.check_output(["llvm-nm", "-C", "--defined-only", program], text=True)
    names, start = {}, 0
    for line in listing.splitlines():
        address, _, name = line.split(" ", 2)
        # Red Hat's libraries mark the starts of sections, where a function may be too.
        if name.startswith(".annobin"):
            continue
        if name == "__executable_start":
            start = int(address, 16)
        name = name.replace("operator()", "operator").replace(" (.", ".")
        names.setdefault(int(address, 16), re.sub(r"\([^()]*\)( const)?|\)", "", name))
    return {address - start: name for address, name in names.items()}


def main():
    output = subprocess.check_output(sys.argv[1:], text=True)
    names = symbols(sys.argv[1])
    stacks, lines = {}, {}
    for line in output.splitlines():
        if not line.startswith("@ "):
            print(line)
            continue
        _, kind, thread, offset = line.split()
        stack = stacks.setdefault(thread, [])
        if kind == ">":
            stack.append(offset)
        elif not stack or stack.pop() != offset:
            sys.exit(f"stray exit of {names.get(int(offset))} after {lines.get(thread)}")
        step = f" {names.get(int(offset), '?')}(" if kind == ">" else ")"
        lines[thread] = lines.get(thread, "") + step
    for line in lines.values():
        print("events:", line.replace("()", "").replace("( ", "(").strip())
    print("threads:", len(lines))
    if not lines:
        sys.exit("no hook was called")
    if any(stacks.values()):
        sys.exit("frames were left open")


main()
