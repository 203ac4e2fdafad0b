//===- Generic.h - The runtime on any other processor ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Counting works everywhere. Time is sampled only from outside, since a raw
// signal handler needs to know the processor.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ARCH_GENERIC_H
#define CYGNET_HOST_ARCH_GENERIC_H

#include <errno.h>
#include <stdint.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

namespace cygnet::runtime {

inline constexpr unsigned SafeTimerKernel = 0;
inline constexpr uint32_t SeccompArch = 0;
inline constexpr bool SyscallUsesLibc = true;

inline long rawSyscall(long Number, long First = 0, long Second = 0,
                       long Third = 0, long Fourth = 0, long Fifth = 0,
                       long Sixth = 0) {
  int SavedErrno = errno;
  long Result = syscall(Number, First, Second, Third, Fourth, Fifth, Sixth);
  if (Result == -1)
    Result = -errno;
  errno = SavedErrno;
  return Result;
}

inline void addUninterrupted(uint64_t &Variable, uint64_t Amount) {
  __atomic_fetch_add(&Variable, Amount, __ATOMIC_RELAXED);
}

inline uint64_t readTicks() {
  timespec Now{};
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * uint64_t{1'000'000'000} + Now.tv_nsec;
}

inline void prepareThreadBlock(void **) {}
inline bool lacksThreadPointer() { return false; }
inline void setThreadPointer(void *) {}
inline uintptr_t programCounter(const ucontext_t &) { return 0; }
inline bool followsSystemCall(const ucontext_t &) { return false; }
inline long resultRegister(const ucontext_t &) { return 0; }
inline void *signalReturnCode() { return nullptr; }

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ARCH_GENERIC_H
