//===- SyscallFilter.h - What the program's seccomp filters allow ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A filter may kill the program for a system call that only the runtime makes.
// So the runtime keeps a copy of each filter, and runs it before each call of
// its own. A call that the filter would not allow is not made, and fails with
// EPERM.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_SYSCALLFILTER_H
#define CYGNET_HOST_BASE_SYSCALLFILTER_H

#include "host/base/Shared.h"

#include <linux/filter.h>
#include <stddef.h>

namespace cygnet::runtime {

/// A system call with its arguments.
struct SystemCall {
  long Number;
  long Arguments[6];
};

/// While one of these lives, a thread may still make a call that the filters
/// allowed a moment ago. A new filter must not reach that thread meanwhile.
class CallInProgress {
public:
  CallInProgress() { Count.add(1); }
  ~CallInProgress() { Count.add(-1); }
  CallInProgress(const CallInProgress &) = delete;
  CallInProgress &operator=(const CallInProgress &) = delete;

  /// A CallInProgress that begins after this call sees all that the caller
  /// stored before the call.
  static bool anyExists() { return Count.add(0) > 0; }

  /// Call this in a forked child, while the calling thread has exactly one
  /// CallInProgress.
  static void forgetOthersInChild() { Count.store(1); }

private:
  alignas(64) static inline Shared<int> Count;
};

/// A program in classic BPF, as the kernel takes it for seccomp.
class SyscallFilter {
public:
  constexpr SyscallFilter(const sock_filter *Code, size_t Size)
      : Code(Code), Size(Size) {}

  /// Returns a copy of \p Program that is never freed or, if there is no
  /// memory, a filter that allows nothing.
  static SyscallFilter &copyOf(const sock_fprog &Program);

  /// Whether the kernel would simply make the call.
  bool allows(const SystemCall &Call) const;

  template <size_t Count>
  bool allowsAll(const SystemCall (&Calls)[Count]) const {
    bool AllowsAll = true;
    for (const SystemCall &Call : Calls)
      AllowsAll &= allows(Call);
    return AllowsAll;
  }

  /// From now on the runtime makes no call that this filter forbids.
  void obey();

  /// Undoes obey(), for when the kernel has refused the filter.
  void withdraw() { IsInForce.store(false); }

  /// Whether all filters in force allow \p Call. One thread's filter counts for
  /// all threads.
  static bool allAllow(const SystemCall &Call);

  template <size_t Count>
  static bool allAllow(const SystemCall (&Calls)[Count]) {
    bool AllAllow = true;
    for (const SystemCall &Call : Calls)
      AllAllow &= allAllow(Call);
    return AllAllow;
  }

private:
  uint32_t run(const SystemCall &Call) const;

  const sock_filter *Code;
  size_t Size;
  Shared<bool> IsInForce;
  Shared<bool> IsListed;
  SyscallFilter *Older = nullptr;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_SYSCALLFILTER_H
