// Another profiler's signal may interrupt a sample. libunwind, which gperftools
// uses, then finds the program's frames beneath the sample's.

// REQUIRES: libunwind
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s %{libunwind} -o app && ./app

#define _GNU_SOURCE
#include "work.h"
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { SampleSignal = 33, MostFrames = 64 };

int unw_backtrace(void **Frames, int Most);

static void *volatile FoundBeneathSample;

static void *outermostFrame(void) {
  void *Frames[MostFrames];
  return Frames[unw_backtrace(Frames, MostFrames) - 1];
}

/// Only a sample switches to the signal stack.
static void onProfilingSignal(int Signal) {
  stack_t Stack;
  sigaltstack(NULL, &Stack);
  if (Stack.ss_flags & SS_ONSTACK)
    FoundBeneathSample = outermostFrame();
}

/// The kernel delivers a thread's own signal first, and the process's on top.
static void raiseBothSignals(void) {
  unsigned long All = ~0UL, Before;
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &All, &Before, sizeof All);
  syscall(SYS_rt_tgsigqueueinfo, getpid(), (int)syscall(SYS_gettid),
          SampleSignal, &(siginfo_t){.si_code = SI_QUEUE});
  kill(getpid(), SIGPROF);
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &Before, NULL, sizeof All);
}

static void *returnAtOnce(void *Unused) { return Unused; }

int main(void) {
  void *Expected = outermostFrame();
  static char Stack[1 << 18];
  sigaltstack(&(stack_t){.ss_sp = Stack, .ss_size = sizeof Stack}, NULL);
  signal(SIGPROF, onProfilingSignal);

  // A sample lets SIGPROF through once there are threads and a CPU timer.
  pthread_t Thread;
  pthread_create(&Thread, NULL, returnAtOnce, NULL);
  pthread_join(Thread, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = 1000}},
            NULL);

  for (int Round = 0; Round < 1000 && !FoundBeneathSample; ++Round) {
    burnMs(5);
    raiseBothSignals();
  }
  REQUIRE(FoundBeneathSample);
  REQUIRE(FoundBeneathSample == Expected);
}
