//===- Lifetime.cpp - The runtime's start and end -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Caveats.h"
#include "host/base/Settings.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/output/ProfileFile.h"
#include "host/process/Confinement.h"
#include "host/process/KillSignals.h"
#include "host/process/Process.h"
#include "host/tree/ThreadLife.h"

#include <pthread.h>
#include <stdlib.h>

using namespace cygnet;
using namespace cygnet::runtime;

/// A sanitizer ends the process by a raw system call after its report. The
/// program may replace this callback by its own.
extern "C" __attribute__((weak, visibility("default"))) void
__sanitizer_set_death_callback(void (*Callback)());

/// In a namespace of its own, the runtime cannot see what the program does, and
/// may be unloaded at any time. So it leaves nothing running.
static void startInOwnNamespace() {
  addCaveat(CaveatCode::OwnNamespace);
  turnTimeOff();
  doWithoutThreadKeys();
  startProcess();
}

static void startForWholeProcess(char **FirstEnvironment) {
  testInheritedFilter();
  startProcess();
  announceRun(currentRun(), FirstEnvironment);
  pthread_atfork([] { prepareForClone(0); }, nullptr, restartIfForked);
  WrappedCalls Wrapped = wrapLibc();
  at_quick_exit(saveBeforeLeaving);
  if (Wrapped.SignalActions && settings().Time != TimeMode::Off)
    startCatchingKillSignals(isProfiledProcess);
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback(saveAsUnfinished);
}

// In a static link, the priority makes this the first to start and last to end.
__attribute__((constructor(101))) static void startRuntime(int Count,
                                                           char **Arguments) {
  int SavedErrno = errno;
  readSettings();
  if (stayLoaded())
    startForWholeProcess(Arguments + Count + 1);
  else
    startInOwnNamespace();
  errno = SavedErrno;
}

__attribute__((destructor(101))) static void finishRuntime() {
  saveAtExit();
  if (!hasCaveat(CaveatCode::OwnNamespace) || !isBeingUnloaded())
    return;
  closeProfileFile();
  releaseAllMemory();
}
