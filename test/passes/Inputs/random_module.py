"""Prints a module of seeded llvm-stress functions, with calls added to them.

llvm-stress makes no calls, so by itself it would reach no landing pad, tail
call or setjmp.
"""

import random
import re
import subprocess

SEEDS = range(1, 25)
ARGUMENTS = "ptr %0, ptr %1, ptr %2, i32 %3, i64 %4, i8 %5"
CALLS = ["call void @mayThrow()", "call i32 @setjmp(ptr %0)", "call void %1()"]
ENDINGS = [
    "ret void",
    "tail call void %2()\nret void",
    f"musttail call void @autogen_SD1({ARGUMENTS})\nret void",
    """invoke void @mayThrow() to label %done unwind label %caught
    caught:
      %thrown = landingpad { ptr, i32 } catch ptr @type
      call void @mayThrow()
      resume { ptr, i32 } %thrown
    done:
      ret void""",
]


def function(seed):
    choose = random.Random(seed)
    module = subprocess.check_output(["llvm-stress", f"-seed={seed}", "-size=150"], text=True)
    text = module[module.index("define "):]

    def add_call(line):
        if choose.random() > 0.1:
            return line[0]
        call = choose.choice(CALLS)
        result = f"%call{line.start()} = " if " i32 " in call else ""
        return f"  {result}{call}\n{line[0]}"

    text = re.sub(r"^  (store|br) ", add_call, text, flags=re.M)
    ending = ENDINGS[seed % len(ENDINGS)]
    if "landingpad" in ending:
        text = text.replace(") {", ") personality ptr @__gxx_personality_v0 {", 1)
    return text.replace("ret void", ending)


print('target triple = "x86_64-pc-linux-gnu"')
print("@type = external constant ptr")
print("declare void @mayThrow()")
print("declare i32 @setjmp(ptr) returns_twice")
print("declare i32 @__gxx_personality_v0(...)")
for seed in SEEDS:
    print(function(seed))
