//===- Lock.h - Mutexes that signal handlers may take ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Clang's thread-safety analysis checks the annotations, in `./dev lint`. The
// locks are taken in this order:
//
//   DeviceLock, the lock of BackgroundThread, FileLock, FiguresLock, a Thread's
//   Lock, the lock of its cell, LockTable's seqlock, MappingsLock, MpiLock,
//   StructureLock, GrowthLock
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_LOCK_H
#define CYGNET_HOST_BASE_LOCK_H

#include "host/base/SyscallFilter.h"

#ifdef __clang__
#define CYGNET_ANNOTATE(Attribute) __attribute__((Attribute))
#else
#define CYGNET_ANNOTATE(Attribute)
#endif
#define GUARDED_BY(Lock) CYGNET_ANNOTATE(guarded_by(Lock))
#define REQUIRES(Lock) CYGNET_ANNOTATE(requires_capability(Lock))
#define EXCLUDES(Lock) CYGNET_ANNOTATE(locks_excluded(Lock))
/// For a loop that only calls a visitor. The analysis cannot see that the locks
/// which the visitor REQUIRES are held by the loop's caller.
#define PASSES_LOCKS_ON CYGNET_ANNOTATE(no_thread_safety_analysis)

namespace cygnet::runtime {

/// Blocks all signals for the calling thread while it lives.
class SignalBlock {
public:
  SignalBlock();
  ~SignalBlock();
  SignalBlock(const SignalBlock &) = delete;
  SignalBlock &operator=(const SignalBlock &) = delete;

private:
  CallInProgress Restoring;
  uint64_t PreviousMask = 0;
  bool IsBlocking;
};

/// A spin lock that stores its owner's thread pointer. It makes no system call
/// unless it has to wait.
class CYGNET_ANNOTATE(capability("mutex")) Mutex {
public:
  /// All signals must be blocked, since a handler may need the same mutex.
  void lock() CYGNET_ANNOTATE(acquire_capability());
  bool tryLock() CYGNET_ANNOTATE(try_acquire_capability(true)) {
    return Owner.exchangeIf(nullptr, __builtin_thread_pointer());
  }
  void unlock() CYGNET_ANNOTATE(release_capability())
      CYGNET_ANNOTATE(no_thread_safety_analysis) {
    Owner.store(nullptr);
  }
  /// This can be true in a signal handler if a seccomp filter forbids blocking
  /// signals.
  bool isHeldByCaller() const {
    return Owner.load() == __builtin_thread_pointer();
  }

  /// Frees the mutex in a forked child, where its holder no longer exists.
  void resetInChild() { Owner.store(nullptr); }

private:
  Shared<void *> Owner;
};

/// Blocks all signals and holds a mutex while it lives.
class CYGNET_ANNOTATE(scoped_lockable) ScopedLock {
public:
  explicit ScopedLock(Mutex &Lock) CYGNET_ANNOTATE(acquire_capability(Lock))
      : Held(Lock) {
    Lock.lock();
  }
  ~ScopedLock() CYGNET_ANNOTATE(release_capability()) { Held.unlock(); }

private:
  SignalBlock Blocked;
  Mutex &Held;
};

/// Yields or sleeps so that another thread can make progress. \p Tries is the
/// number of times that the caller has waited already.
void backOff(unsigned Tries);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_LOCK_H
