"""count_results.py FILE: sums up the results that `lit -o FILE` wrote."""

import json
import sys
from collections import Counter
from pathlib import Path

codes = Counter(test["code"] for test in json.loads(Path(sys.argv[1]).read_text())["tests"])
passed = codes["PASS"] + codes["FLAKYPASS"] + codes["XFAIL"]
skipped = codes["UNSUPPORTED"] + codes["SKIPPED"]
failed = codes.total() - passed - skipped - codes["EXCLUDED"]
print(f"{passed} passed, {failed} failed, {skipped} skipped")
