//===- SignalStack.cpp - The stack for the sample handler -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SignalStack.h"
#include "host/base/NewerLinux.h"
#include "host/base/SignalAction.h"
#include "host/sampling/SampleSignal.h"
#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

static constexpr size_t StackBytes = 256 << 10, GuardBytes = LargestPageBytes;

static constexpr stack_t NoStack{nullptr, SS_DISABLE, 0};
static Shared<uint64_t> OnStackHandlers;

static char *mapStack() {
  auto *Guard = static_cast<char *>(mapMemory(GuardBytes + StackBytes));
  if (Guard)
    kernel(SYS_mprotect, Guard, GuardBytes, PROT_NONE);
  return Guard ? Guard + GuardBytes : nullptr;
}

/// A handler of the program's must fit too, with the sample on top of it.
bool SignalStack::hasRoom(const stack_t &Installed) {
  constexpr size_t UsualFrameBytes = 4 << 10, HandlerBytes = 8 << 10;
  int SavedErrno = errno;
  size_t FrameBytes =
      larger<size_t>(getauxval(newer::AuxMinSignalStack), UsualFrameBytes);
  errno = SavedErrno;
  return !Installed.ss_size ||
         Installed.ss_size >= 2 * FrameBytes + HandlerBytes;
}

bool SignalStack::isSameAs(const stack_t &Installed) const {
  return Start && Installed.ss_sp == Start;
}

void SignalStack::noteProgramsHandler() { OnStackHandlers.add(1); }

bool SignalStack::recheck(stack_t &Restored) const {
  if (isSameAs(Restored) && OnStackHandlers.load() != CheckedHandlers) {
    Restored = NoStack;
    return false;
  }
  // The program may have installed its stack by a raw system call.
  return hasRoom(Restored);
}

bool SignalStack::prepare(bool IsNeeded) {
  stack_t Installed{};
  if (kernel(SYS_sigaltstack, nullptr, &Installed) != 0)
    return false;
  if (!(Installed.ss_flags & SS_DISABLE) && !isSameAs(Installed))
    return hasRoom(Installed);
  if (!IsNeeded)
    return true;
  CheckedHandlers = OnStackHandlers.load();
  if (programHandlesSignals(~uint64_t{0}, SA_ONSTACK)) {
    kernel(SYS_sigaltstack, &NoStack, nullptr);
    return false;
  }
  if (isSameAs(Installed))
    return true;
  if (!Start)
    Start = mapStack();
  // Without SS_AUTODISARM, a handler could not give up the stack that it is on.
  Installed = {Start, newer::SignalStackAutoDisarm, StackBytes};
  return Start && kernel(SYS_sigaltstack, &Installed, nullptr) == 0;
}

} // namespace cygnet::runtime
