"""random_graphs.py SEED: prints a module of functions with random control flow.

Each block adds its own work to `witness`, so that must end equal to the profile's total. Most
instructions here cost one unit. A phi costs none, and nor does a branch to a block with no other
way in. A switch costs two for each case, and a function's frame two.
"""

import random
import re
import sys
from collections import Counter

FUNCTIONS, BLOCKS = 12, 9
rng = random.Random(int(sys.argv[1]))
blocks = []


def block(label, lines, work, end):
    """`work` is that of `lines` and `end`, unless that is a plain branch."""
    blocks.append((label, lines, work, end))


def print_blocks():
    ways_in = Counter(label for *_, end in blocks for label in re.findall(r"label %([\w.]+)", end))
    for label, lines, work, end in blocks:
        work += ways_in[end.removeprefix("br label %")] > 1
        phis = [line for line in lines if " phi " in line]
        # The witness itself takes three units.
        print(f"{label}:", *phis,
              f"%{label}.old = load i64, ptr @witness",
              f"%{label}.new = add i64 %{label}.old, {work + 3}",
              f"store i64 %{label}.new, ptr @witness",
              *(line for line in lines if line not in phis), end, sep="\n  ")
    blocks.clear()


def counted_loop(label, after):
    """A loop with a known trip count, and perhaps a branch inside."""
    draw = rng.choice(["draw", "draw", "draw_large"])
    block(label, [f"%{label}.n = call i64 @{draw}()"], 1, f"br label %{label}.head")
    block(f"{label}.head",
          [f"%{label}.i = phi i64 [0, %{label}], [%{label}.next, %{label}.latch]",
           f"%{label}.odd = icmp ult i64 %{label}.i, {rng.randrange(4)}"], 2,
          f"br i1 %{label}.odd, label %{label}.side, label %{label}.latch")
    block(f"{label}.side", [], 0, f"br label %{label}.latch")
    block(f"{label}.latch",
          [f"%{label}.next = add i64 %{label}.i, 1",
           f"%{label}.more = icmp ult i64 %{label}.i, %{label}.n"], 3,
          f"br i1 %{label}.more, label %{label}.head, label %{after}")


def function(number):
    print(f"define void @f{number}() {{")
    block("entry", ["call i64 @draw()"], 3, "br label %b0")
    for index in range(BLOCKS):
        label, later = f"b{index}", f"b{rng.randint(index + 1, BLOCKS)}"
        # A draw of 0 always leads forwards, so each call ends.
        other, third = (f"b{rng.randrange(BLOCKS + 1)}" for _ in range(2))
        kind = rng.choice(["branch", "branch", "switch", "loop", "call", "tail"])
        callee = rng.choice([f"f{rng.randint(number + 1, FUNCTIONS)}", "may_jump"])
        lines = [f"%{label}.x = call i64 @{rng.choice(['draw', 'draw', 'draw_or_jump'])}()"]
        if kind == "loop":
            counted_loop(label, later)
        elif kind == "tail":
            block(label, [f"tail call void @{callee}()"], 1, f"br label %b{BLOCKS}")
        elif kind == "switch":
            block(label, lines, 5, f"switch i64 %{label}.x, label %{later} "
                                   f"[i64 1, label %{other} i64 2, label %{third}]")
        else:
            lines[:0] = [f"call void @{callee}()"] * (kind == "call")
            lines += [f"%{label}.c = icmp ult i64 %{label}.x, 3"]
            block(label, lines, len(lines) + 1,
                  f"br i1 %{label}.c, label %{later}, label %{other}")
    block(f"b{BLOCKS}", [], 1, "ret void")
    print_blocks()
    print("}")


print("""@witness = external global i64
declare i64 @draw() nounwind willreturn
declare i64 @draw_large() nounwind willreturn
declare i64 @draw_or_jump()
declare void @may_jump()""")
for number in range(FUNCTIONS):
    function(number)
print(f"declare void @f{FUNCTIONS}()")
