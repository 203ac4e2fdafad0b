//===- System.cpp - The runtime's way to the kernel -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/System.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace cygnet::runtime {

long filteredSyscall(const SystemCall &Call) {
  const long *Arguments = Call.Arguments;
  CallInProgress Checked;
  return SyscallFilter::allAllow(Call)
             ? rawSyscall(Call.Number, Arguments[0], Arguments[1], Arguments[2],
                          Arguments[3], Arguments[4], Arguments[5])
             : -EPERM;
}

uint64_t readClockNs(clockid_t Clock) {
  timespec Now{};
  kernel(SYS_clock_gettime, Clock, &Now);
  return Now.tv_sec * Second + Now.tv_nsec;
}

void sleepUntil(uint64_t MonotonicNs) {
  timespec End = toTimespec(MonotonicNs);
  kernel(SYS_clock_nanosleep, CLOCK_MONOTONIC, TIMER_ABSTIME, &End, nullptr);
}

uint64_t softLimit(int Resource) {
  rlimit Limit{RLIM_INFINITY, RLIM_INFINITY};
  kernel(SYS_prlimit64, 0, Resource, nullptr, &Limit);
  return Limit.rlim_cur;
}

void *mapMemory(size_t Bytes) {
  long Start = kernel(SYS_mmap, 0, Bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return Start < 0 ? nullptr : reinterpret_cast<void *>(Start);
}

void unmapMemory(void *Start, size_t Bytes) {
  if (Start)
    kernel(SYS_munmap, Start, Bytes);
}

void wipeOnFork(void *Start, size_t Bytes) {
  kernel(SYS_madvise, Start, Bytes, MADV_WIPEONFORK);
}

void wipeMemory(void *Start, size_t Bytes) {
  kernel(SYS_mmap, Start, Bytes, PROT_READ | PROT_WRITE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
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

size_t readFileStart(const char *Path, char *Buffer, size_t Capacity) {
  long File = kernel(SYS_openat, AT_FDCWD, Path, O_RDONLY | O_CLOEXEC);
  long Size = 0;
  if (File >= 0) {
    Size = larger(kernel(SYS_read, File, Buffer, Capacity - 1), 0L);
    kernel(SYS_close, File);
  }
  Buffer[Size] = '\0';
  return Size;
}

} // namespace cygnet::runtime
