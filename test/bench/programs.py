"""The profiler on real programs: the Lua interpreter, nlohmann's JSON library and SQLite."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from measure import Command, Word, count_instructions, run
from peers import working_peers
from session import Session
from toolchain import OPTION, WORKLOADS, in_layout, need_path, need_program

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

    def command(self, *flags: Word, length: float = 1) -> Command:
        return Command([self.session.tools.build(self.name, *self.sources, *flags),
                        *self.arguments_for(length)])

    def in_layouts(self, count: int, *flags: Word, length: float = 1) -> list[Command]:
        """The same build, with its functions in several random orders."""
        tools = self.session.tools
        options = [word for word in self.sources if not isinstance(word, Path)]
        compiling = [word for word in (*options, *flags) if not str(word).startswith(("-l", "-Wl"))]
        objects = [tools.build(f"{self.name}.o", source, "-c", "-ffunction-sections", *compiling)
                   for source in self.sources if isinstance(source, Path)]
        return [Command([tools.build(self.name, *objects, *options, *flags, *in_layout(seed)),
                         *self.arguments_for(length)])
                for seed in range(1, count + 1)]

    def arguments_for(self, length: float) -> list[Word]:
        return [*self.arguments, self.session.size(round(self.rounds * length))]


def lua(session: Session) -> Program:
    folder = need_path(session.tools.downloads / "lua/src")
    sources = sorted(set(folder.glob("*.c")) - {folder / "luac.c"})
    return Program(session, "lua", [*sources, "-DLUA_USE_LINUX", "-lm"],
                   [WORKLOADS / "bench.lua"], 10)


def json(session: Session) -> Program:
    need_path(JSON_HEADER)
    return Program(session, "json", [WORKLOADS / "jsonbench.cpp", *CXX_LIBRARIES], [], 40)


def sqlite(session: Session) -> Program:
    folder = need_path(session.tools.downloads / "sqlite")
    return Program(session, "sqlite",
                   [folder / "sqlite3.c", folder / "test/speedtest1.c", f"-I{folder}", "-lm"],
                   ["--memdb", "--size"], 20, prints_times=True)


def overhead(program: Program, label: str, at_most: float | None, *flags: Word) -> float:
    session = program.session
    profiled = program.command(*session.tools.executable, *flags, length=0.5)
    plain = program.command(length=0.5)
    ratio = session.paired(profiled, plain, compares_output=not program.prints_times)
    session.figure(f"{program.name}: {label}", ratio, "x", at_most)
    return ratio


def full_cost(program: Program, at_most: float | None) -> None:
    """Time, instructions and size, with nothing filtered."""
    session = program.session
    overhead(program, "CPU time", at_most)
    need_program("valgrind")
    profiled = program.command(*session.tools.executable, length=0.5)
    plain = program.command(length=0.5)
    session.figure(f"{program.name}: instructions",
                   count_instructions(profiled) / count_instructions(plain), "x")
    growth = (session.tools.code_and_constants(profiled.words[0])
              / session.tools.code_and_constants(plain.words[0]) - 1)
    session.figure(f"{program.name}: growth of code and constants", 100 * growth, "%", 25)


def own_error(session: Session) -> None:
    """the error of the paired method: two copies of plain Lua"""
    plain = lua(session).command(length=0.5)
    session.figure("difference", 100 * abs(session.paired(plain, plain) - 1), "%", 1)


def lua_overhead(session: Session) -> None:
    """Lua 5.4 on bench.lua, against its plain build"""
    program = lua(session)
    full_cost(program, 1.15)
    tools = session.tools
    plain = program.command(length=0.5)
    for label, flags in (("compiled file by file", [*tools.profile, *tools.slots]),
                         ("with the config file", tools.profile)):
        session.figure(f"lua: CPU time, {label}",
                       session.paired(program.command(*flags, length=0.5), plain), "x")
    thin = [*program.sources, "-flto=thin", "-fuse-ld=lld", *tools.in_linker]
    full_cost(replace(program, name="lua-thin", sources=thin), 1.12)


def json_overhead(session: Session) -> None:
    """jsonbench.cpp, against its plain build"""
    full_cost(json(session), 1.12)


def sqlite_overhead(session: Session) -> None:
    """SQLite's speedtest1 in memory, against its plain build"""
    full_cost(sqlite(session), None)


def worst_cases(session: Session) -> None:
    """programs that are hard on the profiler, against their plain builds"""
    for name, rounds, at_most in ("evaluator", 240, 2), ("throwing", 60_000, 1.3):
        overhead(Program(session, name, [WORKLOADS / f"{name}.cpp", *CXX_LIBRARIES], [], rounds),
                 "CPU time", at_most)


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
