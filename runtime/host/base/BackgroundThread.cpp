//===- BackgroundThread.cpp - The runtime's own threads -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/BackgroundThread.h"
#include "host/base/Lock.h"
#include "host/base/System.h"
#include "host/base/Tasks.h"
#include <linux/close_range.h>
#include <sched.h>
#include <sys/prctl.h>

// Sanitizers intercept `clone`, but not this name for it.
extern "C" int __clone(int (*Run)(void *), void *Stack, int Flags,
                       void *Argument, ...);

namespace cygnet::runtime {

static Shared<BackgroundThread *> FirstBackgroundThread;

/// The program may close any descriptor, or count on getting the lowest one;
/// and a copy of a pipe would keep its reader waiting.
static void leaveProgramsFiles() {
  if (kernel(SYS_close_range, 0, ~0U, CLOSE_RANGE_UNSHARE) == 0 ||
      kernel(SYS_unshare, CLONE_FILES) != 0)
    return;
  constexpr int LikelyFiles = 4096;
  for (int File = 0; File < LikelyFiles; ++File)
    kernel(SYS_close, File);
}

int BackgroundThread::enter(void *Object) {
  auto &Started = *static_cast<BackgroundThread *>(Object);
  leaveProgramsFiles();
  kernel(SYS_prctl, PR_SET_NAME, Started.Name);
  Started.Run();
  return 0;
}

bool BackgroundThread::start() {
  // libc reaches `errno` and its stack guard through the thread pointer, so the
  // thread gets zeroed memory at the same distances around its own.
  constexpr size_t StackBytes = size_t{4} << 20, Margin = size_t{64} << 10;
  auto Distance = reinterpret_cast<intptr_t>(&errno) -
                  reinterpret_cast<intptr_t>(__builtin_thread_pointer());
  size_t Reach = (larger(Distance, -Distance) + 2 * Margin) & -Margin;
  if (!Memory) {
    if (!(Memory = static_cast<char *>(mapMemory(StackBytes + 2 * Reach))))
      return false;
    Next = FirstBackgroundThread.load();
    FirstBackgroundThread.store(this);
  }
  auto *ThreadPointer = reinterpret_cast<void **>(Memory + StackBytes + Reach);
  prepareThreadBlock(ThreadPointer);

  // The thread inherits this mask, and so never takes the program's signals.
  SignalBlock Blocked;
  int SavedErrno = errno;
  Tid.store(__clone(enter, Memory + StackBytes,
                    CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND |
                        CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS,
                    this, nullptr, ThreadPointer, nullptr));
  errno = SavedErrno;
  return Tid.load() > 0;
}

uint64_t BackgroundThread::count() {
  uint64_t Count = 0;
  for (auto *Started = FirstBackgroundThread.load(); Started;
       Started = Started->Next)
    Count += Started->Tid.load() > 0;
  return Count;
}

uint64_t BackgroundThread::programCpuNs() {
  long Caller = kernel(SYS_gettid);
  uint64_t BackgroundNs = 0;
  bool IsCallerInBackground = false;
  for (auto *Started = FirstBackgroundThread.load(); Started;
       Started = Started->Next) {
    long Tid = Started->Tid.load();
    IsCallerInBackground |= Tid == Caller;
    if (Tid > 0 && Tid != Caller)
      BackgroundNs += readClockNs(cpuClockOf(Tid));
  }
  if (!IsCallerInBackground)
    return advance(BackgroundNs, readClockNs(CLOCK_PROCESS_CPUTIME_ID));
  // The caller's own clock keeps running, so it is read last. The first round
  // only warms the caches, which keeps the two readings close together.
  uint64_t ProgramNs = 0;
  for (int Round = 0; Round < 2; ++Round) {
    uint64_t OwnNs = BackgroundNs + readClockNs(CLOCK_THREAD_CPUTIME_ID);
    ProgramNs = advance(OwnNs, readClockNs(CLOCK_PROCESS_CPUTIME_ID));
  }
  return ProgramNs;
}

} // namespace cygnet::runtime
