//===- SignalStack.cpp - The stack for the sample handler -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SignalStack.h"
#include "host/base/SignalAction.h"
#include "host/sampling/SampleSignal.h"
#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

static constexpr size_t StackBytes = 256 << 10, GuardBytes = LargestPageBytes;

static char *mapStack() {
  auto *Guard = static_cast<char *>(mapMemory(GuardBytes + StackBytes));
  if (Guard)
    kernel(SYS_mprotect, Guard, GuardBytes, PROT_NONE);
  return Guard ? Guard + GuardBytes : nullptr;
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

bool SignalStack::prepare(bool IsNeeded) {
  stack_t Installed{};
  if (kernel(SYS_sigaltstack, nullptr, &Installed) != 0)
    return false;
  if (!(Installed.ss_flags & SS_DISABLE))
    return isLargeEnough(Installed);
  if (!IsNeeded || programHandlesSignals(~uint64_t{0}, SA_ONSTACK))
    return !IsNeeded;
  if (!Start)
    Start = mapStack();
  Installed = {Start, 0, StackBytes};
  return Start && kernel(SYS_sigaltstack, &Installed, nullptr) == 0;
}

} // namespace cygnet::runtime
