//===- RawThread.cpp - A thread that libc does not know -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/RawThread.h"

#include "host/base/Lock.h"
#include "host/base/NewerLinux.h"
#include "host/base/System.h"
#include "host/os/Tasks.h"

#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>

// Sanitizers intercept `clone`, but not this name for it.
extern "C" int __clone(int (*Run)(void *), void *Stack, int Flags,
                       void *Argument, ...);

namespace cygnet::runtime {

/// These are the flags that pthread_create uses, which a seccomp filter may
/// insist on.
static constexpr int ThreadFlags =
    CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
    CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;

static constexpr size_t RawStackBytes = size_t{1} << 20;

void waitWhile(Shared<int> &Word, int Expected, uint64_t DeadlineNs) {
  timespec Deadline = toTimespec(DeadlineNs);
  kernel(SYS_futex, &Word, FUTEX_WAIT_BITSET, Expected, &Deadline, nullptr,
         FUTEX_BITSET_MATCH_ANY);
}

void wakeAllOn(Shared<int> &Word) {
  kernel(SYS_futex, &Word, FUTEX_WAKE, INT32_MAX);
}

/// The program may close any descriptor, or count on getting the lowest one;
/// and a copy of a pipe would keep its reader waiting.
static void leaveProgramsFiles() {
  if (kernel(newer::CloseRange, 0, ~0U, newer::CloseRangeUnshare) == 0 ||
      kernel(SYS_unshare, CLONE_FILES) != 0)
    return;
  // Linux has `close_range` only from 5.9 on. Asking for the table's size takes
  // a free descriptor.
  kernel(SYS_close, 0);
  for (uint64_t File = 1, End = descriptorTableSize(); File < End; ++File)
    kernel(SYS_close, File);
}

bool RawThread::isAllowed() {
  static constexpr SystemCall Needed[] = {
      {SYS_clone, {ThreadFlags}},
      {SYS_exit},
      {SYS_futex, {0, FUTEX_WAIT_BITSET}},
      {SYS_futex, {0, FUTEX_WAKE}},
      {SYS_rt_sigprocmask, {SIG_SETMASK}},
      {SYS_clock_gettime, {CLOCK_MONOTONIC}},
      {newer::CloseRange, {0, ~0U, newer::CloseRangeUnshare}}};
  return SyscallFilter::allAllow(Needed);
}

int RawThread::enter(void *Object) {
  auto &Started = *static_cast<RawThread *>(Object);
  leaveProgramsFiles();
  kernel(SYS_prctl, PR_SET_NAME, "cygnet");
  Started.Run(Started.Argument);
  return 0;
}

bool RawThread::start(void (*Function)(void *), void *FunctionsArgument) {
  // libc reaches `errno` and its stack guard through the thread pointer, so the
  // thread gets zeroed memory at the same offsets from its own thread pointer.
  constexpr size_t Margin = size_t{64} << 10;
  auto Distance = reinterpret_cast<intptr_t>(&errno) -
                  reinterpret_cast<intptr_t>(__builtin_thread_pointer());
  size_t Reach = (larger(Distance, -Distance) + 2 * Margin) & -Margin;
  if (!isAllowed() || (!Memory && !(Memory = static_cast<char *>(
                                        mapMemory(RawStackBytes + 2 * Reach)))))
    return false;
  auto *ThreadPointer =
      reinterpret_cast<void **>(Memory + RawStackBytes + Reach);
  prepareThreadBlock(ThreadPointer);
  Run = Function;
  Argument = FunctionsArgument;

  // The thread inherits this mask, and so never takes the program's signals.
  SignalBlock Blocked;
  int SavedErrno = errno;
  UnjoinedTid = larger(__clone(enter, Memory + RawStackBytes, ThreadFlags, this,
                               &RunningTid, ThreadPointer, &RunningTid),
                       0);
  errno = SavedErrno;
  return UnjoinedTid;
}

AddressRange RawThread::stack() const { return {Memory, RawStackBytes}; }

void RawThread::join() {
  while (int Running = RunningTid.load())
    waitWhile(RunningTid, Running, UINT64_MAX);
  // The kernel counts the thread for a moment longer, or until a debugger has
  // heard of its end.
  constexpr unsigned MostTries = 20000;
  for (unsigned Tries = 0;
       UnjoinedTid && Tries < MostTries &&
       kernel(SYS_tgkill, kernel(SYS_getpid), UnjoinedTid, 0) == 0;)
    backOff(Tries++);
  UnjoinedTid = 0;
}

} // namespace cygnet::runtime
