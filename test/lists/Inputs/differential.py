"""Seeded clean lists over C functions give the same attributes as in stock Clang."""

import random
import re
import subprocess
import sys
from pathlib import Path

NAMES = ["alpha", "alps", "beta", "bet", "io_read", "io_write", "gamma2", "inline_a", "inline_b"]
FILES = ["main.c", "lib/util.h", "other.c"]
COUNTERS = ["-fprofile-instrument=clang", "-fprofile-instrument=llvm",
            "-fprofile-instrument=csllvm"]
SECTIONS = ["clang", "llvm", "csllvm", "*llvm", "*", "{clang,llvm}", "other"]


def pattern(rng, words, is_regex):
    word = rng.choice(words)
    cut = rng.randrange(1, len(word))
    other = rng.choice(words)
    return rng.choice([
        word, word, word[:cut] + "*", "*" + word[cut:], "*" + word[cut] + "*", "*",
        word[:cut] + ("." if is_regex else "?") + word[cut + 1:],
        "[a-i]" + word[1:],
        f"({word}|{other})" if is_regex else f"{{{word},{other}}}"])


def make_list(rng):
    is_regex = rng.random() < 0.15
    lines = ["#!special-case-list-v1"] if is_regex else []
    for _ in range(rng.randrange(1, 7)):
        category = rng.choice(["", "=allow", "=skip", "=forbid"])
        name, file = pattern(rng, NAMES, is_regex), pattern(rng, FILES, is_regex)
        section = rng.choice([s for s in SECTIONS if not (is_regex and "{" in s)])
        lines.append(rng.choice([
            f"fun:{name}", f"!fun:{name}", f"function:{name}{category}",
            f"function:{name}{category}", f"src:{file}", f"!src:{file}",
            f"source:{file}{category}", f"[{section}]", "# comment", "",
            "default:" + rng.choice(["allow", "skip", "forbid"])]))
    return "\n".join(lines) + "\n"


def attributes(flags):
    ir = subprocess.check_output(
        ["clang", "-cc1", "-emit-llvm", "-disable-llvm-passes", "-w", "-I", "lib", "main.c",
         "-o", "-", *flags], text=True)
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)", ir, re.M))
    return {name: (re.findall(r"\b(?:no|skip)profile\b", groups[group]), "instrprof" in body)
            for name, group, body in re.findall(r"^define [^\n]*@(\w+)\(\) (#\d+)(.*?)^}", ir,
                                                re.M | re.S)}


def main():
    Path("lib").mkdir()
    Path("lib/util.h").write_text("".join(f"void {name}(void) {{}}\n" for name in NAMES[-2:]))
    Path("main.c").write_text(
        "#include <util.h>\n" + "".join(f"void {name}(void) {{}}\n" for name in NAMES[:-2]))
    # Agreement would prove nothing if the plugin were idle. Only Cygnet reads this rule as meant.
    Path("blank.list").write_text("function: alpha=skip\n")
    flags = [COUNTERS[0], "-fprofile-list=blank.list"]
    assert attributes(flags) != attributes([*flags, "-load", sys.argv[1]]), "the plugin is idle"

    rng = random.Random(2024)
    outcomes = set()
    for _ in range(500):
        texts = [make_list(rng) for _ in range(rng.choice([1, 1, 2]))]
        flags = [rng.choice(COUNTERS)]
        for number, text in enumerate(texts):
            Path(f"{number}.list").write_text(text)
            flags.append(f"-fprofile-list={number}.list")
        stock, cygnet = attributes(flags), attributes([*flags, "-load", sys.argv[1]])
        assert len(stock) == len(NAMES) and stock == cygnet, (flags, texts, stock, cygnet)
        outcomes.add(str(stock))
    print("500 compiles agree, with", len(outcomes), "different outcomes")


main()
