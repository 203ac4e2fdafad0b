//===- System.h - The runtime's way to the kernel -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime runs inside signal handlers, inside the program's own `malloc`,
// and on threads that libc does not know. So it makes system calls itself, and
// uses no function that a program or sanitizer may have replaced.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_SYSTEM_H
#define CYGNET_HOST_BASE_SYSTEM_H

#include "host/base/SyscallFilter.h"
#include <errno.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <time.h>

namespace cygnet::runtime {

long filteredSyscall(const SystemCall &Call);

/// Makes a system call of the runtime's own, if the program's seccomp filters
/// allow it. Gives the result or a negative `errno` value, and leaves `errno`
/// alone.
template <typename... Types> long kernel(long Number, Types... Arguments) {
  return filteredSyscall({Number, {((long)Arguments)...}});
}

/// The same for a call that is made for the program, which any filter must see.
template <typename... Types>
long kernelForProgram(long Number, Types... Arguments) {
  return rawSyscall(Number, ((long)Arguments)...);
}

inline constexpr uint64_t Microsecond = 1000;
inline constexpr uint64_t Millisecond = 1000 * Microsecond;
inline constexpr uint64_t Second = 1000 * Millisecond;

template <typename Type> constexpr Type smaller(Type Left, Type Right) {
  return Left < Right ? Left : Right;
}

template <typename Type> constexpr Type larger(Type Left, Type Right) {
  return Left < Right ? Right : Left;
}

/// How far \p Later is past \p Earlier, or 0 if it is not.
constexpr uint64_t advance(uint64_t Earlier, uint64_t Later) {
  return Later > Earlier ? Later - Earlier : 0;
}

/// Gives 0 if there is no such clock.
uint64_t readClockNs(clockid_t Clock);
inline uint64_t monotonicNs() { return readClockNs(CLOCK_MONOTONIC); }
inline uint64_t unixNs() { return readClockNs(CLOCK_REALTIME); }
inline timespec toTimespec(uint64_t Ns) {
  return {static_cast<time_t>(Ns / Second), static_cast<long>(Ns % Second)};
}

void sleepUntil(uint64_t MonotonicNs);

/// The soft limit on a resource such as RLIMIT_AS, or RLIM_INFINITY.
uint64_t softLimit(int Resource);

struct AddressRange {
  uintptr_t Start = 0, End = 0;

  AddressRange() = default;
  AddressRange(const void *First, size_t Bytes)
      : Start(reinterpret_cast<uintptr_t>(First)),
        End(First ? Start + Bytes : 0) {}
};

/// Gives zeroed memory, or null.
void *mapMemory(size_t Bytes);
void unmapMemory(void *Start, size_t Bytes);

/// Makes a mapping all zeros in a forked child. An emulator may ignore that.
void wipeOnFork(void *Start, size_t Bytes);

/// Sets such a mapping to zeros now.
void wipeMemory(void *Start, size_t Bytes);

/// Gives 0 or an `errno` value. Signals must be blocked: a SIGPIPE or SIGXFSZ
/// that the write raises is taken back.
int writeAll(long File, const char *Data, size_t Size);

/// Reads the start of a file, and ends it with a null byte. Gives the number of
/// bytes read, which is 0 after any error.
size_t readFileStart(const char *Path, char *Buffer, size_t Capacity);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_SYSTEM_H
