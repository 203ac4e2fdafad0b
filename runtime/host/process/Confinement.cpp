//===- Confinement.cpp - Calls that take rights from the process ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/process/Confinement.h"

#include "host/base/Caveats.h"
#include "host/observer/Adoption.h"
#include "host/os/BackgroundThread.h"
#include "host/os/RawThread.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"
#include "host/sampling/CpuSampler.h"
#include "host/threads/Recording.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace cygnet::runtime {

Confinement::Confinement(Effects OfCall)
    : IsActive(isProfiledProcess()), HasPaused(IsActive && OfCall.IsPerThread) {
  if (HasPaused)
    pauseBackgroundThread();
  if (IsActive && OfCall.Loss != FolderLoss::None)
    holdProfileFile(OfCall.Loss);
}

Confinement::~Confinement() {
  if (HasPaused && !resumeBackgroundThread() &&
      !hasCaveat(CaveatCode::SeccompFilter))
    addCaveat(CaveatCode::NoBackgroundThread);
}

/// A thread needs these calls to return from the sample handler, and to stop
/// its timer and its event.
static constexpr SystemCall CallsForSignals[] = {
    {SYS_rt_sigreturn},
    {SYS_rt_sigprocmask, {SIG_SETMASK}},
    {SYS_clock_gettime, {CLOCK_THREAD_CPUTIME_ID}},
    {SYS_timer_delete},
    {SYS_munmap}};

/// Times are unreliable without these calls, or without those that a RawThread
/// needs.
static constexpr SystemCall CallsForTimes[] = {
    {SYS_getpid},        {SYS_gettid},      {SYS_openat, {AT_FDCWD}},
    {SYS_read},          {SYS_close},       {SYS_timer_create},
    {SYS_timer_settime}, {SYS_sigaltstack}, {SYS_rt_sigaction}};

#define CYGNET_IF_CALL(Name, Action)                                           \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##Name, 0, 1),                       \
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##Action)

static constexpr sock_filter StrictCode[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    CYGNET_IF_CALL(read, ALLOW),
    CYGNET_IF_CALL(write, ALLOW),
    CYGNET_IF_CALL(exit, ALLOW),
    CYGNET_IF_CALL(rt_sigreturn, ALLOW),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL)};
static SyscallFilter StrictMode(StrictCode,
                                sizeof(StrictCode) / sizeof(sock_filter));

namespace {
/// Waits for the other threads, but for no more than about two seconds in all:
/// one may be starved, and a call that the program has jumped out of never
/// ends.
class OtherThreads {
public:
  void waitForCallsInProgress() {
    while (CallInProgress::anyExists() && pause()) {
    }
  }

  /// The handler's CallInProgress leaves out the way into and out of the
  /// handler, where a thread can lose its core. That way is behind a thread
  /// once it has run for a while, or sleeps.
  void waitForProgress() {
    ScopedLock OneListingAtATime(FiguresLock);
    forEachFileIn("/proc/self/task", [&](const char *Name) {
      uint64_t Tid = 0;
      if (!takeNumber(Name, Tid) || long(Tid) == kernel(SYS_gettid))
        return;
      uint64_t EnoughNs = readClockNs(cpuClockOf(Tid)) + Millisecond;
      while (isAwake(Tid) && readClockNs(cpuClockOf(Tid)) < EnoughNs &&
             pause()) {
      }
    });
  }

private:
  bool pause() {
    timespec Pause = toTimespec(Millisecond);
    if (!PausesLeft)
      return false;
    kernelForProgram(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &Pause, nullptr);
    return --PausesLeft;
  }

  unsigned PausesLeft =
      HasHadThreads.load() && SyscallFilter::allAllow({SYS_clock_nanosleep})
          ? 2000
          : 0;
};
} // namespace

FilterInstallation::FilterInstallation(const sock_fprog *Program) {
  if (!Around.isActive())
    return;
  Filter = Program ? &SyscallFilter::copyOf(*Program) : &StrictMode;
  OtherThreads Others;
  if (!Filter->allowsAll(CallsForSignals)) {
    withdrawInvitations();
    forbidSampleSignals();
    Others.waitForProgress();
    Others.waitForCallsInProgress();
    Others.waitForProgress();
  }
  {
    // The new filter may forbid reading the clocks.
    ScopedLock Reading(FiguresLock);
    updateAllThreads(/*AlwaysReadsNames=*/true);
  }
  Filter->obey();
  Others.waitForCallsInProgress();
}

void FilterInstallation::cancel() {
  if (!Filter)
    return;
  Filter->withdraw();
  if (SyscallFilter::allAllow(CallsForSignals))
    allowSampleSignals();
  Filter = nullptr;
}

FilterInstallation::~FilterInstallation() {
  if (!Filter || settings().Time == TimeMode::Off ||
      (Filter->allowsAll(CallsForSignals) && Filter->allowsAll(CallsForTimes) &&
       RawThread::isAllowed()))
    return;
  addCaveat(CaveatCode::SeccompFilter);
  // There may be no later save.
  saveProfile(SaveReason::Now);
}

/// The runtime can do without each of these groups of calls, which service
/// managers often forbid.
static constexpr sock_filter RareCallsCode[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    CYGNET_IF_CALL(perf_event_open, KILL),
    CYGNET_IF_CALL(process_vm_readv, KILL), CYGNET_IF_CALL(munlock, KILL),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
static constexpr sock_filter SchedulerCallsCode[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    CYGNET_IF_CALL(sched_getattr, KILL),
    CYGNET_IF_CALL(sched_setattr, KILL),
    CYGNET_IF_CALL(sched_getaffinity, KILL),
    CYGNET_IF_CALL(sched_setaffinity, KILL),
    CYGNET_IF_CALL(getcpu, KILL),
    CYGNET_IF_CALL(get_robust_list, KILL),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
static constexpr sock_filter TimerCallsCode[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    CYGNET_IF_CALL(getitimer, KILL),
    CYGNET_IF_CALL(timer_create, KILL),
    CYGNET_IF_CALL(timer_settime, KILL),
    CYGNET_IF_CALL(timer_delete, KILL),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};

/// Has a child make each call that the \p Codes name, with arguments that make
/// it fail. Returns whether the child survives.
template <const auto &...Codes> static bool survives() {
  // The filter may kill the process for `clone` itself. That risk is worth
  // taking only if time is sampled.
  if (settings().Time == TimeMode::Off)
    return false;
  SignalBlock Blocked;
  // The child sends no signal at its end, so the program does not hear of it.
  long Child = kernel(SYS_clone, 0);
  if (Child == 0) {
    kernel(SYS_prctl, PR_SET_DUMPABLE, 0);
    auto Try = [](const auto &Code) {
      for (const sock_filter &Step : Code)
        if (BPF_CLASS(Step.code) == BPF_JMP)
          kernel(Step.k, -1);
    };
    (Try(Codes), ...);
    kernel(SYS_exit_group, 0);
  }
  int Status = -1;
  if (Child > 0)
    kernel(SYS_wait4, Child, &Status, __WCLONE, nullptr);
  return Status == 0;
}

template <const auto &Code> static void avoidIfFatal() {
  static SyscallFilter Avoiding(Code, sizeof(Code) / sizeof(sock_filter));
  if (!survives<Code>())
    Avoiding.obey();
}

void testInheritedFilter() {
  if (kernel(SYS_prctl, PR_GET_SECCOMP) != SECCOMP_MODE_FILTER ||
      survives<RareCallsCode, SchedulerCallsCode, TimerCallsCode>())
    return;
  avoidIfFatal<RareCallsCode>();
  avoidIfFatal<SchedulerCallsCode>();
  avoidIfFatal<TimerCallsCode>();
}

} // namespace cygnet::runtime
