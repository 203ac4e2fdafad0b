"""round_trip.py COMPILE...: suggests lists for the file `symbols`, and compiles with them."""

import random
import re
import subprocess
import sys
from pathlib import Path

from profiles import Profile

symbols = Path("symbols").read_text().split()
assert len(symbols) > 25
for seed in range(12):
    costly = set(random.Random(seed).sample(symbols, len(symbols) * (seed % 3 + 1) // 3))
    profile = Profile()
    main = profile.path(0, "main", 1, 1000)
    for symbol in symbols:
        profile.path(main, symbol, 10**9 if symbol in costly else 1)
    profile.write("run.cygprof")
    Path("app.list").write_text("#!special-case-list-v1\n" if seed % 2 else "")

    subprocess.check_call(["cygnet", "suggest", "--extend=app.list", "-o", "app.list"])
    subprocess.check_call([*sys.argv[1:], "-Werror", "-fplugin-arg-cygnet-list=app.list",
                           "-fsave-optimization-record", "-o", "app.o"])
    subprocess.check_call(["cygnet", "check", "app.list", "."])
    skipped = re.findall(r"!Missed\nPass: +cygnet\n(?:.+\n)*?Function: +['\"]?([^'\"\n]+)",
                         Path("app.opt.yaml").read_text())
    assert set(skipped) == costly, (seed, set(skipped) ^ costly)
