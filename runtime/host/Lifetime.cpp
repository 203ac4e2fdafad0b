//===- Lifetime.cpp - The runtime's start and end -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Settings.h"
#include "host/libc/Wrapped.h"
#include "host/output/ProfileFile.h"
#include "host/process/Confinement.h"
#include "host/process/KillSignals.h"
#include "host/process/Process.h"

#include <pthread.h>
#include <stdlib.h>

using namespace cygnet;
using namespace cygnet::runtime;

static Shared<bool> AreExitsWrapped;

// In a static link, the priority makes this the first to start and last to end.
__attribute__((constructor(101))) static void startRuntime(int Count,
                                                           char **Arguments) {
  int SavedErrno = errno;
  readSettings();
  testInheritedFilter();
  startProcess();
  announceRun(currentRun(), Arguments + Count + 1);
  pthread_atfork([] { prepareForClone(0); }, nullptr, restartIfForked);
  WrappedCalls Wrapped = wrapLibc();
  AreExitsWrapped.store(Wrapped.Exits && at_quick_exit(saveBeforeLeaving) == 0);
  if (Wrapped.SignalActions && settings().Time != TimeMode::Off)
    startCatchingKillSignals(isProfiledProcess);
  errno = SavedErrno;
}

void CYGNET_ENTRY(before_leaving)() {
  if (!AreExitsWrapped.load())
    saveBeforeLeaving();
}

void CYGNET_ENTRY(after_leaving)() {
  if (!AreExitsWrapped.load())
    resumeAfterLeaving();
}

__attribute__((destructor(101))) static void finishRuntime() { saveAtExit(); }
