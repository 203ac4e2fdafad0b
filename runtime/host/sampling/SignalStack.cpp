//===- SignalStack.cpp - The stack for the sample handler -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SignalStack.h"
#include "host/base/System.h"
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace cygnet::runtime {

static constexpr size_t UsualStackBytes = size_t{8} << 20;
static constexpr size_t SmallStackBytes = size_t{256} << 10;
static constexpr size_t GuardBytes = size_t{64} << 10;

static bool isLimited(int Resource) {
  return softLimit(Resource) != RLIM_INFINITY;
}

/// The program's SA_ONSTACK handlers run on this stack too, if it has no signal
/// stack. So it is as large as a usual thread's, unless addresses are scarce.
static size_t chooseStackBytes() {
  return isLimited(RLIMIT_AS) || isLimited(RLIMIT_DATA) ? SmallStackBytes
                                                        : UsualStackBytes;
}

/// Only the pages that are used take up memory, also under `mlockall` and with
/// transparent huge pages.
static char *mapStack(size_t Bytes) {
  long Guard = kernel(SYS_mmap, 0, GuardBytes + Bytes, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Guard < 0)
    return nullptr;
  kernel(SYS_munlock, Guard, GuardBytes + Bytes);
  kernel(SYS_madvise, Guard, GuardBytes + Bytes, MADV_NOHUGEPAGE);
  if (kernel(SYS_mprotect, Guard + GuardBytes, Bytes, PROT_READ | PROT_WRITE) ==
      0)
    return reinterpret_cast<char *>(Guard + GuardBytes);
  kernel(SYS_munmap, Guard, GuardBytes + Bytes);
  return nullptr;
}

bool SignalStack::isLargeEnough(const stack_t &Installed) {
  constexpr size_t UsualFrameBytes = 4 << 10, HandlerBytes = 8 << 10;
  int SavedErrno = errno;
  size_t FrameBytes =
      larger<size_t>(getauxval(AT_MINSIGSTKSZ), UsualFrameBytes);
  errno = SavedErrno;
  return Installed.ss_size >= 2 * FrameBytes + HandlerBytes;
}

bool SignalStack::isSameAs(const stack_t &Installed) const {
  return Start && Installed.ss_sp == Start;
}

bool SignalStack::describe(stack_t &Description) {
  if (!Start) {
    Bytes = chooseStackBytes();
    Start = mapStack(Bytes);
  }
  // Under `mlockall`, the limit on locked memory refuses a large mapping.
  if (!Start) {
    Bytes = SmallStackBytes;
    Start = mapStack(Bytes);
  }
  if (!Start)
    return false;
  Description.ss_sp = Start;
  Description.ss_flags = 0;
  Description.ss_size = Bytes;
  return true;
}

bool SignalStack::install() {
  stack_t Installed{};
  if (kernel(SYS_sigaltstack, nullptr, &Installed) != 0)
    return false;
  if (!(Installed.ss_flags & SS_DISABLE))
    return isLargeEnough(Installed);
  return describe(Installed) &&
         kernel(SYS_sigaltstack, &Installed, nullptr) == 0;
}

} // namespace cygnet::runtime
