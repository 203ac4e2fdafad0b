//===- BackgroundWork.cpp - What the runtime's thread does ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include "host/output/ProfileFile.h"
#include "host/output/Saver.h"
#include "host/sampling/Observer.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

/// This outlives a pause, so that frequent pauses do not put the checks off.
static uint64_t CheckedSecond;

/// libc ends the process with the last of its threads. If that thread makes the
/// system call `exit` itself, only the background thread is left to do so.
static void endProcessIfAbandoned() {
  ProcessState Process = readProcessState();
  if (!Process.HasMainThreadEnded || Process.ThreadCount != 2)
    return;
  saveProfile(SaveReason::End);
  kernel(SYS_exit_group, Process.ExitStatus);
}

/// A program can leave root without libc, which leaves this thread behind.
static bool hasStayedRoot() {
  return kernel(SYS_geteuid) <= 0 && hasOtherIdsThanMainThread();
}

static void runInBackground() {
  prepareToLook();
  bool HasRun = true;
  while (sleepInBackground(smaller(nextLookNs(), nextSaveNs()))) {
    uint64_t NowNs = monotonicNs();
    if (nextLookNs() <= nextSaveNs()) {
      HasRun |= lookAtThreads();
    } else {
      savePeriodically();
      skipLooksSince(NowNs);
    }
    if (CheckedSecond == NowNs / Second)
      continue;
    CheckedSecond = NowNs / Second;
    endProcessIfAbandoned();
    if (HasRun && hasStayedRoot()) {
      // The old ids serve for a last time, to keep the profile.
      addCaveat(CaveatCode::UnseenIdChange);
      return holdProfileFile(FolderLoss::Rights);
    }
    HasRun = false;
  }
}

static void startBackgroundWork() {
  if (settings().Time == TimeMode::Off)
    return;
  CheckedSecond = monotonicNs() / Second;
  scheduleLooks();
  // The report has a sentence on the filter, for all the processes under it.
  if (startBackgroundThread(runInBackground) ||
      hasCaveat(CaveatCode::SeccompFilter))
    return;
  addCaveat(CaveatCode::NoBackgroundThread);
  say(Message() << "cannot start a thread, so time off the CPU will not be "
                   "placed, and the profile is saved only at the end");
}

namespace {
class Background final : public Part {
  void start() override { startBackgroundWork(); }
  void restartInChild() override { startBackgroundWork(); }
} BackgroundWork;
} // namespace

Part &BackgroundPart = BackgroundWork;

} // namespace cygnet::runtime
