//===- Lifetime.cpp - Start, fork, exec and exit --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/base/Settings.h"
#include "host/devices/Units.h"
#include "host/output/ProfileFile.h"
#include "host/output/Saver.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/Observer.h"
#include "host/tree/Extension.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadLife.h"
#include <pthread.h>

using namespace cygnet;
using namespace cygnet::runtime;

static void endProcess(int Status) {
  saveProfile(SaveReason::End);
  kernel(SYS_exit_group, Status);
}

static void beginProfile(bool IsForked) {
  openProfileFile(IsForked);
  if (settings().Time == TimeMode::Off)
    return;
  if (startObserver(endProcess) && (!settings().SaveEveryNs || startSaver()))
    return;
  addCaveat(CaveatCode::NoBackgroundThread);
  say(Message() << "cannot start a thread, so time off the CPU will not be "
                   "placed, and the profile is saved only at the end");
}

static void restartInChild() {
  int SavedErrno = errno;
  SignalBlock Blocked;
  StructureLock.resetInChild();
  FiguresLock.resetInChild();
  FileLock.resetInChild();
  restartThreadsInChild();
  forgetDevices();
  Extension::forEach([](Extension &Attached) { Attached.restartInChild(); });
  {
    ScopedLock Changing(FiguresLock);
    clearAllFigures();
  }
  beginProfile(/*IsForked=*/true);
  errno = SavedErrno;
}

// In a static link, the priority makes this the first to start and last to end.
__attribute__((constructor(101))) static void startRuntime() {
  int SavedErrno = errno;
  readSettings();
  if (settings().Time == TimeMode::Off)
    addCaveat(CaveatCode::TimeOff);
  else
    startCpuSampling();
  pthread_atfork(nullptr, nullptr, restartInChild);
  {
    ScopedLock Changing(FiguresLock);
    restartProcessClock();
  }
  beginProfile(/*IsForked=*/false);
  errno = SavedErrno;
}

void CYGNET_ENTRY(before_leaving)() {
  if (!ownsProfileFile())
    return;
  sayPending();
  saveProfile(SaveReason::End);
}

void CYGNET_ENTRY(after_leaving)() {
  if (ownsProfileFile())
    saveProfile(SaveReason::Now);
}

__attribute__((destructor(101))) static void finishRuntime() {
  Extension::forEach([](Extension &Attached) { Attached.beforeExit(); });
  CYGNET_ENTRY(before_leaving)();
}
