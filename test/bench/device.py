"""The size, registers and run time of an OpenMP target kernel."""

import re
from pathlib import Path

from measure import Command, Failed, Missing, run
from session import Session
from toolchain import OPTION, WORKLOADS, Toolchain, need_path, need_program

# The record EIATTR_REGCOUNT in .nv.info: its tag and size, a function, and the count.
CUBIN_REGISTERS = re.compile(rb"\x04\x2f\x08\x00....(.)\0\0\0", re.S)


def build_kernels(tools: Toolchain, *target: str) -> dict[str, Path]:
    builds = {"plain": tools.plain, "stub": [*tools.load, "-finstrument-functions"],
              "count": [*tools.profile, f"{OPTION}device=count"]}
    return {name: tools.build("kernel", WORKLOADS / "kernel.c", *tools.openmp(), *target, *flags)
            for name, flags in builds.items()}


def device_image(tools: Toolchain, program: Path) -> Path:
    image = program.with_suffix(".image")
    run(tools.llvm / "bin/llvm-objcopy", f"--dump-section=.llvm.offloading={image}", program,
        "/dev/null")
    package = image.read_bytes()
    image.write_bytes(package[package.index(b"\x7fELF"):])
    return image


def code_bytes(tools: Toolchain, image: Path) -> int:
    sections = run(tools.llvm / "bin/llvm-size", "-A", image)
    return sum(map(int, re.findall(r"^\.text\S*\s+(\d+)", sections, re.M)))


def registers(tools: Toolchain, gpu: str, image: Path) -> int:
    if gpu.startswith("sm_"):
        return max(ord(count) for count in CUBIN_REGISTERS.findall(image.read_bytes()))
    notes = run(tools.llvm / "bin/llvm-readelf", "--notes", image)
    return max(map(int, re.findall(r"\.vgpr_count:\s*(\d+)", notes)))


def code(session: Session, gpu: str, *flags: str) -> None:
    tools = session.tools
    images = {name: device_image(tools, program) for name, program
              in build_kernels(tools, f"--offload-arch={gpu}", *flags).items()}
    plain = code_bytes(tools, images["plain"])
    session.figure(f"{gpu}: code, uninstrumented", plain, "B")
    session.figure(f"{gpu}: code with the stubs", code_bytes(tools, images["stub"]), "B", plain)
    session.figure(f"{gpu}: code with device=count", code_bytes(tools, images["count"]), "B")
    for name, label in ("plain", "uninstrumented"), ("count", "with device=count"):
        session.figure(f"{gpu}: registers, {label}", registers(tools, gpu, images[name]), "")


def kernel_time(session: Session) -> None:
    try:
        capability = run(need_program("nvidia-smi"), "--query-gpu=compute_cap",
                         "--format=csv,noheader").split()[0]
    except (Failed, Missing) as reason:
        raise Missing("no NVIDIA GPU") from reason
    programs = build_kernels(session.tools, f"--offload-arch=sm_{capability.replace('.', '')}")
    runs = session.compare({name: Command([programs[name]], {"OMP_TARGET_OFFLOAD": "mandatory"})
                            for name in ("plain", "count")})
    session.figure("run time, uninstrumented", runs["plain"].printed, "ms")
    session.figure("run time with device=count", runs["count"].printed / runs["plain"].printed,
                   "x", 1.05)


def code_and_time(session: Session) -> None:
    """an OpenMP target kernel whose function does 100 operations"""
    need_path(session.tools.llvm / "lib/libomptarget.devicertl.a")
    with session.part("NVPTX code"):
        need_path(Path("/usr/local/cuda/bin/ptxas"))
        code(session, "sm_90")
    with session.part("AMDGPU code"):
        libraries = next(Path("/usr/lib").glob("*/amdgcn/bitcode"), None)
        if not libraries:
            raise Missing("no rocm-device-libs")
        code(session, "gfx90a", f"--rocm-device-lib-path={libraries}")
    with session.part("kernel run time"):
        kernel_time(session)
