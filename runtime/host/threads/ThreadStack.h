//===- ThreadStack.h - Telling a thread's stack from a fiber's ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libc knows a thread's stack, but `pthread_getattr_np` allocates memory. The
// main thread's stack is below the auxiliary vector. Another thread's is below
// its thread pointer, and ends at a guard page.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_THREADSTACK_H
#define CYGNET_HOST_THREADS_THREADSTACK_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// Only the thread itself and its signal handlers change this.
class ThreadStack {
public:
  void startFor(bool IsMainThread);

  /// Whether the caller runs on the stack of a thread that libc has created.
  static bool isCallerOnLaterThreads();

  bool isMain() const { return IsMain; }

  /// Counts every address as the thread's own, for a thread whose stack cannot
  /// be found.
  void includeEverything() { Bottom = 0, Top = UINTPTR_MAX; }

  bool contains(uintptr_t Address) {
    return Address < Top && (Address >= Bottom || growTo(Address));
  }

private:
  bool growTo(uintptr_t Address);

  /// The stack is known to reach down to Bottom, and may reach further.
  uintptr_t Bottom, Top;
  bool IsMain, IsBottomFinal;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_THREADSTACK_H
