//===- Process.cpp - The start and end of a process's profile -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/process/Process.h"

#include "host/base/BackgroundThread.h"
#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/base/Settings.h"
#include "host/base/Tasks.h"
#include "host/base/Ticks.h"
#include "host/devices/GpuCalls.h"
#include "host/library/LockHolders.h"
#include "host/loader/ImageLookup.h"
#include "host/output/ProfileFile.h"
#include "host/process/BackgroundWork.h"
#include "host/sampling/CpuSampler.h"
#include "host/tree/Extension.h"
#include "host/tree/ThreadLife.h"

#include <sched.h>
#include <sys/mman.h>

namespace cygnet::runtime {

static constexpr bool AlwaysTrue = true;
Shared<const bool *> IsSameProcess{&AlwaysTrue};
static bool *WipedFlag;
static Shared<bool> HasExited;
static Shared<bool> WasForkedFromThreads;

void startProcess() {
  // A host may have started threads before it loaded the runtime.
  if (readProcessState().ThreadCount > 1)
    HasHadThreads.store(true);
  rememberFixedImages();
  startTrackingLocks();
  if (settings().Time != TimeMode::Off) {
    startTicks();
    startCpuSampling();
  } else if (!hasCaveat(CaveatCode::OwnNamespace) &&
             !hasCaveat(CaveatCode::NotIntercepted)) {
    addCaveat(CaveatCode::TimeOff);
  }
  uint64_t StartNs = monotonicNs();
  openProfileFile();
  if ((WipedFlag = static_cast<bool *>(mapMemory(sizeof(bool))))) {
    kernel(SYS_madvise, WipedFlag, sizeof(bool), MADV_WIPEONFORK);
    keepUntilUnloaded(WipedFlag, sizeof(bool));
    *WipedFlag = true;
    IsSameProcess.store(WipedFlag);
  }
  startBackgroundWork(advance(StartNs, monotonicNs()));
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
  forgetBackgroundThreadInChild();
  HasExited.store(false);
  if (HasHadThreads.load())
    WasForkedFromThreads.store(true);
  live::leaveParentsProfile();
  restartArenaInChild();
  setMemoryLimit(settings().MaxMemory);
  forgetThreadsInChild();
  forgetDevices();
  uint64_t StartNs = monotonicNs();
  openProfileFileInChild();
  restartThreadInChild();
  Extension::forEach([](Extension &Attached) { Attached.restartInChild(); });
  startBackgroundWork(advance(StartNs, monotonicNs()));
  errno = SavedErrno;
}

bool isProfiledProcess() {
  noticeFork();
  return ownsProfileFile();
}

bool mayListLoadedImages() { return !WasForkedFromThreads.load(); }

static void saveFor(SaveReason Reason) {
  // A static program's `exit` comes here once more, through `_exit`.
  if (!isProfiledProcess() || HasExited.load())
    return;
  sayPending();
  saveProfile(Reason);
}

void saveAtEnd() { saveFor(SaveReason::End); }
void saveBeforeLeaving() { saveFor(SaveReason::Leaving); }
void saveAfterStaying() { saveFor(SaveReason::Now); }

void prepareForClone(int Flags) {
  if ((Flags & (CLONE_THREAD | CLONE_VFORK)) || !isProfiledProcess())
    return;
  if (Flags & CLONE_VM)
    return addCaveat(CaveatCode::SharedMemoryChild);
  if (Flags & (CLONE_NEWUSER | CLONE_NEWNS))
    holdProfileFile(FolderLoss::Mounts);
  noteFork();
}

void saveAtExit() {
  if (!isProfiledProcess())
    return;
  Extension::forEach([](Extension &Attached) { Attached.beforeExit(); });
  saveAtEnd();
  HasExited.store(true);
}

void saveBeforeLastThreadEnds() {
  if (!isProfiledProcess())
    return;
  pauseBackgroundThread();
  saveAtEnd();
}

} // namespace cygnet::runtime
