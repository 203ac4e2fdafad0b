//===- SignalStack.h - The stack for the sample handler -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The kernel puts several kilobytes on the stack for each signal. A usual
// thread has room for that, but a fiber or a tiny thread may not, so such a
// thread gets an alternate signal stack. A signal stack that the program has
// installed takes precedence. The thread gets none from Cygnet if the program
// has a handler with SA_ONSTACK, which would run on it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SIGNALSTACK_H
#define CYGNET_HOST_SAMPLING_SIGNALSTACK_H

#include "host/base/System.h"

#include <signal.h>

namespace cygnet::runtime {

/// The signal stack of one thread. Only that thread may use the object.
class SignalStack {
public:
  /// Installs a signal stack if one \p IsNeeded. Returns false if a sample is
  /// not safe: the thread has a small one of its own, or cannot be given one.
  bool prepare(bool IsNeeded);

  /// Says that the program has installed a handler with SA_ONSTACK.
  static void noteProgramsHandler();

  /// The sample handler calls this with the signal stack that the kernel will
  /// restore. Returns false if a further sample is not safe.
  bool recheck(stack_t &Restored) const;

  /// Whether a sample fits on the signal stack \p Installed, if that is one.
  static bool hasRoom(const stack_t &Installed);

  bool isSameAs(const stack_t &Installed) const;

private:
  char *Start;
  /// How often noteProgramsHandler had been called at the last prepare.
  uint64_t CheckedHandlers;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SIGNALSTACK_H
