"""Features and substitutions of the lit suites; docs/architecture.md lists them."""

import glob
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats


def make_prefix(folder, runtime, compiler_script):
    """Makes a prefix with the runtime of another folder, and a script for its compilers."""
    shutil.rmtree(folder, ignore_errors=True)
    for part in ["bin", "libexec", "share"]:
        shutil.copytree(build / part, folder / part, symlinks=True)
    (folder / "include").symlink_to(build / "include")
    (folder / "lib").mkdir()
    libraries = [*runtime.glob("*"), *build.glob("lib/cygnet-*.so"), *build.glob("lib/*-linux-gnu")]
    for name, library in {library.name: library for library in libraries}.items():
        (folder / "lib" / name).symlink_to(library)
    for compiler in ["clang", "clang++"]:
        (folder / "bin" / compiler).symlink_to(inputs / compiler_script)
    return folder


config = globals()["config"]
major = config.llvm_major
build = Path(config.cygnet_build)
downloads = Path(config.cygnet_downloads)
tools = Path(config.llvm_tools)
inputs = Path(config.cygnet_source) / "test/Inputs"

config.name = f"Cygnet-{major}"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".hip", ".f90", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "unit", "fuzz"]
config.test_source_root = os.path.join(config.cygnet_source, "test")
config.test_exec_root = str(build / "test")
own_build = build
variant = config.cygnet_variant
if variant:
    config.name += f"-{variant}"
    config.test_exec_root += f"-{variant}"
    config.environment["LLVM_TOOLS"] = str(tools)
if variant == "aarch64":
    build = make_prefix(build / "test-aarch64/prefix", build / "lib/aarch64-linux-gnu",
                        "arm-clang.sh")
else:
    config.available_features.add("native")
if variant == "oldest-glibc":
    config.available_features.add(variant)
    # These build a runtime of their own, and so would not test this variant's.
    config.excludes += ["stress-is-exact-and-clean.test", "runtime-is-clean-under-sanitizers.test"]
    config.environment["OLDEST_GLIBC"] = str(downloads / variant)
    build = make_prefix(build / "test-oldest-glibc/prefix", build.parent / "oldest-glibc/lib",
                        "oldest-glibc-clang.sh")
elif any("/sysroot" in file.read_text() for file in tools.glob("*.cfg")):
    # This is conda-forge's toolchain. The rpath in its config files would make each step a link.
    [sysroot] = tools.parent.glob("*/sysroot")
    config.environment["CCC_OVERRIDE_OPTIONS"] = f"#^--no-default-config ^--sysroot={sysroot}"
else:
    config.available_features.add("system-libc")

# conda-forge keeps FileCheck and its kin in libexec.
search_path = [build / "bin", tools, tools / "../libexec/llvm", downloads / "go/bin",
               os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, search_path))
config.environment["LIBRARY_PATH"] = config.llvm_libraries
config.environment["LD_LIBRARY_PATH"] = config.llvm_libraries
config.environment["HOME"] = config.test_exec_root
# Reports then wrap no sentence, unless a test is about their width.
config.environment["COLUMNS"] = "1000"
config.environment["LC_ALL"] = "C.UTF-8"
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["CPATH"] = str(inputs)
config.environment["PYTHONPATH"] = os.path.join(config.test_source_root, "Inputs")
config.available_features.add(f"llvm-{major}")
if config.cygnet_has_unit_tests:
    config.available_features.add("unit-tests")

substitutions = {}


def offer(feature, *patterns):
    """If a path matches a pattern, turns the feature on and makes %{feature} that path."""
    for pattern in patterns:
        for path in sorted(glob.glob(str(pattern))):
            config.available_features.add(feature)
            substitutions[f"%{{{feature}}}"] = path
            return path
    return None


def offer_library(feature, *patterns):
    """The same for something that is built for this machine's C library."""
    path = offer(feature, *patterns)
    if path and "system-libc" not in config.available_features:
        config.available_features.remove(feature)
        return None
    return path


for program in ["autoreconf", "ccache", "chromium", "dpkg-deb", "gcc", "gdb", "git", "go",
                "ld.gold", "make", "meson", "node", "qemu-aarch64", "sccache", "strace",
                "uftrace", "valgrind"]:
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)

if "system-libc" in config.available_features and subprocess.run(
        "perl -MExtUtils::MakeMaker -e1", shell=True, stderr=subprocess.DEVNULL).returncode == 0:
    config.available_features.add("perl")
if len(os.sched_getaffinity(0)) > 1:
    config.available_features.add("two-cores")
if os.geteuid() == 0:
    config.available_features.add("root")
if subprocess.run(["unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc",
                   "true"], stderr=subprocess.DEVNULL).returncode == 0:
    config.available_features.add("namespaces")

offer_library("flang", tools / "flang", tools / "flang-new")
offer("other-llvm", f"/usr/lib/llvm-{22 if major == '19' else 19}/bin")
if tools == Path(f"/usr/lib/llvm-{major}/bin"):
    config.available_features.add("debian-llvm")
offer("googletest", "/usr/src/googletest/googletest")
offer("arm-runtime", build / "lib/aarch64-linux-gnu")
offer_library("python-headers", "/usr/include/python3*/Python.h")
offer_library("gperftools", "/usr/lib/*/libprofiler.so")
offer_library("jemalloc", "/usr/lib/*/libjemalloc.so")
offer_library("mimalloc", "/usr/lib/*/libmimalloc.so")
offer_library("libunwind", "/usr/lib/*/libunwind.so.8")
offer_library("lapack", "/usr/lib/*/liblapack.so")
offer_library("json", "/usr/include/nlohmann/json.hpp")
offer_library("boost-fiber", "/usr/lib/*/libboost_fiber.so")
offer_library("libseccomp", "/usr/include/seccomp.h")
offer_library("nginx", downloads / "nginx")
offer("new-cmake", downloads / "oldest-glibc/bin/cmake", tools / "cmake")
offer("nvtx", downloads / "nvtx/targets/*/include")
offer_library("kokkos", "/usr/lib/*/libtrilinos_kokkoscore.so")
offer("lua", downloads / "lua/src")
offer_library("libomp16", downloads / "libomp16/usr/lib/llvm-16/lib")
if libcxx := offer_library("libcxx", downloads / f"libcxx{major}/usr/lib/llvm-{major}"):
    substitutions["%{libcxx}"] = (f"-nostdinc++ -isystem {libcxx}/include/c++/v1 -nostdlib++ "
                                  f"{libcxx}/lib/libc++.a {libcxx}/lib/libc++abi.a")
offer("flamegraph", "/usr/share/perl5/Devel/NYTProf/flamegraph.pl", "/usr/bin/flamegraph.pl")
offer("speedscope", downloads / "speedscope/node_modules/speedscope")
offer("rocm", "/usr/lib/*/amdgcn/bitcode", "/usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode")
offer("ptxas", "/usr/local/cuda/bin/ptxas")
if int(major) >= 22:  # An older Clang cannot read CUDA 13's headers.
    offer("cuda", "/usr/local/cuda/lib64")
offer("gpu", "/dev/nvidiactl")
offer("cuda12", downloads / "cuda12")
offer("gpu-rtl", Path(config.llvm_libraries) / "libomptarget.devicertl.a")
if offer_library("hip", "/usr/include/hip/hip_runtime.h"):
    substitutions["%{hip}"] = ("--rocm-path=/usr -mcode-object-version=5 "
                               f"--hip-device-lib-path={substitutions.get('%{rocm}')}")
    if int(major) >= 22:
        substitutions["%{hip}"] += f" -include {inputs}/wavefront-size.h"
offloading = offer_library("libomptarget", Path(config.llvm_libraries) / "libomptarget.so",
                           downloads / f"liboffload{major}/lib/libomptarget.so")
offloading = os.path.dirname(offloading) if offloading else config.llvm_libraries
for variable in "LIBRARY_PATH", "LD_LIBRARY_PATH":
    config.environment[variable] += os.pathsep + offloading

# Debian installs both MPIs side by side, and `mpirun` may be either's.
for mpi, c, fortran, launch in [
    ("mpich", "$(pkg-config --cflags --libs mpich)", "-lmpichfort", ""),
    ("openmpi", "$(pkg-config --cflags --libs ompi-c)",
     "$(pkg-config --variable=includedir ompi-fort | sed s/^/-I/) -lmpi_mpifh",
     "--allow-run-as-root --oversubscribe --mca btl self,vader"),
]:
    if offer_library(mpi, f"/usr/bin/mpirun.{mpi}"):
        substitutions[f"%{{{mpi}-c}}"] = c
        substitutions[f"%{{{mpi}-fortran}}"] = fortran
        substitutions[f"%{{{mpi}-run}}"] = f"mpirun.{mpi} {launch}"

if mpi5 := offer_library("mpi-abi", downloads / "mpi5/lib/libmpi_abi.so"):
    mpi5 = Path(mpi5).parents[1]
    substitutions["%{mpi-abi-c}"] = (f"-DMPI_ABI -I{mpi5}/include {mpi5}/lib/libmpi_abi.so "
                                     f"-Wl,-rpath,{mpi5}/lib,--allow-shlib-undefined")
    substitutions["%{mpi-abi-run}"] = f"{mpi5}/bin/mpiexec"
offer_library("petsc", "/usr/lib/*/libpetsc_real.so.3.??")
offer_library("mpi4py", "/usr/lib/python3/dist-packages/mpi4py")

if "mpich" in config.available_features and any(
        b"mpi_send_f08ts_large_" in Path(library).read_bytes()
        for library in glob.glob("/usr/lib/*/libmpichfort.so")):
    config.available_features.add("mpich-large-f08")

# Only one version's libomp-dev can be installed, so ./dev unpacks the other's.
omp_header = f"lib/clang/{major}/include/omp.h"
if offer("openmp", tools.parent / omp_header, tools.parent / "include/omp.h"):
    substitutions["%{openmp}"] = "-fopenmp"
    # conda-forge keeps omp-tools.h among all other headers.
    if (tools.parent / "include/omp-tools.h").exists():
        substitutions["%{openmp}"] += f" -idirafter {tools.parent}/include"
elif header := offer("openmp", downloads / f"libomp{major}/usr/lib/llvm-{major}" / omp_header):
    libomp = os.path.dirname(sorted(glob.glob("/usr/lib/llvm-*/lib/libomp.so"))[-1])
    substitutions["%{openmp}"] = f"-fopenmp -idirafter {os.path.dirname(header)}"
    config.environment["LIBRARY_PATH"] += os.pathsep + libomp

layout_header = Path(config.cygnet_source) / "runtime/include/cygnet/Layout.h"
layout_version = re.findall(r"define CYGNET_LAYOUT_VERSION (\d+)", layout_header.read_text())[0]
plugin = build / f"lib/cygnet-clang-{major}.so"
passes = build / f"lib/cygnet-passes-{major}.so"
substitutions.update({
    "%{plugin}": plugin,
    "%{passes}": passes,
    "%{flang-plugin}": f"-Xflang -load -Xflang {passes} -fpass-plugin={passes}",
    "%{workloads}": Path(config.test_source_root) / "bench/workloads",
    "%{hooks}": f"-fplugin={plugin} -finstrument-functions",
    "%{late-hooks}": f"-fplugin={plugin} -finstrument-functions-after-inlining",
    "%{profile}": f"--config={build}/share/cygnet/profile-{major}.cfg",
    "%{arg}": "-fplugin-arg-cygnet-",
    "%{opt}": f"opt -load-pass-plugin={passes}",
    "%{cpu-offload}": f"{substitutions.get('%{openmp}')} -fopenmp-targets=x86_64-pc-linux-gnu "
                      f"-Wl,-rpath,{offloading}",
    "%{scratch}": "rm -rf %t && mkdir -p %t && cd %t",
    "%{split}": "rm -rf %t && split-file %s %t && cd %t",
    "%{inputs}": inputs,
    "%{build}": build,
    "%{own-build}": own_build,
    "%{source}": config.cygnet_source,
    "%{llvm}": major,
    "%{layout}": f"layout{layout_version}",
    "%{python}": sys.executable,
    "%{lit}": f"{sys.executable} {os.path.abspath(sys.argv[0])}",
    "%{events}": f"{sys.executable} {inputs}/events.py",
    "%{figures}": f"{sys.executable} {inputs}/figures.py",
    "%{same-code}": f"{sys.executable} {inputs}/same_code.py",
    "%{paths}": "cygnet export --format=folded --weight=calls",
})
config.substitutions += [(key, str(value)) for key, value in substitutions.items()]
