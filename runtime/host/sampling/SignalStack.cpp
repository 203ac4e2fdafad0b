//===- SignalStack.cpp - The stack for the sample handler -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SignalStack.h"
#include "host/base/System.h"
#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

/// The program's SA_ONSTACK handlers run here too, if it has no signal stack.
/// Only the pages that are used take up memory.
static constexpr size_t SignalStackBytes = size_t{256} << 10;
static constexpr size_t GuardBytes = size_t{64} << 10;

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
    auto *Guard = static_cast<char *>(mapMemory(GuardBytes + SignalStackBytes));
    if (!Guard)
      return false;
    kernel(SYS_mprotect, Guard, GuardBytes, PROT_NONE);
    Start = Guard + GuardBytes;
  }
  Description.ss_sp = Start;
  Description.ss_flags = 0;
  Description.ss_size = SignalStackBytes;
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
