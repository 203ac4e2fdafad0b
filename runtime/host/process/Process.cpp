//===- Process.cpp - The start and end of a process's profile -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/process/Process.h"

#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/loader/ImageLookup.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include "host/os/Tsc.h"
#include "host/output/ProfileFile.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"

#include <sched.h>
#include <sys/mman.h>

namespace cygnet::runtime {

static constexpr bool AlwaysTrue = true;
Shared<const bool *> IsSameProcess{&AlwaysTrue};
static bool *WipedFlag;
static Shared<bool> HasExited;
static Shared<bool> WasForkedFromThreads;

namespace {
/// All other parts allocate, so this one comes first.
class Memory final : public Part {
  void start() override {
    if (!(WipedFlag = static_cast<bool *>(mapMemory(sizeof(bool)))))
      return;
    kernel(SYS_madvise, WipedFlag, sizeof(bool), MADV_WIPEONFORK);
    keepUntilUnloaded(WipedFlag, sizeof(bool));
    *WipedFlag = true;
    IsSameProcess.store(WipedFlag);
  }

  void restartInChild() override {
    if (WipedFlag)
      *WipedFlag = true;
    HasExited.store(false);
    if (HasHadThreads.load())
      WasForkedFromThreads.store(true);
    CallInProgress::forgetOthersInChild();
    forgetBackgroundThreadInChild();
    StructureLock.resetInChild();
    live::leaveParentsProfile();
    restartArenaInChild();
    setMemoryLimit(settings().MaxMemory);
  }
} ProcessMemory;
} // namespace

Part &MemoryPart = ProcessMemory;

void startProcess() {
  rememberFixedImages();
  if (settings().Time != TimeMode::Off)
    startTsc();
  Part::forEach([](Part &Started) { Started.start(); });
}

void restartIfForked() {
  SignalBlock Blocked;
  // An emulator may not have wiped the flag.
  if (*IsSameProcess.load() && ownsProfileFile())
    return;
  int SavedErrno = errno;
  Part::forEach([](Part &Restarted) { Restarted.restartInChild(); });
  errno = SavedErrno;
}

bool isProfiledProcess() {
  noticeFork();
  return ownsProfileFile();
}

bool mayListLoadedImages() { return !WasForkedFromThreads.load(); }

static void saveFor(SaveReason Reason) {
  // A static program's `exit` calls this once more, through `_exit`.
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
  Part::forEach([](Part &Listener) { Listener.beforeExit(); });
  // The time of the last save is not that of the function which called `exit`.
  if (Thread *Exiting = CallingThread) {
    ScopedLock Ending(Exiting->Lock);
    endThread(*Exiting);
  }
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
