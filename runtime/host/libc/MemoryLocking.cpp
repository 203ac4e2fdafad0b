//===- MemoryLocking.cpp - The interceptor of mlockall --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime's stack, reserve, live profile and held file are large and mostly
// unused, but all their bytes would count against the limit on locked memory.
// So they are left out of what `mlockall` locks.
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/live/Memory.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Mappings.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"

#include <fcntl.h>
#include <sys/mman.h>

namespace cygnet::runtime {

template <typename Visitor> static void forEachLargeMapping(Visitor Visit) {
  Visit(backgroundStack());
  Visit(reserveRange());
  Visit(live::unusedRange());
  HeldMappings Held = heldMappings();
  Visit(Held.File);
  Visit(Held.GuestTable);
}

/// Visits the parts of \p Mapped that are in no large mapping of the runtime's.
template <typename Visitor>
static void forEachProgramsPart(AddressRange Mapped, Visitor Visit) {
  while (Mapped.Start < Mapped.End) {
    AddressRange Next;
    Next.Start = Next.End = Mapped.End;
    forEachLargeMapping([&](AddressRange Large) {
      if (Large.End > Mapped.Start && Large.Start < Next.Start)
        Next = Large;
    });
    if (Next.Start > Mapped.Start)
      Visit(Mapped.Start, Next.Start - Mapped.Start);
    Mapped.Start = Next.End;
  }
}

/// Returns false if the kernel's list of mappings cannot be read.
template <typename Visitor> static bool forEachProgramsRange(Visitor Visit) {
  MappingReader Mappings;
  for (AddressRange Mapped; Mappings.next(Mapped);)
    forEachProgramsPart(Mapped, Visit);
  return Mappings.isOpen();
}

/// Does what MCL_CURRENT does, unless the program itself is over the limit.
static bool lockProgramsMemory(int Flags) {
  uint64_t AllBytes = 0;
  return forEachProgramsRange(
             [&](uintptr_t, size_t Bytes) { AllBytes += Bytes; }) &&
         AllBytes <= softLimit(RLIMIT_MEMLOCK) &&
         forEachProgramsRange([&](uintptr_t Start, size_t Bytes) {
           kernel(SYS_mlock2, Start, Bytes,
                  Flags & MCL_ONFAULT ? MLOCK_ONFAULT : 0);
         });
}

int interceptor::mlockall(int Flags) {
  int SavedErrno = errno;
  int Result = real::mlockall(Flags);
  if (!(Flags & MCL_CURRENT) || !isProfiledProcess())
    return Result;
  if (Result == 0) {
    forEachLargeMapping([](AddressRange Large) {
      kernel(SYS_munlock, Large.Start, Large.End - Large.Start);
    });
  } else if (errno == ENOMEM && lockProgramsMemory(Flags)) {
    errno = SavedErrno;
    Result = Flags & MCL_FUTURE ? real::mlockall(Flags & ~MCL_CURRENT) : 0;
  }
  return Result;
}

} // namespace cygnet::runtime
