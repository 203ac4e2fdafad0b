//===- SignalStack.h - The stack for the sample handler -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The kernel puts several kilobytes on the stack for each signal, which a tiny
// thread or fiber stack may not have. So the handler runs on an alternate
// signal stack. A thread can have only one, and the program's own comes first.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SIGNALSTACK_H
#define CYGNET_HOST_SAMPLING_SIGNALSTACK_H

#include "host/base/System.h"

#include <signal.h>

namespace cygnet::runtime {

/// One thread's. Only that thread may call these.
class SignalStack {
public:
  /// Makes sure that the thread has a signal stack. False if it has a small one
  /// of its own, or if there is no memory.
  bool install();

  /// Any thread may ask this.
  AddressRange range() const { return {Start, Bytes}; }

  bool isSameAs(const stack_t &Installed) const;
  /// Fills in \p Description for `sigaltstack`. False if there is no memory.
  bool describe(stack_t &Description);

  /// Whether \p Installed has room for a handler of the program's, and for a
  /// sample on top of that.
  static bool isLargeEnough(const stack_t &Installed);

private:
  char *Start;
  size_t Bytes;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SIGNALSTACK_H
