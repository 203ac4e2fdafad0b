"""check_includes.py [ROOT]: checks that the sources' includes keep to the layers below.

It also checks that the core names no feature, and that no folder has too many modules.
"""

import graphlib
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

Layers = Mapping[str, Sequence[str]]

# Each layer, with the layers that it is built on. A file may include files of its own layer, of
# those, and of all that those are built on. A layer is a folder without its subfolders. It can
# also be one module of a folder: "llvm-passes/Compat" is Compat.h, and Compat.cpp if there is one.
LAYERS: Layers = {
    "runtime/include/cygnet": [],
    "runtime/embedded": ["runtime/include/cygnet"],

    "llvm-passes/Compat": [],
    "llvm-passes/selection": [],
    "llvm-passes/options": ["llvm-passes/selection"],
    "llvm-passes/facts/SourceFacts": ["llvm-passes/selection", "runtime/include/cygnet"],
    "llvm-passes/facts/ModuleFacts": ["llvm-passes/facts/SourceFacts"],
    "llvm-passes/facts": ["llvm-passes/Compat", "llvm-passes/facts/ModuleFacts"],
    "llvm-passes/plan": ["llvm-passes/facts/ModuleFacts", "llvm-passes/options"],
    "llvm-passes/library/CallFacts": ["runtime/include/cygnet"],
    "llvm-passes/library/KnownFunctions": [
        "llvm-passes/library/CallFacts", "llvm-passes/selection"],
    "llvm-passes/library/Locks": ["llvm-passes/library/KnownFunctions", "llvm-passes/plan"],
    "llvm-passes/library/CallPlans": ["llvm-passes/library/Locks"],
    "llvm-passes/emit/placement": ["llvm-passes/facts", "llvm-passes/library/KnownFunctions"],
    "llvm-passes/emit": ["llvm-passes/plan", "llvm-passes/emit/placement"],
    "llvm-passes/emit/hooks": ["llvm-passes/emit"],
    "llvm-passes/emit/path": ["llvm-passes/emit"],
    "llvm-passes/Remarks": ["llvm-passes/plan"],
    "llvm-passes/library": [
        "llvm-passes/emit/path", "llvm-passes/library/CallPlans", "llvm-passes/Remarks"],
    "llvm-passes/devices": ["llvm-passes/emit"],
    "llvm-passes/regions": ["llvm-passes/emit"],
    "llvm-passes/work": ["llvm-passes/emit/path"],
    "llvm-passes": [
        "llvm-passes/emit/hooks", "llvm-passes/library", "llvm-passes/devices",
        "llvm-passes/regions", "llvm-passes/work"],

    "clang-plugin/Compat": ["llvm-passes"],
    "clang-plugin/internals": ["clang-plugin/Compat"],
    "clang-plugin": ["clang-plugin/internals"],

    "runtime/host/arch": ["runtime/include/cygnet"],
    "runtime/host/base": ["runtime/host/arch"],
    "runtime/host/Parts": [],
    "runtime/host/os": ["runtime/host/base"],
    "runtime/host/loader": ["runtime/host/os"],
    "runtime/host/live": ["runtime/host/os"],
    "runtime/host/files": ["runtime/host/live", "runtime/host/Parts"],
    "runtime/host/tree": ["runtime/host/live"],
    "runtime/host/threads": ["runtime/host/tree", "runtime/host/Parts"],
    "runtime/host/output": ["runtime/host/files", "runtime/host/threads"],
    "runtime/host/addresses": ["runtime/host/output"],
    "runtime/host/sampling": ["runtime/host/addresses", "runtime/host/loader"],
    "runtime/host/observer": ["runtime/host/sampling"],
    "runtime/host/process": ["runtime/host/observer"],
    "runtime/host/libc": ["runtime/host/process"],
    "runtime/host/bytes": ["runtime/host/threads"],
    "runtime/host/work": ["runtime/host/threads"],
    "runtime/host/locks": ["runtime/host/threads"],
    "runtime/host/timeline": ["runtime/host/output"],
    "runtime/host/entries": ["runtime/host/process"],
    "runtime/host/devices": ["runtime/host/process"],
    "runtime/host/heap": ["runtime/host/libc"],
    "runtime/host/mpi": ["runtime/host/libc"],
    "runtime/host": ["runtime/host/heap", "runtime/host/mpi"],
    "runtime/openmp": ["runtime/host/devices", "runtime/host/locks"],

    "runtime/command/text": ["llvm-passes/selection", "runtime/include/cygnet"],
    "runtime/command/read": ["runtime/command/text", "runtime/host/files"],
    "runtime/command/narrow": ["runtime/command/read"],
    "runtime/command/estimate": ["runtime/command/narrow"],
    "runtime/command/symbols": ["runtime/command/text"],
    "runtime/command/parallel": ["runtime/command/estimate"],
    "runtime/command/model": ["runtime/command/parallel", "runtime/command/symbols"],
    "runtime/command/notes": ["runtime/command/model"],
    "runtime/command/lines": ["runtime/command/notes"],
    "runtime/command/report": ["runtime/command/lines"],
    "runtime/command/export": ["runtime/command/notes"],
    "runtime/command/diff": ["runtime/command/report"],
    "runtime/command/page": ["runtime/command/export", "runtime/command/diff"],
    "runtime/command/scale": ["runtime/command/diff"],
    "runtime/command/lists": ["runtime/command/notes"],
    "runtime/command/Compat": [],
    "runtime/command/cc": [
        "runtime/command/Compat", "llvm-passes/options", "runtime/include/cygnet"],
    "runtime/command/subcommands": [
        "runtime/command/page", "runtime/command/scale", "runtime/command/lists"],
    "runtime/command": ["runtime/command/subcommands", "runtime/command/cc"],
}

# An include of Format.h or Layout.h gives a file the names of all features. So the code of the
# core is searched for those names too. A Mutex or a Lock there is the runtime's own.
CORE_FOLDERS = ["llvm-passes/emit/path", "runtime/host/files", "runtime/host/live",
                "runtime/host/output", "runtime/host/threads", "runtime/host/tree"]
FEATURE_NAME = re.compile(
    r"\w*(Mpi|Device|Gpu|OpenMP|Library|Timeline|Heap)\w*|\b(is(Threads)?Lock|isTarget|holdLock)\b"
    r"|\b(format|layout|Tag)::(\w*Lock\w*|Transfer|Bytes|Root|Work)\b"
    r"|\bSiteKind::(?!Folded|Function)\w+")

# A module is a source with its header. All of selection/ does one job.
MOST_MODULES = 14
UNLIMITED_FOLDERS = ["llvm-passes/selection"]

SOURCE_FOLDERS = ["clang-plugin", "llvm-passes", "runtime"]
SOURCE_SUFFIXES = {".c", ".cpp", ".h", ".def", ".inc", ".S"}
# The folders that some target has on its include path.
INCLUDE_PATH = ["llvm-passes", "runtime/include", "runtime", "runtime/command", "clang-plugin"]
INCLUDE_DIRECTIVE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def check_table(layers: Layers) -> Iterator[str]:
    """Yields the table's own mistakes: a layer that has no row, and a cycle."""
    for layer, bases in layers.items():
        for base in bases:
            if base not in layers:
                yield f"error: {layer} is built on {base}, which is not in the table of layers"
    try:
        graphlib.TopologicalSorter(layers).prepare()
    except graphlib.CycleError as error:
        yield f"error: the table of layers has a cycle: {' -> '.join(reversed(error.args[1]))}"


def usable_layers(layer: str, layers: Layers) -> set[str]:
    return {layer}.union(*(usable_layers(base, layers) for base in layers[layer]))


def layer_of(file: Path, layers: Layers) -> str:
    module = str(file.with_suffix(""))
    return module if module in layers else str(file.parent)


def find_included_file(name: str, includer: Path, root: Path) -> Path | None:
    """Returns the project's file that `#include "name"` means, or None for a library's."""
    for folder in [*includer.parents, *map(Path, INCLUDE_PATH)]:
        candidate = Path(os.path.normpath(folder / name))
        if (root / candidate).is_file():
            return candidate
    return None


def check_source(source: Path, root: Path, layers: Layers) -> Iterator[str]:
    layer = layer_of(source, layers)
    usable = usable_layers(layer, layers)
    for number, line in enumerate((root / source).read_text().splitlines(), start=1):
        directive = INCLUDE_DIRECTIVE.match(line)
        included = find_included_file(directive[1], source, root) if directive else None
        if included and layer_of(included, layers) not in usable:
            yield f"{source}:{number}: error: {layer} may not include {included}"
        feature = FEATURE_NAME.search(line.partition("//")[0]) if layer in CORE_FOLDERS else None
        if feature:
            yield f"{source}:{number}: error: {layer} is core, and may not name {feature[0]}"


def check_folder_sizes(sources: Sequence[Path]) -> Iterator[str]:
    modules = Counter(str(module.parent) for module in {file.with_suffix("") for file in sources})
    for folder, count in sorted(modules.items()):
        if count > MOST_MODULES and folder not in UNLIMITED_FOLDERS:
            yield f"{folder}: error: {count} modules are more than {MOST_MODULES}; split it by job"


def check(root: Path, layers: Layers) -> list[str]:
    """Returns a message for each mistake in the table or, if it has none, in the sources."""
    if errors := list(check_table(layers)):
        return errors
    sources = sorted(file.relative_to(root) for folder in SOURCE_FOLDERS
                     for file in (root / folder).rglob("*") if file.suffix in SOURCE_SUFFIXES)
    for folder in sorted({layer_of(source, layers) for source in sources} - layers.keys()):
        errors.append(f"{folder}: error: this folder has sources, but is not a layer")
    for source in sources:
        if layer_of(source, layers) in layers:
            errors += check_source(source, root, layers)
    return [*errors, *check_folder_sizes(sources)]


def main() -> int:
    errors = check(Path(sys.argv[1] if len(sys.argv) > 1 else "."), LAYERS)
    if errors:
        print(*errors, "note: the table of layers is in test/dev/check_includes.py", sep="\n")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
