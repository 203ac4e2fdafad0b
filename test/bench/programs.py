"""Real programs, and the profiler's hard cases and memory on them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Word, run
from peers import working_peers
from session import Session
from toolchain import OPTION, WORKLOADS, in_layout, need_path, need_program, write_if_changed

JSON_HEADER = Path("/usr/include/nlohmann/json.hpp")
CXX_LIBRARIES = ["-lstdc++", "-lm"]


@dataclass
class Program:
    """Its last argument is the number of rounds to run."""

    session: Session
    name: str
    sources: list[Word]
    arguments: list[Word]
    rounds: int
    prints_times: bool = False
    # The sources of a shared library that the program links.
    library: Sequence[Path] = ()

    def command(self, *flags: Word, length: float = 1) -> Command:
        return Command([self.session.tools.build(self.name, *self.sources, *flags),
                        *self.arguments_for(length)])

    def in_layouts(self, count: int, *before: Word, length: float = 1) -> list[Command]:
        """Builds as `make` does, with these words before the compiler, in several random orders."""
        def build(name: str, *words: Word) -> Path:
            return self.session.tools.build(name, *words, before=before)

        options = [word for word in self.sources if not isinstance(word, Path)]
        compiling = ["-c", "-ffunction-sections", "-Qunused-arguments", *options]

        def link(seed: int) -> Command:
            linking = [*options, *in_layout(seed)]
            library = [build(f"{self.name}.so", "-shared", *shared, *linking)] if shared else []
            program = build(self.name, *own, *library, *linking)
            return Command([program, *self.arguments_for(length)], files=[program, *library])

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            own = list(pool.map(lambda source: build(f"{self.name}.o", source, *compiling),
                                [word for word in self.sources if isinstance(word, Path)]))
            shared = list(pool.map(
                lambda source: build(f"{self.name}.o", source, "-fPIC", *compiling), self.library))
            return list(pool.map(link, range(1, count + 1)))

    def arguments_for(self, length: float) -> list[Word]:
        return [*self.arguments, self.session.size(round(self.rounds * length))]


def lua(session: Session) -> Program:
    folder = need_path(session.tools.downloads / "lua/src")
    sources = sorted(set(folder.glob("*.c")) - {folder / "luac.c"})
    return Program(session, "lua", [*sources, "-DLUA_USE_LINUX", "-lm"],
                   [WORKLOADS / "bench.lua"], 25)


def json(session: Session) -> Program:
    need_path(JSON_HEADER)
    return Program(session, "json", [WORKLOADS / "jsonbench.cpp", *CXX_LIBRARIES], [], 80)


def sqlite(session: Session) -> Program:
    folder = need_path(session.tools.downloads / "sqlite")
    return Program(session, "sqlite",
                   [folder / "sqlite3.c", folder / "test/speedtest1.c", f"-I{folder}", "-lm"],
                   ["--memdb", "--size"], 70, prints_times=True)


def ninja(session: Session) -> Program:
    """Ninja plans a build of many files, and runs no command. Its last argument is for `-j`."""
    folder = need_path(session.tools.downloads / "ninja/src")
    others = ("_test.cc", "perftest.cc", "bench.cc", "win32.cc", ".in.cc", "/test.cc", "browse.cc")
    sources = sorted(path for path in folder.glob("*.cc") if not str(path).endswith(others))
    lines = ["rule cc\n  command = cc $flags -c $in -o $out\nrule ld\n  command = ld $in -o $out"]
    for part in range(session.size(1500)):
        names = [f"out/part{part}/../part{part}/unit{unit}" for unit in range(100)]
        lines += [f"flags = -O2 -Iinclude/part{part} -DPART={part}",
                  *(f"build {name}.c: phony\nbuild {name}.o: cc {name}.c" for name in names),
                  f"build lib{part}.so: ld {' '.join(name + '.o' for name in names)}"]
    manifest = write_if_changed(session.tools.cache / "many.ninja", "\n".join([*lines, ""]))
    return Program(session, "ninja", [*sources, "-w", *CXX_LIBRARIES],
                   ["-f", manifest, "-n", "--quiet", "-j"], 4)


def yaml(session: Session) -> Program:
    folder = need_path(session.tools.downloads / "yaml-cpp")
    return Program(session, "yaml-cpp",
                   [WORKLOADS / "yamlbench.cpp", f"-I{folder}/include", "-w", *CXX_LIBRARIES],
                   [], 40, library=sorted(folder.glob("src/*.cpp")))


def own_error(session: Session) -> None:
    """the error of the paired method: two copies of plain Lua"""
    plain = lua(session).command(length=0.5)
    session.figure("difference", 100 * abs(session.paired(plain, plain) - 1), "%", 1)


def worst_cases(session: Session) -> None:
    """programs that are hard on the profiler, against their plain builds"""
    for name, rounds, at_most in ("evaluator", 240, 2), ("throwing", 60_000, 1.3):
        program = Program(session, name, [WORKLOADS / f"{name}.cpp", *CXX_LIBRARIES], [], rounds)
        session.figure(name, session.paired(program.command(*session.tools.executable, length=0.5),
                                            program.command(length=0.5)), "x", at_most)


def peer_overheads(session: Session) -> None:
    """Lua and json under each peer, less its start-up; short runs, as traces are large"""
    for find in lua, json:
        with session.part(f"peers on {find.__name__}"):
            program = find(session)
            commands = {"plain": program.command(length=0.2),
                        "Cygnet": program.command(*session.tools.executable, length=0.2),
                        **working_peers(session, program.name, program.sources,
                                        program.arguments_for(0.2))}
            full = session.compare_same_output(commands)
            empty = session.compare({name: Command([*command.words[:-1], 0])
                                     for name, command in commands.items()})
            time = {name: full[name].seconds - empty[name].seconds for name in commands}
            for name in list(commands)[1:]:
                session.figure(f"{program.name}: {name}", time[name] / time["plain"], "x")


def lua_memory(session: Session) -> None:
    """the runtime's memory on Lua"""
    program = lua(session)
    taken = {}
    for length in 1, 10:
        profiled = program.command(*session.tools.executable, length=length)
        runs = session.compare({"plain": program.command(length=length), "profile": profiled})
        session.figure(f"{length}x run: peak resident memory added",
                       runs["profile"].megabytes - runs["plain"].megabytes, "MB", 16)
        taken[length] = session.runtime_megabytes(profiled)
        session.figure(f"{length}x run: the runtime's own count", taken[length], "MB", 16)
    # Garbage collection starts in new places, so a longer run does find a few more paths.
    session.figure("growth of that count", taken[10] - taken[1], "MB", 1)


def recursion(session: Session) -> None:
    """paths of recursive programs, against those left if each cycle goes back to its start"""
    parser = Program(session, "parser", [WORKLOADS / "parser.c"], [], 2000)
    for program in lua(session), parser:
        with session.recorded(program.command(*session.tools.executable, length=0.3)) as profile:
            paths = session.export(profile)["paths"]
        shortest: list[tuple[int, ...]] = []
        for path in paths:
            above = () if path["parent"] is None else shortest[path["parent"]]
            function = path["function"]
            shortest.append((*above[:above.index(function) if function in above else None],
                             function))
        session.figure(f"{program.name}: paths", len(paths), "")
        session.figure(f"{program.name}: against the fewest", len(paths) / len(set(shortest)),
                       "x", 2)


def roots(session: Session) -> None:
    """a JSON request loop with a context root, against its plain build"""
    tools = session.tools
    need_path(JSON_HEADER)
    sources: list[Word] = [WORKLOADS / "requests.cpp", *CXX_LIBRARIES]
    builds = {"plain": tools.build("requests", *sources),
              "Cygnet": tools.build("requests", *sources, *tools.executable,
                                    f"{OPTION}list={WORKLOADS}/requests.list")}
    with session.part("LLVM 22's contextual profiler"):
        clang = need_program("clang-22")
        runtime = run(clang, "-print-libgcc-file-name", "-rtlib=compiler-rt").strip()
        library = need_path(Path(runtime.replace("builtins", "ctx_profile")))
        builds["plain 22"] = tools.build("requests", *sources, clang=clang)
        builds["LLVM"] = tools.build("requests", *sources, library, "-DLLVM_CONTEXT_PROFILE",
                                     "-mllvm", "-profile-context-root=handleRequest", clang=clang)
    for threads, label in (1, "one thread"), (2, "two threads"):
        arguments = [session.size(40_000), threads]
        commands = {name: Command([build, *arguments]) for name, build in builds.items()}
        commands["sampled"] = Command(commands["Cygnet"].words, {"CYGNET_SAMPLE_EVERY": "100"})
        ratio: Callable[[Command, Command], float] = session.alternated
        if threads == 1:
            ratio = session.paired
        session.figure(f"{label}: one entry in 100", ratio(commands["sampled"], commands["plain"]),
                       "x", 1.03)
        session.figure(f"{label}: every entry", ratio(commands["Cygnet"], commands["plain"]), "x")
        if "LLVM" in commands:
            session.figure(f"{label}: LLVM 22's contextual profiler",
                           ratio(commands["LLVM"], commands["plain 22"]), "x")
