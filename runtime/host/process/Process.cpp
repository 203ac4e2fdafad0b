//===- Process.cpp - The start and end of a process's profile -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/process/Process.h"

#include "host/base/BackgroundThread.h"
#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/base/Settings.h"
#include "host/base/Ticks.h"
#include "host/devices/GpuCalls.h"
#include "host/library/LockHolders.h"
#include "host/output/ProfileFile.h"
#include "host/output/Saver.h"
#include "host/process/KillSignals.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/Observer.h"
#include "host/tree/Extension.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadLife.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>

namespace cygnet::runtime {

static constexpr bool AlwaysTrue = true;
Shared<const bool *> IsSameProcess{&AlwaysTrue};
static bool *WipedFlag;
static Shared<bool> HasExited;
static Shared<bool> WasForkedFromThreads;

/// libc ends the process with the last of its threads. If that thread makes the
/// system call `exit` itself, only the background threads are left to do so.
static void endProcessIfAbandoned() {
  ProcessState Process = readProcessState();
  if (!Process.HasMainThreadEnded ||
      Process.ThreadCount != 1 + BackgroundThread::count())
    return;
  saveProfile(SaveReason::EndFromBackground);
  kernel(SYS_exit_group, Process.ExitStatus);
}

/// A program can change its ids without libc, as Go's do. The background
/// threads then use the old ones for a last time, to keep the profile.
static void endThreadsIfIdsDiffer() {
  // Comparing ids is slow, but the kernel forbids core dumps after any change.
  if (kernel(SYS_prctl, PR_GET_DUMPABLE) == 1 || kernel(SYS_geteuid) > 0 ||
      !hasOtherIdsThanMainThread())
    return;
  addCaveat(CaveatCode::UnseenIdChange);
  holdProfileFile();
  BackgroundThread::askAllToEnd();
}

static void checkProcess(bool HasRun) {
  endProcessIfAbandoned();
  if (HasRun)
    endThreadsIfIdsDiffer();
}

static void startBackgroundThreads() {
  if (settings().Time == TimeMode::Off ||
      (startObserver(checkProcess) &&
       (!settings().SaveEveryNs || startSaver())))
    return;
  // The report has a sentence on the filter, for all the processes under it.
  if (hasCaveat(CaveatCode::SeccompFilter))
    return;
  addCaveat(CaveatCode::NoBackgroundThread);
  say(Message() << "cannot start a thread, so time off the CPU will not be "
                   "placed, and the profile is saved only at the end");
}

void startProcess() {
  startTrackingLocks();
  if (settings().Time != TimeMode::Off) {
    startTicks();
    startCpuSampling();
  } else if (!hasCaveat(CaveatCode::OwnNamespace)) {
    addCaveat(CaveatCode::TimeOff);
  }
  {
    ScopedLock Changing(FiguresLock);
    restartProcessClock();
  }
  openProfileFile();
  if ((WipedFlag = static_cast<bool *>(mapMemory(sizeof(bool))))) {
    wipeOnFork(WipedFlag, sizeof(bool));
    keepUntilUnloaded(WipedFlag, sizeof(bool));
    *WipedFlag = true;
    IsSameProcess.store(WipedFlag);
  }
  startBackgroundThreads();
}

void restartIfForked() {
  SignalBlock Blocked;
  // An emulator may not have wiped the flag.
  if (*IsSameProcess.load() && ownsProfileFile())
    return;
  if (WipedFlag)
    *WipedFlag = true;
  int SavedErrno = errno;
  CallInProgress::forgetOthersInChild();
  StructureLock.resetInChild();
  FiguresLock.resetInChild();
  BackgroundThread::forgetAllInChild();
  HasExited.store(false);
  if (!__libc_single_threaded)
    WasForkedFromThreads.store(true);
  restartThreadsInChild();
  forgetDevices();
  Extension::forEach([](Extension &Attached) { Attached.restartInChild(); });
  {
    ScopedLock Changing(FiguresLock);
    clearAllFigures();
  }
  openProfileFileInChild();
  restartKillSignalsInChild();
  startBackgroundThreads();
  errno = SavedErrno;
}

bool isProfiledProcess() {
  noticeFork();
  return ownsProfileFile();
}

bool mayListLoadedImages() { return !WasForkedFromThreads.load(); }

void saveBeforeLeaving() {
  if (!isProfiledProcess())
    return;
  parkIfDying();
  // A static program's `exit` comes here once more, through `_exit`.
  if (HasExited.load())
    return;
  sayPending();
  saveProfile(SaveReason::End);
  parkIfDying();
}

void saveAsUnfinished() {
  if (isProfiledProcess() && !HasExited.load())
    saveProfile(SaveReason::Now);
}

void prepareForClone(int Flags) {
  if ((Flags & (CLONE_THREAD | CLONE_VFORK)) || !isProfiledProcess())
    return;
  if (Flags & CLONE_VM)
    return addCaveat(CaveatCode::SharedMemoryChild);
  if (Flags & (CLONE_NEWUSER | CLONE_NEWNS))
    holdProfileFile();
  shareHeldFile();
}

void saveAtExit() {
  if (!isProfiledProcess())
    return;
  Extension::forEach([](Extension &Attached) { Attached.beforeExit(); });
  saveBeforeLeaving();
  HasExited.store(true);
}

void saveBeforeLastThreadEnds() {
  if (!isProfiledProcess())
    return;
  BackgroundThread::pauseAll();
  saveBeforeLeaving();
}

} // namespace cygnet::runtime
