"""random_graphs.py SEED: prints a module of functions with random control flow.

Each block adds its own work to `witness`, so that must end equal to the profile's total. Every
instruction here costs one unit, but for those that cost nothing: phis and plain branches.
"""

import random
import sys

FUNCTIONS, BLOCKS = 12, 9
rng = random.Random(int(sys.argv[1]))


def block(label, lines, work, end):
    """`work` is that of `lines` and `end`. The witness itself takes three units."""
    phis = [line for line in lines if " phi " in line]
    print(f"{label}:", *phis,
          f"%{label}.old = load i64, ptr @witness",
          f"%{label}.new = add i64 %{label}.old, {work + 3}",
          f"store i64 %{label}.new, ptr @witness",
          *(line for line in lines if line not in phis), end, sep="\n  ")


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
    block("entry", [], 0, "br label %b0")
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
            block(label, lines, 2, f"switch i64 %{label}.x, label %{later} "
                                   f"[i64 1, label %{other} i64 2, label %{third}]")
        else:
            lines += [f"call void @{callee}()"] * (kind == "call")
            lines += [f"%{label}.c = icmp ult i64 %{label}.x, 3"]
            block(label, lines, len(lines) + 1,
                  f"br i1 %{label}.c, label %{later}, label %{other}")
    block(f"b{BLOCKS}", [], 1, "ret void")
    print("}")


print("""@witness = external global i64
declare i64 @draw() nounwind willreturn
declare i64 @draw_large() nounwind willreturn
declare i64 @draw_or_jump()
declare void @may_jump()""")
for number in range(FUNCTIONS):
    function(number)
print(f"declare void @f{FUNCTIONS}()")
