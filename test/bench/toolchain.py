"""One LLVM version with its build of Cygnet, and the programs they have built."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path

from measure import Missing, Word, run

WORKLOADS = Path(__file__).resolve().parent / "workloads"
TEST_INPUTS = Path(__file__).resolve().parents[1] / "Inputs"
OPTION = "-fplugin-arg-cygnet-"


def need_program(name: str) -> str:
    if not shutil.which(name):
        raise Missing(f"no {name}")
    return name


def need_path(path: Path) -> Path:
    if not path.exists():
        raise Missing(f"no {path}")
    return path


def in_layout(seed: int) -> list[str]:
    """The options that link a program's functions in a random order."""
    return ["-fuse-ld=lld", f"-Wl,--shuffle-sections=.text*={seed}"]


def write_if_changed(path: Path, text: str) -> Path:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    return path


class Toolchain:
    def __init__(self, major: int, build: Path, downloads: Path, cache: Path) -> None:
        self.major = major
        self.downloads = downloads
        self.cache = cache
        from_conda = downloads / f"llvm-{major}"
        self.llvm = from_conda if from_conda.exists() else Path(f"/usr/lib/llvm-{major}")
        self.clang = self.llvm / "bin/clang"
        self.cygnet = build / "bin/cygnet"
        self.plugin = build / f"lib/cygnet-clang-{major}.so"
        self.cc: tuple[Word, ...] = self.cygnet, "cc"
        self.plain: list[str] = []
        self.load = [f"-fplugin={self.plugin}", f"-fpass-plugin={self.plugin}"]
        self.profile = [f"--config={build}/share/cygnet/profile-{major}.cfg"]
        # These are what `cygnet cc` adds when it links an executable, when it also compiles in
        # that step, and when lld does LTO.
        self.slots = [f"-Wl,{build}/lib/cygnet-slots.o"]
        self.executable = [*self.profile, *self.slots, f"{OPTION}executable"]
        self.in_linker = [f"-Wl,--load-pass-plugin={build}/lib/cygnet-passes-{major}.so"]
        cache.mkdir(parents=True, exist_ok=True)

    def build(self, name: str, *arguments: Word, clang: Word | None = None,
              before: Sequence[Word] = ()) -> Path:
        """Compiles at -O2, unless the result is newer than the files it comes from."""
        words = [str(word) for word in (*before, clang or self.clang, "-O2", *arguments)]
        output = self.cache / f"{name}-{hashlib.sha1(repr(words).encode()).hexdigest()[:8]}"
        inputs = [path for word in words if (path := Path(word.rpartition("=")[2])).is_file()]
        if self.profile[0] in words or str(self.cygnet) in words:
            inputs.append(self.plugin)
        if not output.exists() or any(
                path.stat().st_mtime > output.stat().st_mtime for path in inputs):
            run(*words, "-o", output, env={"LIBRARY_PATH": str(self.llvm / "lib")})
        return output

    def code_and_constants(self, program: Word) -> int:
        """The bytes of all sections that are loaded and not written to."""
        return int(run(self.llvm / "bin/llvm-size", program).splitlines()[1].split()[0])

    def empty_hooks(self) -> Path:
        return self.build("hooks.so", "-shared", "-fPIC", WORKLOADS / "empty-hooks.c")

    def openmp(self) -> list[str]:
        """Only one version's libomp-dev can be installed, so ./dev unpacks the other's."""
        headers = f"lib/clang/{self.major}/include"
        if (self.llvm / headers / "omp.h").exists():
            return ["-fopenmp", f"-Wl,-rpath,{self.llvm}/lib"]
        root = need_path(self.downloads / f"libomp{self.major}/usr/lib/llvm-{self.major}")
        installed = [f"-L{path.parent}" for path in Path("/usr/lib").glob("llvm-*/lib/libomp.so")]
        return ["-fopenmp", f"-idirafter{root / headers}", *installed]
