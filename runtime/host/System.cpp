//===- System.cpp - The runtime's way to the kernel -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/System.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>

namespace cygnet::runtime {

static uint64_t readClock(clockid_t Clock) {
  timespec Now{};
  kernel(SYS_clock_gettime, Clock, &Now);
  return Now.tv_sec * Second + Now.tv_nsec;
}

uint64_t monotonicNs() { return readClock(CLOCK_MONOTONIC); }
uint64_t unixNs() { return readClock(CLOCK_REALTIME); }

void sleepNs(uint64_t Duration) {
  timespec Span{static_cast<time_t>(Duration / Second),
                static_cast<long>(Duration % Second)};
  kernel(SYS_nanosleep, &Span, nullptr);
}

void backOff(unsigned Nth) {
  // Yielding alone would starve an owner of lower real-time priority.
  constexpr unsigned Yields = 20;
  if (Nth < Yields)
    kernel(SYS_sched_yield);
  else
    sleepNs(Millisecond / 20);
}

void *mapMemory(size_t Bytes) {
  long Start = kernel(SYS_mmap, 0, Bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return Start < 0 ? nullptr : reinterpret_cast<void *>(Start);
}

void unmapMemory(void *Start, size_t Bytes) {
  kernel(SYS_munmap, Start, Bytes);
}

int writeAll(long File, const char *Data, size_t Size) {
  while (Size) {
    long Written = kernel(SYS_write, File, Data, Size);
    if (Written == -EFBIG || Written == -EPIPE) {
      uint64_t Raised = 1ULL << ((Written == -EFBIG ? SIGXFSZ : SIGPIPE) - 1);
      timespec NoWait{};
      kernel(SYS_rt_sigtimedwait, &Raised, nullptr, &NoWait, sizeof(Raised));
    }
    if (Written <= 0)
      return Written ? static_cast<int>(-Written) : EIO;
    Data += Written;
    Size -= Written;
  }
  return 0;
}

size_t readStart(const char *Path, char *Buffer, size_t Capacity) {
  long File = kernel(SYS_openat, AT_FDCWD, Path, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return 0;
  long Size = kernel(SYS_read, File, Buffer, Capacity);
  kernel(SYS_close, File);
  return Size < 0 ? 0 : Size;
}

SignalBlock::SignalBlock() {
  uint64_t All = ~uint64_t{0};
  kernel(SYS_rt_sigprocmask, SIG_SETMASK, &All, &Previous, sizeof(All));
}

SignalBlock::~SignalBlock() {
  kernel(SYS_rt_sigprocmask, SIG_SETMASK, &Previous, nullptr, sizeof(Previous));
}

void Mutex::lock() {
  // A vfork child shares the memory of a live owner, so be patient first.
  constexpr unsigned Patience = 200;
  long Self = kernel(SYS_getpid);
  for (unsigned Tries = 0;; ++Tries) {
    long Seen = readShared(Owner);
    if ((!Seen || (Seen != Self && Tries > Patience)) &&
        exchangeIf(Owner, Seen, Self))
      return;
    backOff(Tries);
  }
}

} // namespace cygnet::runtime
