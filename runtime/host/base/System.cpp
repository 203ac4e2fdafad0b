//===- System.cpp - The runtime's way to the kernel -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/System.h"
#include <fcntl.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>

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

void *mapAligned(size_t Bytes, int Protection) {
  size_t SpareBytes = Bytes < HugePageBytes ? 0 : HugePageBytes;
  long Mapped = kernel(SYS_mmap, 0, Bytes + SpareBytes, Protection,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Mapped < 0)
    return nullptr;
  auto *Start = reinterpret_cast<char *>(Mapped);
  size_t Before = SpareBytes ? roundUp(Mapped, HugePageBytes) - Mapped : 0;
  unmapMemory(Start, Before);
  unmapMemory(Start + Before + Bytes, SpareBytes - Before);
  return Start + Before;
}

void unmapMemory(void *Start, size_t Bytes) {
  if (Start)
    kernel(SYS_munmap, Start, Bytes);
}

bool wipeMemory(void *Start, size_t Bytes, int Protection) {
  return kernel(SYS_mmap, Start, Bytes, Protection,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1,
                0) >= 0;
}

/// Returns false if \p Touch reports a fault for a word of one of these pages.
template <typename Function>
static bool touchPages(const void *Start, size_t Bytes, Function Touch) {
  auto First = reinterpret_cast<uintptr_t>(Start);
  for (uintptr_t Byte = First; Byte - First < Bytes;
       Byte = roundUp(Byte + 1, SmallestPageBytes))
    if (long Result = Touch(Byte & -sizeof(int));
        Result == -EFAULT || Result == -ENOMEM)
      return false;
  return true;
}

bool prefault(const void *Start, size_t Bytes) {
  // Adding 0 to a futex word does what MADV_POPULATE_WRITE does, on any kernel.
  constexpr int AddZero = FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0);
  return touchPages(Start, Bytes, [&](uintptr_t Word) {
    return kernel(SYS_futex, Word, FUTEX_WAKE_OP_PRIVATE, 0, 0, Word, AddZero);
  });
}

bool isReadable(const void *Start, size_t Bytes) {
  // The kernel reads the word, and does not wait whatever its value.
  constexpr int UnlikelyValue = 0x5eed'f00d;
  timespec NoWait{};
  // memcheck would report this test as a bad read.
  constexpr uint64_t ChangeErrorDisablement = 0x1801;
  askValgrind({ChangeErrorDisablement, 1});
  bool IsReadable = touchPages(Start, Bytes, [&](uintptr_t Word) {
    return kernel(SYS_futex, Word, FUTEX_WAIT_PRIVATE, UnlikelyValue, &NoWait);
  });
  askValgrind({ChangeErrorDisablement, ~uint64_t{0}});
  return IsReadable;
}

long copySafely(void *To, const void *From, size_t Bytes) {
  iovec Copy{To, Bytes}, Original{const_cast<void *>(From), Bytes};
  // This passes the thread's id, since the process's id fails once the main
  // thread has ended.
  return kernel(SYS_process_vm_readv, kernel(SYS_gettid), &Copy, 1, &Original,
                1, 0);
}

Descriptor::Descriptor(const char *Path, int Flags)
    : Number(kernel(SYS_openat, AT_FDCWD, Path, Flags | O_CLOEXEC)) {}

Descriptor::~Descriptor() {
  if (isOpen())
    kernel(SYS_close, Number);
}

char *Descriptor::map(size_t Bytes) const {
  long Start =
      kernel(SYS_mmap, 0, Bytes, PROT_READ | PROT_WRITE, MAP_SHARED, Number, 0);
  return Start < 0 ? nullptr : reinterpret_cast<char *>(Start);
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
  Descriptor File(Path, O_RDONLY | O_NONBLOCK);
  long Size =
      File.isOpen()
          ? larger(kernel(SYS_read, File.number(), Buffer, Capacity - 1), 0L)
          : 0;
  Buffer[Size] = '\0';
  return Size;
}

} // namespace cygnet::runtime
