//===- Sources.cpp - What sends the sample signal -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/Sources.h"
#include "host/os/Tasks.h"
#include "host/sampling/SampleSignal.h"
#include <assert.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/utsname.h>

namespace cygnet::runtime {

static Shared<bool> HasSafeTimers;
static Shared<bool> AreEventsAllowed;
static Shared<size_t> PageBytes;

void probeSources(bool MayUseEvent) {
  utsname System;
  if (kernel(SYS_uname, &System) != 0)
    return;
  const char *Release = System.release;
  uint64_t Major = 0, Minor = 0;
  HasSafeTimers.store(takeNumber(Release, Major) && *Release++ == '.' &&
                      takeNumber(Release, Minor) &&
                      Major * 100 + Minor >= SafeTimerKernel);
  // A real-time kernel sends the event's signal late, from a thread of its own,
  // when the program may already be in a system call.
  AreEventsAllowed.store(MayUseEvent &&
                         !skipPast(System.version, "PREEMPT_RT"));
  PageBytes.store(getauxval(AT_PAGESZ));
}

bool TickTimer::isSupported() { return HasSafeTimers.load(); }

static bool isArmed(int ProcessTimer) {
  itimerval Setting{};
  kernel(SYS_getitimer, ProcessTimer, &Setting);
  return Setting.it_value.tv_sec || Setting.it_value.tv_usec;
}

bool TickTimer::wouldDisturbProgram() {
  return HasHadThreads.load() &&
         (isArmed(ITIMER_PROF) || isArmed(ITIMER_VIRTUAL));
}

bool TickTimer::start(long Tid, uint64_t DelayNs, bool Repeats) {
  assert(DelayNs < Second);
  sigevent Notice{};
  Notice.sigev_notify = SIGEV_THREAD_ID;
  Notice.sigev_signo = SampleSignal;
  Notice._sigev_un._tid = Tid;
  if (kernel(SYS_timer_create, cpuClockOf(Tid), &Notice, &Id) != 0)
    return false;
  // Any period under a tick makes it expire at each one.
  itimerspec EveryTick{{0, static_cast<long>(Repeats ? Microsecond : 0)},
                       {0, static_cast<long>(larger(DelayNs, Microsecond))}};
  kernel(SYS_timer_settime, Id, 0, &EveryTick, nullptr);
  return Running = true;
}

void TickTimer::stop() {
  if (Running)
    kernel(SYS_timer_delete, Id);
  Running = false;
}

bool TaskClockEvent::isAllowed() { return AreEventsAllowed.load(); }

bool TaskClockEvent::open(long Tid, uint64_t NewPeriodNs) {
  static perf_event_attr Attributes;
  Attributes.type = PERF_TYPE_SOFTWARE;
  Attributes.size = PERF_ATTR_SIZE_VER0;
  Attributes.config = PERF_COUNT_SW_TASK_CLOCK;
  Attributes.sample_period = NewPeriodNs;
  // A signal that is raised in the kernel would cut a system call short.
  Attributes.exclude_kernel = Attributes.exclude_hv = true;
  long File = kernel(SYS_perf_event_open, &Attributes, Tid, /*Cpu=*/-1,
                     /*Group=*/-1, PERF_FLAG_FD_CLOEXEC);
  if (File < 0) {
    if (File != -ESRCH && File != -EMFILE && File != -ENFILE)
      AreEventsAllowed.store(false);
    return false;
  }
  long Start =
      kernel(SYS_mmap, 0, PageBytes.load(), PROT_READ, MAP_SHARED, File, 0);
  f_owner_ex Owner{F_OWNER_TID, static_cast<pid_t>(Tid)};
  bool Signals = Start > 0 &&
                 kernel(SYS_fcntl, File, F_SETOWN_EX, &Owner) == 0 &&
                 kernel(SYS_fcntl, File, F_SETSIG, SampleSignal) == 0 &&
                 kernel(SYS_fcntl, File, F_SETFL, O_ASYNC) == 0;
  kernel(SYS_close, File);
  void *Unused = Start > 0 ? reinterpret_cast<void *>(Start) : nullptr;
  if (Signals) {
    PeriodNs.store(NewPeriodNs);
    Unused = Page.exchange(Unused);
  }
  unmapMemory(Unused, PageBytes.load());
  return Signals;
}

void TaskClockEvent::close() {
  unmapMemory(Page.exchange(nullptr), PageBytes.load());
}

} // namespace cygnet::runtime
