//===- BackgroundWork.cpp - What the runtime's thread does ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/observer/Cores.h"
#include "host/observer/Observer.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include "host/output/ProfileFile.h"
#include "host/output/Saver.h"
#include "host/sampling/Sources.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

/// The second in which the checks below last ran. It outlives a pause of the
/// thread, so that frequent pauses do not put the checks off.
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

/// A program can give up root by a raw system call, which leaves the background
/// thread running as root.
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
      // The thread uses its old ids one last time, to make a held file.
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
  if (startBackgroundThread(runInBackground))
    return startOnOtherCore(backgroundTid());
  // Under a seccomp filter no message is printed, since the report has one
  // caveat for all such processes.
  if (hasCaveat(CaveatCode::SeccompFilter))
    return;
  addCaveat(CaveatCode::NoBackgroundThread);
  say(Message() << "cannot start a thread, so time off the CPU will not be "
                   "placed, and the profile is saved only at the end");
}

namespace {
class Background final : public Part {
  void start() override { startBackgroundWork(); }
  void restartInChild() override { startBackgroundWork(); }

  /// An event's sample takes a timer's interrupt and a trip through the kernel,
  /// as a wake-up does, and a tick's takes only the trip. Only a wake-up's time
  /// can be measured.
  void describe(format::Process &Described) override {
    double Share =
        double(backgroundCpuNs()) / larger(programCpuNs(), Millisecond);
    if (Described.SamplePeriodNs && TaskClockEvent::isAllowed())
      Share += double(wakeUpNs()) / Described.SamplePeriodNs;
    if (Described.SamplePeriodNs)
      Share += wakeUpNs() / 2.0 / tickNs();
    Described.SamplingPpm = 1e6 * Share;
  }
} BackgroundWork;
} // namespace

Part &BackgroundPart = BackgroundWork;

} // namespace cygnet::runtime
