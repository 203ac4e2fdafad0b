"""Sums up the results that `lit -o FILE` wrote, as `N passed, N failed, N skipped`.

With --strict, a skipped test counts as failed unless it lacks one of these:

- something that ./dev cannot install, and that this machine really does not have;
- something that ./dev tried to install and could not, as --missing says;
- a feature that only another LLVM version can have, if the test ran on that version;
- under the oldest glibc, a library of this machine, if the test ran with this machine's glibc.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path

# The features that ./dev cannot provide, each with the file that shows that the machine has it.
# The files are looked for again here, so that a mistake in lit.cfg.py cannot excuse a skip.
MACHINE_FEATURES = {
    "gpu": "dev/nvidiactl",
    "ptxas": "usr/local/cuda/bin/ptxas",
    "cuda": "usr/local/cuda/lib64",
}

# The features that only one LLVM version can have, each with that version. Debian ships OpenMP's
# runtime for GPUs for 19 alone, and Clang 19 cannot read CUDA 13's headers.
# The runs under emulation lack `native`.
VERSION_FEATURES = {"llvm-19": "19", "llvm-22": "22", "gpu-rtl": "19", "cuda": "22",
                    "native": "19"}

PASSED_CODES = {"PASS", "FLAKYPASS", "XFAIL"}
SKIPPED_CODES = {"UNSUPPORTED", "SKIPPED"}
MISSING_FEATURES_PREFIX = "Test requires the following unavailable features: "


@dataclass(frozen=True)
class Result:
    """The outcome of one test on one LLVM version."""

    version: str
    path: str
    code: str
    output: str

    def missing_features(self) -> list[str]:
        if not self.output.startswith(MISSING_FEATURES_PREFIX):
            return []
        return self.output.removeprefix(MISSING_FEATURES_PREFIX).strip().split(", ")


def read_results(file: Path) -> list[Result]:
    """Reads the results of all tests but those that an option such as --filter left out."""
    results = []
    for test in json.loads(file.read_text())["tests"]:
        suite, path = test["name"].split(" :: ", 1)
        if test["code"] != "EXCLUDED":
            version = suite.removeprefix("Cygnet-")
            results.append(Result(version, path, test["code"], test.get("output", "")))
    return results


def is_excused(skip: Result, results: list[Result], root: Path, missing: list[str]) -> bool:
    """Tells whether one of the features that a skipped test lacks was out of reach."""
    versions_run = {result.version for result in results
                    if result.path == skip.path and result.code not in SKIPPED_CODES}
    if skip.version == "19-oldest-glibc" and "19" in versions_run:
        return True
    for feature in skip.missing_features():
        if feature in MACHINE_FEATURES and not (root / MACHINE_FEATURES[feature]).exists():
            return True
        if feature in missing or VERSION_FEATURES.get(feature) in versions_run:
            return True
    return False


def describe(skip: Result) -> str:
    features = ", ".join(skip.missing_features())
    reason = f"it lacks {features}" if features else skip.output.strip() or "lit did not start it"
    return f"error: {skip.path} was skipped on LLVM {skip.version}, but could have run: {reason}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--strict", action="store_true", help="fail on a needless skip")
    parser.add_argument("--root", type=Path, default=Path("/"),
                        help="the folder in which to look for the GPU and the CUDA toolkit")
    parser.add_argument("--missing", action="append", default=[], metavar="FEATURE",
                        help="a feature that could not be installed")
    parser.add_argument("--advise", action="store_true",
                        help="name the features that skipped tests lack")
    arguments = parser.parse_args()

    results = [result for file in arguments.files for result in read_results(file)]
    passed = sum(result.code in PASSED_CODES for result in results)
    skipped = 0
    for skip in (result for result in results if result.code in SKIPPED_CODES):
        if not arguments.strict or is_excused(skip, results, arguments.root, arguments.missing):
            skipped += 1
        else:
            print(describe(skip))
    lacking = {feature for result in results for feature in result.missing_features()
               if feature not in VERSION_FEATURES and not feature.startswith("other-")}
    if arguments.advise and lacking:
        print(f"Left out: the tests that need {', '.join(sorted(lacking))}. Put those that are "
              "programs on the PATH; with root on Debian 12 or 13, ./dev installs the libraries.")
    failed = len(results) - passed - skipped
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
