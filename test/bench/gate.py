"""Whether `diff --fail-over=2` and callgrind judge planted changes rightly."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import programs
from measure import Failed, Word
from programs import Program
from session import Session
from toolchain import write_if_changed
from work import count_instructions

LIMIT = 2
NOINLINE = "__attribute__((noinline)) "


@dataclass
class Change:
    """Each `old` in `file` becomes `new`."""

    is_regression: bool
    name: str
    file: str
    old: str
    new: str


IN_LUA = [
    Change(True, "a hash of the first letters only", "lstring.c",
           "for (; l > 0; l--)", "for (l = l > 2 ? 2 : l; l > 0; l--)"),
    Change(True, "more frequent collections", "lstate.c", "LUAI_GCPAUSE", "120"),
    Change(True, "a buffer that grows by steps", "lauxlib.c", "B->size * 2;", "B->size + 256;"),
    Change(True, "each frame is cleared", "ldo.c", "ci->u.l.savedpc = p->code;  /* starting",
           "for (StkId s = L->top; s < ci->top; s++) setnilvalue(s2v(s));\n"
           "ci->u.l.savedpc = p->code;  /* starting"),
    Change(True, "each comparison is made twice", "ltablib.c", "    int res;\n",
           "int res; lua_pushvalue(L, 2); lua_pushvalue(L, b-1); lua_pushvalue(L, a-2);\n"
           "lua_call(L, 2, 0);\n"),
    Change(False, "a rename", "lgc.c", "reallymarkobject", "markreachable"),
    Change(False, "a function is no longer inlined", "lgc.c",
           "static lu_mem traversetable", f"static {NOINLINE}lu_mem traversetable"),
    Change(False, "a function is now inlined", "lgc.c",
           "static void freeobj", "static inline __attribute__((always_inline)) void freeobj"),
    Change(False, "new code that never runs", "ltable.c", "static void freehash",
           "int luaH_spare(Table *t) { return t->alimit > 7; }\nstatic void freehash"),
    Change(False, "a cheap check", "lmem.c", "  if (size == 0)\n    return NULL;",
           "  if (size >> 46) luaM_error(L);\n  if (size == 0)\n    return NULL;"),
]

IN_YAML = [
    Change(True, "a lost reference", "emitterutils.cpp", "const RegEx& start =", "RegEx start ="),
    Change(True, "a lost `static`", "emitterutils.cpp",
           "static const RegEx& disallowed_block", "const RegEx& disallowed_block"),
    Change(True, "a search at each insertion", "memory.cpp", "  m_nodes.insert(pNode);",
           "  for (const shared_node& old : m_nodes) if (old == pNode) return *old;\n"
           "  m_nodes.insert(pNode);"),
    Change(True, "a copy of the output at each write", "ostream_wrapper.cpp",
           "m_pos + size + 1));", "m_pos + size + 1)); m_buffer.shrink_to_fit();"),
    Change(True, "a merge in the dearer direction", "memory.cpp",
           "m_pMemory->merge(*rhs.m_pMemory);\n  rhs.m_pMemory = m_pMemory;",
           "memory{}.merge(*m_pMemory); m_pMemory->merge(*rhs.m_pMemory);\n"
           "  rhs.m_pMemory = m_pMemory;"),
    Change(False, "a rename", "emitterutils.cpp", "IsValidPlainScalar", "CanStayPlain"),
    Change(False, "a function is no longer inlined", "ostream_wrapper.cpp",
           "void ostream_wrapper::update_pos", f"{NOINLINE}void ostream_wrapper::update_pos"),
    Change(False, "a function moves to another namespace", "emitterutils.cpp",
           "namespace {", "inline namespace helpers {"),
    Change(False, "a loop is written anew", "stream.cpp",
           "for (int i = 0; i < n; i++)\n    get();", "while (n-- > 0)\n    get();"),
    Change(False, "comments move all lines", "scanner.cpp",
           "namespace YAML {", "// The scanner.\n\n\nnamespace YAML {"),
]


def with_change(program: Program, change: Change) -> Program:
    [original] = [word for word in (*program.sources, *program.library)
                  if isinstance(word, Path) and word.name == change.file]
    text = original.read_text()
    if change.old not in text:
        raise Failed(f"{change.file} lacks the text for '{change.name}'")
    folder = program.session.tools.cache / f"{program.name}-{change.name.replace(' ', '-')}"
    folder.mkdir(exist_ok=True)
    changed = write_if_changed(folder / change.file, text.replace(change.old, change.new))
    return replace(program,
                   sources=[changed if word == original else word for word in program.sources],
                   library=[changed if file == original else file for file in program.library])


def score(program: Program, changes: list[Change]) -> tuple[int, int]:
    """The number of changes that Cygnet and that callgrind judge wrongly."""
    session = program.session
    counting: list[Word] = [*session.tools.cc, "--work"]

    def instructions(version: Program) -> int:
        return count_instructions(version.in_layouts(1, length=0.04)[0]).total()

    wrong = [0, 0]
    before = instructions(program)
    with session.recorded(program.in_layouts(1, *counting, length=0.04)[0]) as old:
        for change in changes:
            changed = with_change(program, change)
            with session.recorded(changed.in_layouts(1, *counting, length=0.04)[0]) as new:
                status = subprocess.run([session.tools.cygnet, "diff", f"--fail-over={LIMIT}",
                                         old, new], capture_output=True).returncode
                work = [session.export(profile)["total_work"] for profile in (old, new)]
            if status > 1:
                raise Failed(f"diff exited with {status} on '{change.name}'")
            growth = 100 * (instructions(changed) / before - 1)
            verdicts = status == 1, growth > LIMIT
            wrong = [count + (fails != change.is_regression)
                     for count, fails in zip(wrong, verdicts)]
            print(f"  {program.name}: {change.name:<40} work {100 * (work[1] / work[0] - 1):+7.1f}%"
                  f" {'fails' if status else 'passes':<6}  callgrind {growth:+7.1f}%", flush=True)
    return wrong[0], wrong[1]


def planted_changes(session: Session) -> None:
    """ten regressions and ten harmless changes in Lua and yaml-cpp, with a limit of 2%"""
    lua, yaml = programs.lua(session), programs.yaml(session)
    # Lua seeds its hashes and its sort from addresses and the clock.
    lua.sources += ["-Dluai_makeseed(L)=0", "-Dl_randomizePivot()=0",
                    f"-I{session.tools.downloads}/lua/src"]
    yaml.sources += [f"-I{session.tools.downloads}/yaml-cpp/src"]
    ours, theirs = (in_lua + in_yaml
                    for in_lua, in_yaml in zip(score(lua, IN_LUA), score(yaml, IN_YAML)))
    session.figure("wrong verdicts of callgrind", theirs, "")
    session.figure("wrong verdicts of Cygnet", ours, "", theirs)
