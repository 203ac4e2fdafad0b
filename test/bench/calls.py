"""The time added to one call of a tiny function."""

from measure import Command
from peers import EMPTY_HOOKS, LATE_HOOKS, XRAY, working_peers
from session import Session
from toolchain import OPTION, WORKLOADS, write_if_changed

LOOP = WORKLOADS / "tiny-loop.c"
MAIN = WORKLOADS / "tiny-main.c"


def hook_cost(session: Session) -> None:
    """a tiny call with empty hooks in a shared library, against stock Clang"""
    tools = session.tools
    for when, flag in ("before", "-finstrument-functions"), ("after", LATE_HOOKS):
        builds = {"stock": tools.plain, "plugin": tools.load,
                  "guard": [*tools.load, f"{OPTION}guard"]}
        runs = session.compare({
            name: Command([tools.build("tiny", MAIN, LOOP, flag, *flags, tools.empty_hooks()),
                           session.size(3_000_000), 1])
            for name, flags in builds.items()})
        stock = runs["stock"].printed
        session.figure(f"{when} inlining: stock", stock, "ns")
        session.figure(f"{when} inlining: the plugin", runs["plugin"].printed / stock, "x", 1.05)
        session.figure(f"{when} inlining: with guard", runs["guard"].printed / stock, "x")


def wide_dispatch(session: Session) -> None:
    """time added to each call of a dispatcher that calls 4,000 handlers in turn"""
    tools, handlers, rounds = session.tools, range(4000), session.size(10_000)
    source = write_if_changed(tools.cache / "dispatcher.c", "\n".join([
        "volatile long Sink;",
        *(f"void handle{number}(void) {{ Sink += {number}; }}" for number in handlers),
        "void (*volatile Handlers[])(void) = {", *(f"handle{number}," for number in handlers), "};",
        f"int main(void) {{ for (int Round = 0; Round < {rounds}; ++Round)",
        f"  for (int I = 0; I < {len(handlers)}; ++I) Handlers[I](); }}"]))
    plain, profiled = (tools.build("dispatcher", source, before=words) for words in ((), tools.cc))
    runs = session.compare({"plain": Command([plain]), "profile": Command([profiled])})
    added = runs["profile"].seconds - runs["plain"].seconds
    session.figure("added", 1e9 * added / rounds / len(handlers), "ns", 3)


def probe_cost(session: Session) -> None:
    """time added to a tiny call by the profiler and its peers"""
    tools = session.tools
    calls = session.size(10_000_000)
    commands = working_peers(session, "tiny", [MAIN, LOOP], [session.size(300_000), 1])
    peers = list(commands)
    for name, flags in ("plain", tools.plain), ("Cygnet", tools.profile):
        program = tools.build("tiny", MAIN, LOOP, *flags)
        library = tools.build("tiny.so", "-shared", "-fPIC", LOOP, *flags)
        commands[name] = Command([program, calls, 1])
        commands[f"{name} with two threads"] = Command([program, calls, 2])
        commands[f"{name} in a shared library"] = Command(
            [tools.build("tiny", MAIN, library, *flags), calls, 1])
    ns = {name: runs.printed for name, runs in session.compare(commands).items()}

    session.figure("a plain call", ns["plain"], "ns")
    added = {name: ns[name] - ns["plain"] for name in ["Cygnet", *peers]}
    for name, cost in added.items():
        session.figure(f"added by {name}", cost, "ns")
    for peer, share in (EMPTY_HOOKS, 1 / 5), (XRAY, 1 / 50):
        if peer in added:
            session.figure(f"Cygnet over {peer}", added["Cygnet"] / added[peer], "x", share)
    for where in "with two threads", "in a shared library":
        cost = ns[f"Cygnet {where}"] - ns[f"plain {where}"]
        session.figure(f"added {where}", cost, "ns")
        # The probe can hide behind the call; a ratio to next to nothing would be noise.
        session.figure("  over one thread in a program (or 0.1 ns)",
                       cost / max(added["Cygnet"], 0.1), "x", 1.25)
