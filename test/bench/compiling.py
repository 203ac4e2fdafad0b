"""What the plugin adds to a compile."""

from pathlib import Path

from measure import Command, cpu_seconds, interleave
from session import Session
from toolchain import OPTION, need_path, write_if_changed


def prefix_word(session: Session) -> None:
    """compiling an empty file with cygnet cc, against the same flags by hand"""
    tools = session.tools
    words = ["-c", str(write_if_changed(tools.cache / "empty.c", ""))]
    by_hand = Command([tools.clang, *tools.load, f"{OPTION}profile", *words])
    session.figure("by hand", cpu_seconds(by_hand) * 1000, "ms")
    session.figure("with cygnet cc",
                   session.paired(Command([tools.cygnet, "cc", tools.clang, *words]), by_hand, 10),
                   "x", 1.2)


def long_functions(session: Session) -> None:
    """compiling one generated function, against stock -finstrument-functions"""
    tools = session.tools
    named = write_if_changed(tools.cache / "put.list", "function:put\n")
    for label, callee, calls, flags, at_most in [
            ("10,000 calls, with hooks", "add", 10_000, [*tools.load, "-finstrument-functions"], 3),
            ("2,000 inlined probes", "put", 2_000, [*tools.profile, f"{OPTION}list={named}"], 5)]:
        source = write_if_changed(tools.cache / f"long-{callee}.cpp", "\n".join([
            "void add(int); static inline void put(int i) { add(i); } void fill() {",
            *(f"{callee}({number});" for number in range(session.size(calls))), "}"]))
        words = [str(tools.clang), "-O2", "-c", str(source)]
        session.figure(label, session.paired(Command([*words, *flags]),
                                             Command([*words, "-finstrument-functions"]), 10),
                       "x", at_most)


def googletest(session: Session) -> None:
    """compiling gtest-all.cc: hooks against stock hooks, and a profile against a plain build"""
    tools = session.tools
    root = need_path(Path("/usr/src/googletest/googletest"))
    plain = [str(tools.clang), "-O2", f"-I{root}", f"-I{root}/include",
             "-c", f"{root}/src/gtest-all.cc"]
    stock = Command([*plain, "-finstrument-functions"])
    hooks = Command([*stock.words, f"-fplugin={tools.plugin}"])
    session.figure("hooks: time", session.paired(hooks, stock, 60, compares_output=False),
                   "x", 1.10)
    runs = interleave({"stock": stock, "hooks": hooks}, 1)
    session.figure("hooks: memory", runs["hooks"].megabytes / runs["stock"].megabytes, "x", 1.10)
    session.figure("profile: time",
                   session.paired(Command([*plain, *tools.profile]), Command(plain), 40,
                                  compares_output=False), "x", 1.15)


def long_lists(session: Session) -> None:
    """compiling 10,000 functions at -O0 with a long list, against no list"""
    tools = session.tools
    count = session.size(10_000)
    source = write_if_changed(tools.cache / "many.c", "".join(
        f"int step_{i}_of_work(int x) {{ return x + {i}; }}\n" for i in range(count)))
    # The lists skip one function in a hundred, so nearly all get hooks as they do with no list.
    stems = [f"step_{i}_of" if i % 100 == 0 else f"step_{i}_to" for i in range(10 * count)]
    lists = {"100,000 names": [f"{stem}_work" for stem in stems],
             "10,000 *x* globs": [f"*{stem[1:]}*" for stem in stems[:count]]}
    base = [str(tools.clang), "-finstrument-functions", f"-fplugin={tools.plugin}",
            "-c", str(source)]
    commands = {"none": Command(base)}
    for number, (name, patterns) in enumerate(lists.items()):
        file = write_if_changed(tools.cache / f"long-{number}.list",
                                "".join(f"function:{pattern}=skip\n" for pattern in patterns))
        commands[name] = Command([*base, f"{OPTION}list={file}"])
    runs = session.compare(commands)
    session.figure("no list", runs["none"].seconds, "s")
    for name in lists:
        session.figure(f"{name}: time", runs[name].seconds / runs["none"].seconds, "x", 1.5)
        session.figure(f"{name}: memory added", runs[name].megabytes - runs["none"].megabytes,
                       "MB", 64)
