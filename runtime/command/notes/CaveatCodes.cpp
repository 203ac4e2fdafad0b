//===- CaveatCodes.cpp - The sentences for what the runtime noted ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/CaveatCodes.h"
#include "cygnet/Format.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

using format::CaveatCode;

Caveat describeCode(uint64_t Code) {
  switch (static_cast<CaveatCode>(std::min<uint64_t>(Code, UINT8_MAX))) {
  case CaveatCode::NoBackgroundThread:
    return {"no_background_thread",
            "The runtime could not start a thread, so time off the CPU is "
            "shared out as CPU time is, and may have been spent elsewhere."};
  case CaveatCode::NoOpenMPTool:
    return {"no_openmp_tool",
            "OpenMP's tool interface (OMPT) was off, as with OMP_TOOL=disabled "
            "or the static runtime, or another tool took it: locks, waits and "
            "target transfers are missing, and worker threads are not beneath "
            "their callers.",
            "Link dynamically, and leave OMP_TOOL unset."};
  case CaveatCode::GnuOpenMP:
    return {"gnu_openmp",
            "The program uses libgomp, which has no tool interface (OMPT): its "
            "regions, locks and waits are missing, and its worker threads are "
            "not beneath their callers.",
            "Link with -fopenmp=libomp."};
  case CaveatCode::DeviceCountsPending:
    return {"device_counts_pending",
            "Device counts are missing for the last part of the run. They are "
            "read at most once for each save, after a synchronisation, and "
            "then at exit, which the program had not reached."};
  case CaveatCode::DeviceCountsLost:
    return {"device_counts_lost",
            "Some device counts are missing: a kernel was still running, or "
            "the device could not be read."};
  case CaveatCode::NoTargetEvents:
    return {"no_target_events",
            "The bytes that target directives moved are not known, since "
            "libomptarget sent no events (OMPT). It needs to find a file named "
            "libomp.so, so put its folder on LD_LIBRARY_PATH."};
  case CaveatCode::TimelineLost:
    return {"timeline_lost",
            "Some threads have no timeline, since there was "
            "no memory left for one. A span or a trace lacks their time.",
            RaiseMemoryLimit};
  case CaveatCode::NoRootEntered:
    return {"no_root_entered",
            "Only calls beneath context roots are "
            "collected, and no root was entered.",
            "Check the list's 'root:' rules with 'cygnet check'."};
  case CaveatCode::ThreadsLost:
    return {"threads_lost",
            "Some threads are missing: they started when "
            "CYGNET_MAX_MEMORY was used up.",
            RaiseMemoryLimit};
  case CaveatCode::MergedRecursion:
    return {"merged_recursion",
            "Recursion is folded: later rounds of a cycle are on the paths of "
            "its first rounds. Each function's calls and total are whole."};
  case CaveatCode::TimeOff:
    return {"time_off", "CYGNET_TIME=off: calls were counted, and no time was "
                        "sampled."};
  case CaveatCode::AddressesLost:
    return {"addresses_lost",
            "Half of CYGNET_MAX_MEMORY was used up, so some "
            "CPU time has its path but no source line.",
            RaiseMemoryLimit};
  case CaveatCode::NoSampleSignal:
    return {"no_sample_signal",
            "Threads could not sample themselves: the kernel offered no safe "
            "signal, or the program ran under a debugger or a tracer."};
  case CaveatCode::OutOfAddresses:
    return {"out_of_addresses",
            "The system gave the runtime no more memory, as under 'ulimit -v'. "
            "It went on as if CYGNET_MAX_MEMORY had been reached."};
  case CaveatCode::HiddenSlots:
    return {"hidden_slots",
            "Call paths and times are wrong, since the program's link hid a "
            "variable from the runtime. Build it with 'cygnet cc --no-slots'."};
  case CaveatCode::SmallSignalStack:
    return {"small_signal_stack",
            "A thread could not sample itself, since its stack or its signal "
            "stack has no room for that. A signal stack of 64 KiB would."};
  case CaveatCode::OtherCpuTimer:
    return {"other_cpu_timer",
            "The program has a CPU timer of its own, as other profilers do, so "
            "Cygnet stopped its timer, which places system time."};
  case CaveatCode::SignalBlocked:
    return {"signal_blocked", "A thread could not sample itself while it "
                              "blocked all signals by a raw system call."};
  case CaveatCode::SeccompFilter:
    return {
        "seccomp_filter",
        "The program's seccomp filter forbids system calls that the "
        "runtime needs. Times from then on may be missing or misplaced. Allow "
        "the calls that the manual's page on servers lists, or set "
        "CYGNET_TIME=off."};
  case CaveatCode::UnseenIdChange:
    return {"unseen_id_change",
            "The program's threads had different user or group ids, so the "
            "runtime ended its own. Later time off the CPU may be misplaced."};
  case CaveatCode::SharedMemoryChild:
    return {"shared_memory_child",
            "A child of clone shared its parent's memory and thread-local "
            "variables. Its calls are mixed with the parent's, and some calls "
            "of both may be lost or on wrong paths."};
  case CaveatCode::UnseenFiberSwitch:
    return {
        "unseen_fiber_switch",
        "The program runs functions on stacks of its own, as fibers do, and "
        "switches them in a way that Cygnet does not know. Paths may be "
        "wrong after a switch. Each function's count is whole."};
  case CaveatCode::OwnNamespace:
    return {"own_namespace", "The runtime was loaded by dlmopen, so calls were "
                             "counted, and no time was sampled."};
  case CaveatCode::MpiBytesUnknown:
    return {"mpi_bytes_unknown",
            "Some bytes of MPI calls are missing: the program's MPI lacks a "
            "function such as PMPI_Type_size, or a type has 2 GiB or more."};
  case CaveatCode::MpiNotIntercepted:
    return {"mpi_not_intercepted",
            "The runtime could not intercept all of MPI, as when it is linked "
            "statically. Calls from code that Cygnet did not compile may be "
            "missing, and the bytes of calls from Fortran.",
            "Link MPI dynamically."};
  case CaveatCode::MpiMessagesLost:
    return {"mpi_messages_lost",
            "Some messages are in no pair of ranks: they went to a process "
            "outside MPI_COMM_WORLD, the program's MPI is of an unknown "
            "family, or half of CYGNET_MAX_MEMORY was used up."};
  case CaveatCode::HeldFileFull:
    return {
        "held_file_full",
        "Some saves or processes are missing: the file that was made before "
        "the program gave up its rights had no more room. Its size is half "
        "of CYGNET_MAX_MEMORY.",
        RaiseMemoryLimit};
  case CaveatCode::EndedAbruptly:
    return {"ended_abruptly",
            "A process ended without calling exit, as by a signal. Every call "
            "is counted, but the times of its last moments may be incomplete."};
  case CaveatCode::SummedChildren:
    return {"summed_children",
            "Ended children of a process that gave up its rights are added up "
            "as one process, which has no timeline or slow entries."};
  case CaveatCode::NotIntercepted:
    return {"not_intercepted",
            "The runtime could not intercept libc's functions, so calls were "
            "counted, and no time was sampled."};
  case CaveatCode::AllocatorOfSanitizer:
    return {"allocator_of_sanitizer",
            "A sanitizer has replaced the allocator, so only the allocations "
            "that profiled code makes itself were counted, and no block was "
            "followed."};
  case CaveatCode::AllocatorInProgram:
    return {"allocator_in_program",
            "The program has malloc linked into it. Calls of it through "
            "pointers, or from static libraries that Cygnet did not compile, "
            "are missing, and blocks that those free may seem to be held.",
            "Link the allocator dynamically."};
  case CaveatCode::AllocatorNotIntercepted:
    return {"allocator_not_intercepted",
            "The runtime could not intercept the allocator, so only the "
            "allocations that profiled code makes itself were counted, and no "
            "block was followed."};
  case CaveatCode::BlocksLost:
    return {"blocks_lost",
            "The peak, the live bytes and the mappings are partial: there was "
            "no memory left to follow some blocks. Raise CYGNET_MAX_MEMORY or "
            "the system's limit. Allocations and their bytes are whole."};
  case CaveatCode::RegionNotBegun:
    return {
        "region_not_begun",
        "A region was ended where none had begun, and that end was ignored.",
        "Give each end a begin."};
  case CaveatCode::RegionNotEnded:
    return {"region_not_ended",
            "A function returned or threw while its region was open, or while "
            "it ran a request. Such a region is not timed, and what ran "
            "afterwards is not beneath either. If the function is meant to do "
            "that for its caller, skip it in a list."};
  case CaveatCode::RegionEndedInCallee:
    return {"region_ended_in_callee",
            "A region was ended in a callee of the function that began it, and "
            "has the later calls of that function too. Skip that callee in a "
            "list."};
  case CaveatCode::RegionNamesLost:
    return {"region_names_lost",
            "There were too many distinct names of regions and requests. The "
            "later ones share one row.",
            "Leave ids and numbers out of the names."};
  case CaveatCode::RequestsLost:
    return {"requests_lost",
            "Too many requests were open at one time, perhaps since some never "
            "end. All are counted, but some are not timed, or lack what ran "
            "for them.",
            "End each request."};
  case CaveatCode::LockNamesLost:
    return {"lock_names_lost",
            "There were too many OpenMP locks for CYGNET_MAX_MEMORY. The rest "
            "are named for where they were taken, not where they were made.",
            RaiseMemoryLimit};
  }
  return {"unknown", "The profile has caveat " + utostr(Code) +
                         ", which only a newer cygnet can explain."};
}

} // namespace cygnet
