//===- EntryPoints.h - The runtime's symbols that probes use --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each symbol ends in the version of Layout.h, so code that was compiled for
// another layout fails to link or load.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_ENTRYPOINTS_H
#define CYGNET_ENTRYPOINTS_H

#include "cygnet/Allocators.h"
#include "cygnet/GpuLayout.h"
#include "cygnet/Layout.h"
#include "cygnet/MpiLayout.h"

#define CYGNET_JOIN_(Name, Version) __cygnet_##Name##_layout##Version
#define CYGNET_JOIN(Name, Version) CYGNET_JOIN_(Name, Version)
#define CYGNET_QUOTE_(Symbol) #Symbol
#define CYGNET_QUOTE(Symbol) CYGNET_QUOTE_(Symbol)
/// These macros spell the symbol of an entry point, as an identifier and as a
/// string.
#define CYGNET_ENTRY(Name) CYGNET_JOIN(Name, CYGNET_LAYOUT_VERSION)
#define CYGNET_ENTRY_NAME(Name) CYGNET_QUOTE(CYGNET_ENTRY(Name))

#pragma GCC visibility push(default)
extern "C" {
extern __thread cygnet::layout::ThreadSlots CYGNET_ENTRY(thread)
    __attribute__((tls_model("initial-exec")));

/// A probe's exit uses this alias of the TLS variable `thread`. The compiler
/// then loads the TLS offset anew, and does not keep it in a register across
/// calls.
extern __thread cygnet::layout::ThreadSlots CYGNET_ENTRY(thread_at_exit)
    __attribute__((tls_model("initial-exec")));

/// An executable that defines `thread` itself passes the address of its
/// definition to this function.
void CYGNET_ENTRY(use_slots)(const cygnet::layout::ThreadSlots *);

/// Code that is compiled with `-femulated-tls` calls this to find `thread`.
cygnet::layout::ThreadSlots *CYGNET_ENTRY(find_slots)();

/// This does all that a probe does on entry: it counts the call, and moves the
/// thread to the callee's row. It returns the caller's row.
///
/// x86-64 also has `enter_preserving`, which takes its value in r10 and keeps
/// all general registers but rax and r11. `enter_anywhere` keeps r11 too, and
/// needs no stack frame in its caller. It is called with the stack pointer
/// RedZoneBytes lower, which the caller undoes afterwards.
cygnet::layout::Edge *CYGNET_ENTRY(enter)(const cygnet::layout::Site *);

/// This counts a call but leaves the thread where it is, and returns the
/// callee's row. x86-64 also has `count_anywhere`.
cygnet::layout::Edge *CYGNET_ENTRY(count)(const cygnet::layout::Site *);

/// A library call's probe calls this to count bytes if its row has no edge to
/// the annex for bytes, or if there is more than 1 GiB. x86-64 also has
/// `add_bytes_anywhere`, which is like `enter_anywhere`.
void CYGNET_ENTRY(add_bytes)(uint64_t Bytes);

/// Compiled code calls an allocator through these, since the linker may bind
/// its calls in a way that the runtime cannot intercept. They take the
/// allocator's arguments, and the function to pass those to.
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  uintptr_t CYGNET_ENTRY(allocator_##Symbol)(                                  \
      uintptr_t, uintptr_t, uintptr_t, cygnet::layout::AllocatorFunction *);
#include "cygnet/Allocators.def"

/// A constructor calls this in each file that wants no nodes for some
/// allocators.
void CYGNET_ENTRY(skip_allocators)(cygnet::layout::AllocatorSet);

/// Compiled code calls these beside its calls of `mmap` and its kin, inside
/// their probes.
void CYGNET_ENTRY(after_mmap)(void *Result, size_t Bytes, int Flags);
void CYGNET_ENTRY(after_mremap)(void *Result, void *Old, size_t OldBytes,
                                size_t Bytes);
void CYGNET_ENTRY(before_munmap)(void *Start, size_t Bytes);

/// This adds work to the current path, as `add_bytes` adds bytes. x86-64 also
/// has `add_work_anywhere`.
void CYGNET_ENTRY(add_work)(uint64_t Work);

/// Compiled code calls MPI through this, as it does allocators. \p Arguments
/// has room for layout::MostMpiArguments words.
uintptr_t CYGNET_ENTRY(call_mpi)(cygnet::layout::MpiCallee *,
                                 uintptr_t *Arguments);

/// A constructor calls this for each function of MPI that its file wants no
/// nodes for, or with null if the file wants none by default.
void CYGNET_ENTRY(skip_mpi)(const char *Symbol);

extern __thread cygnet::layout::LockSlots CYGNET_ENTRY(locks)
    __attribute__((tls_model("initial-exec")));

/// Code that is compiled with `-femulated-tls` calls this to find `locks`.
cygnet::layout::LockSlots *CYGNET_ENTRY(find_locks)();

/// This follows a call that takes a lock, unless the probe can push the lock by
/// itself (see layout::LockStack). \p Outcome has the bits of
/// layout::LockOutcome.
void CYGNET_ENTRY(after_lock)(const void *Lock, uint32_t Outcome);

/// `before_unlock` precedes each release that the probe cannot pop by itself,
/// and each wait for a condition variable. `after_relock` follows such a wait,
/// and gets the row that `before_unlock` returned.
cygnet::layout::Edge *CYGNET_ENTRY(before_unlock)(const void *Lock);
void CYGNET_ENTRY(after_relock)(const void *Lock, cygnet::layout::Edge *Row);

/// This is the personality routine of a function that has no landing pads, as
/// in C, but may be called by code that throws through it.
int CYGNET_ENTRY(pass_exception)(int Version, int Actions, uint64_t Class,
                                 void *Exception, void *Frame);

/// A personality routine calls this for a frame whose only landing pads are its
/// probe's. If it returns true, the frame is to be unwound without them.
bool CYGNET_ENTRY(skips_landing)(int Actions, const void *Exception,
                                 uintptr_t Stack, uint64_t SiteId);

/// The probe of a root or of a `region:` function calls this on each entry. It
/// counts the entry, and returns the function's row or, if the entry is not
/// collected, an uncollected row.
cygnet::layout::Edge *CYGNET_ENTRY(begin_entry)(const cygnet::layout::Site *,
                                                cygnet::layout::RootEntry *);
/// Such a probe calls this at each exit, to time the entry.
void CYGNET_ENTRY(end_entry)(const cygnet::layout::RootEntry *);

/// This is `cygnet_region_begin` for a name that has its site already.
void CYGNET_ENTRY(begin_region)(const cygnet::layout::Site *);
/// A landing pad moves the thread to its function's path. This moves it back
/// into the function's running requests, and into that many of its regions.
void CYGNET_ENTRY(reenter_regions)(uint32_t Regions);

/// A coroutine calls these around a suspension inside \p Count regions of its
/// own.
void CYGNET_ENTRY(park_regions)(cygnet::layout::ParkedRegions *,
                                uint32_t Count);
void CYGNET_ENTRY(unpark_regions)(cygnet::layout::ParkedRegions *);

/// Returns the site of the region that an annotation of another tool names.
const cygnet::layout::Site *CYGNET_ENTRY(name_region)(const void *Name,
                                                      uint32_t NameForm);
/// These follow calls of NVTX and ROCTX that return an \p Id, which is 0 if no
/// tool is attached. They return the id that the program is to get.
uint64_t CYGNET_ENTRY(register_name)(const cygnet::layout::Site *, uint64_t Id);
uint64_t CYGNET_ENTRY(start_range)(const cygnet::layout::Site *, uint64_t Id);
void CYGNET_ENTRY(end_range)(uint64_t Id);

/// In a file whose lists have roots or regions, these are a coroutine's probe.
/// It calls the first once, the second at the start of each run, the third at
/// each landing pad, and the last at the end of each run.
cygnet::layout::CoroutineOrigin
    CYGNET_ENTRY(create_coroutine)(const cygnet::layout::Site *);
void CYGNET_ENTRY(enter_coroutine)(const cygnet::layout::Site *,
                                   uint64_t Request, void *Creator);
void CYGNET_ENTRY(land_in_coroutine)();
void CYGNET_ENTRY(leave_coroutine)(uint32_t HasEnded);

/// A constructor calls this in each file whose lists have context roots.
void CYGNET_ENTRY(use_roots)();

/// These surround each call of one of layout::FiberSwitches. `before_switch`
/// returns the thread's row, and `after_switch` makes that row current on the
/// thread that resumes the fiber.
cygnet::layout::Edge *CYGNET_ENTRY(before_switch)();
void CYGNET_ENTRY(after_switch)(cygnet::layout::Edge *);

/// A constructor calls one of these in each file that concerns a device.
void CYGNET_ENTRY(add_device_unit)(const cygnet::layout::DeviceUnit *);
void CYGNET_ENTRY(add_gpu_unit)(const cygnet::layout::GpuUnit *);

/// These surround each call of CUDA or HIP that launches, copies or waits.
void CYGNET_ENTRY(before_gpu_call)(cygnet::layout::GpuCall *);
void CYGNET_ENTRY(after_gpu_call)(cygnet::layout::GpuCall *, int Status);

/// These surround each call of libomptarget for a directive. `before_target`
/// returns the row to restore afterwards, and \p Status is the result of
/// `__tgt_target_kernel`.
cygnet::layout::Edge *CYGNET_ENTRY(before_target)(int64_t Device);
void CYGNET_ENTRY(after_target_launch)(cygnet::layout::Edge *, int64_t Device,
                                       int Status);
void CYGNET_ENTRY(after_target_data)(cygnet::layout::Edge *, int64_t Device);
/// This follows a `taskwait` or `taskgroup` in a file that launches target
/// regions.
void CYGNET_ENTRY(after_task_wait)();
}
#pragma GCC visibility pop

/// A program's section .comment has this text and an MD5 for each source file
/// that was compiled into it with debug information.
#define CYGNET_SOURCE_MARK "cygnet source "

#endif // CYGNET_ENTRYPOINTS_H
