//===- System.h - The runtime's way to the kernel -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime runs inside signal handlers, inside the program's own `malloc`,
// and on a thread that libc does not know. So it makes system calls itself, and
// uses no function that a program or sanitizer may have replaced.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SYSTEM_H
#define CYGNET_HOST_SYSTEM_H

#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cygnet::runtime {

/// Gives the result or a negative `errno` value, and leaves `errno` alone.
template <typename... Types> long kernel(long Number, Types... Arguments) {
  int Saved = errno;
  long Result = syscall(Number, ((long)Arguments)...);
  if (Result == -1)
    Result = -errno;
  errno = Saved;
  return Result;
}

template <typename Type> Type readShared(const Type &Variable) {
  return __atomic_load_n(&Variable, __ATOMIC_ACQUIRE);
}

template <typename Type, typename Value>
void publish(Type &Variable, Value New) {
  __atomic_store_n(&Variable, New, __ATOMIC_RELEASE);
}

template <typename Type> bool exchangeIf(Type &Variable, Type Old, Type New) {
  return __atomic_compare_exchange_n(&Variable, &Old, New, /*weak=*/false,
                                     __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

inline constexpr uint64_t Millisecond = 1'000'000;
inline constexpr uint64_t Second = 1000 * Millisecond;

uint64_t monotonicNs();
uint64_t unixNs();
void sleepNs(uint64_t Duration);
/// Lets another thread finish what this one waits for, for the \p Nth time.
void backOff(unsigned Nth);

/// Zeroed memory, or null.
void *mapMemory(size_t Bytes);
void unmapMemory(void *Start, size_t Bytes);

/// Gives 0 or an `errno` value. Signals must be blocked: one that the write
/// raises is taken back.
int writeAll(long File, const char *Data, size_t Size);
/// Reads the start of a file. Gives the number of bytes, 0 on any error.
size_t readStart(const char *Path, char *Buffer, size_t Capacity);

/// Blocks all signals for the calling thread while it lives.
class SignalBlock {
public:
  SignalBlock();
  ~SignalBlock();
  SignalBlock(const SignalBlock &) = delete;
  SignalBlock &operator=(const SignalBlock &) = delete;

private:
  uint64_t Previous = 0;
};

/// Holds its owner's process id, so that a forked child can tell when the owner
/// is a thread that it does not have.
class Mutex {
public:
  void lock();
  void unlock() { publish(Owner, 0); }

private:
  long Owner = 0;
};

/// A signal handler may need the same mutex, so signals wait while it is held.
class Critical {
public:
  explicit Critical(Mutex &Held) : Held(Held) { Held.lock(); }
  ~Critical() { Held.unlock(); }

private:
  SignalBlock Blocked;
  Mutex &Held;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SYSTEM_H
