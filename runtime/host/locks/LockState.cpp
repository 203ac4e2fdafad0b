//===- LockState.cpp - What a lock's own memory says ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/locks/LockState.h"
#include "cygnet/Layout.h"
#include "host/base/System.h"
#include <pthread.h>
#include <stddef.h>

namespace cygnet::runtime {

namespace {
/// A word in a lock, with the bits of it that are all zero if the lock is free.
struct StateWord {
  size_t Offset;
  uint32_t Bits = UINT32_MAX;
};

constexpr StateWord MutexOwner{offsetof(pthread_mutex_t, __data.__owner)};
/// The two bits that are masked out only tell whose turn is next.
constexpr StateWord ReadersAndWriter{
    offsetof(pthread_rwlock_t, __data.__readers), ~uint32_t{0b101}};
/// This is a `bool` with padding, or the low byte of a recursive lock's count.
constexpr StateWord LibcxxTimedState{
    sizeof(pthread_mutex_t) + sizeof(pthread_cond_t), UINT8_MAX};
constexpr StateWord LibcxxSharedState{sizeof(pthread_mutex_t) +
                                      2 * sizeof(pthread_cond_t)};
} // namespace

bool hasReleased(long Tid, const void *Lock) {
  uintptr_t Address = reinterpret_cast<uintptr_t>(Lock);
  bool IsLibcxx = Address & layout::LibcxxLockMark;
  bool IsMutex = !(Address & layout::ReadWriteLockMark);
  Address &= ~uintptr_t{layout::LibcxxLockMark | layout::ReadWriteLockMark};
  StateWord Word = IsLibcxx ? (IsMutex ? LibcxxTimedState : LibcxxSharedState)
                            : (IsMutex ? MutexOwner : ReadersAndWriter);

  // The kernel reads the word, since the lock's memory may be gone.
  uint32_t State = 0;
  long Result = copySafely(
      &State, reinterpret_cast<void *>(Address + Word.Offset), sizeof(State));
  if (Result <= 0)
    return Result == -EFAULT;
  return IsMutex && !IsLibcxx ? State != Tid : !(State & Word.Bits);
}

} // namespace cygnet::runtime
