//===- ProfileFile.cpp - The profile on disk ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/ProfileFile.h"
#include "host/base/Log.h"
#include "host/base/RawThread.h"
#include "host/base/Settings.h"
#include "host/output/FileName.h"
#include "host/output/HeldFile.h"
#include "host/output/Writer.h"
#include "host/sampling/SampleTaking.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadLife.h"
#include <fcntl.h>
#include <string.h>
#include <sys/utsname.h>

namespace cygnet::runtime {

Mutex FileLock;

namespace {
struct Destination {
  format::Process Process;
  uint64_t StartNs = 0;
  utsname System = {};
  FileName Name;
  HeldFile Held;
  bool HasFailed = false;
  bool HasEnded = false;
};
} // namespace

static Destination Output GUARDED_BY(FileLock);
static Run JoinedRun;
static Shared<bool> IsFileOpen;
static Shared<long> OwningProcess;
static Shared<bool> IsHeldFileShared;
static RawThread SavingHelper("cygnet-helper");

const Run &currentRun() { return JoinedRun; }

static bool isFinal(SaveReason Reason) {
  return Reason == SaveReason::End || Reason == SaveReason::EndFromBackground;
}

static int encodeProfile(Sink Target, SaveReason Reason) REQUIRES(FileLock) {
  format::Process &Process = Output.Process;
  Encoder Out(Target);
  {
    ScopedLock Reading(FiguresLock);
    updateAllThreads(/*AlwaysReadsNames=*/Reason != SaveReason::Periodic);
    Process.Complete = isFinal(Reason);
    // Under a seccomp filter, the clock may give 0.
    Process.WallNs =
        larger(Process.WallNs + 1, advance(Output.StartNs, monotonicNs()));
    Process.CpuNs = recordedProcessCpuNs();
    if (settings().Time != TimeMode::Off)
      Process.SamplePeriodNs = meanEventPeriodNs();
    Process.Epoch = currentEpoch();
    Process.Threads = threadsSeen();
    Process.MemoryUsed = memoryUsed();
    Out.put(Process);
    putProfile(Out, Output.StartNs);
  }
  return Out.finish();
}

static int appendToStream(const char *Path, SaveReason Reason)
    REQUIRES(FileLock) {
  long File = kernel(SYS_openat, AT_FDCWD, Path,
                     O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_APPEND);
  if (File < 0)
    return static_cast<int>(-File);
  // O_NONBLOCK was only for opening a pipe that has no reader.
  kernel(SYS_fcntl, File, F_SETFL, O_APPEND);
  int Error = encodeProfile(sinkOf(File), Reason);
  long Closed = kernel(SYS_close, File);
  return Error ? Error : static_cast<int>(-Closed);
}

/// Writes to the process's own file if \p OtherPath is null.
static int writeByName(const char *OtherPath, SaveReason Reason)
    REQUIRES(FileLock) {
  if (!OtherPath && Output.Name.path().isCut())
    return ENAMETOOLONG;
  const char *Path = OtherPath ? OtherPath : Output.Name.path().data();
  if (isStream(Path))
    return isFinal(Reason) ? appendToStream(Path, Reason) : 0;
  NewFile Written(Path, Output.Process);
  int Error = Written.error();
  if (Error || (Error = encodeProfile(sinkOf(Written.descriptor()), Reason)))
    return Error;
  if (!OtherPath)
    return Output.Name.giveTo(Written, Output.Process);
  return giveSnapshotName(Written, OtherPath, Output.Process);
}

/// If the program has used up its descriptors, this runs \p Save again on a
/// thread that has its own.
template <typename Function>
static int withFreeDescriptor(Function Save) PASSES_LOCKS_ON {
  struct Attempt {
    Function &Save;
    int Error;
  } Saving{Save, Save()};
  if (Saving.Error == EMFILE && SavingHelper.start(
                                    [](void *Opaque) PASSES_LOCKS_ON {
                                      auto &Again =
                                          *static_cast<Attempt *>(Opaque);
                                      Again.Error = Again.Save();
                                    },
                                    &Saving))
    SavingHelper.join();
  return Saving.Error;
}

static int saveByName(const char *OtherPath, SaveReason Reason)
    REQUIRES(FileLock) {
  return withFreeDescriptor(
      [&]() REQUIRES(FileLock) { return writeByName(OtherPath, Reason); });
}

static int saveToHeldFile(SaveReason Reason) REQUIRES(FileLock) {
  int Error = encodeProfile(Output.Held.beginSave(), Reason);
  if (!Error)
    Output.Held.endSave();
  return Error;
}

static int makeHeldFile() REQUIRES(FileLock) {
  NewFile Made(Output.Name.path().data(), Output.Process);
  int Error = Made.error();
  if (Error || (Error = Output.Held.map(Made.descriptor(), Output.Process)) ||
      (Error = saveToHeldFile(Output.HasEnded ? SaveReason::End
                                              : SaveReason::Now)) ||
      (Error = Output.Name.giveTo(Made, Output.Process)))
    Output.Held.unmap();
  return Error;
}

void holdProfileFile() {
  ScopedLock Saving(FileLock);
  const PathString &Path = Output.Name.path();
  if (Output.Held.isMapped() || Path.isCut() || isStream(Path.data()))
    return;
  IsHeldFileShared.store(false);
  Output.Name.rememberFolder();
  withFreeDescriptor(makeHeldFile);
}

void shrinkHeldFile(uint64_t AddressLimit) {
  ScopedLock Changing(FileLock);
  if (Output.Held.isMapped())
    Output.Held.shrinkFor(AddressLimit);
}

AddressRange heldFileRange() {
  ScopedLock Reading(FileLock);
  return Output.Held.range();
}

void shareHeldFile() { IsHeldFileShared.store(true); }

/// Goes back to a file of the usual kind, if the process can still make one.
static bool leaveHeldFile(SaveReason Reason) REQUIRES(FileLock) {
  if (!Output.Name.leadsToSameFolder() || saveByName(nullptr, Reason))
    return false;
  Output.Held.unmap();
  return true;
}

static void reportFailure(int Error, SaveReason Reason) REQUIRES(FileLock) {
  if (Output.HasFailed)
    return;
  Output.HasFailed = true;
  // Unlike strerror, this neither allocates nor needs the thread's locale.
  const char *Cause = strerrordesc_np(Error);
  Message Text;
  Text << "cannot write the profile (" << (Cause ? Cause : "unknown error")
       << "): " << Output.Name.path().data();
  bool HasProgramsFiles =
      Reason == SaveReason::Now || Reason == SaveReason::End;
  (HasProgramsFiles ? say : sayFromBackground)(Text);
}

static int saveOwnFile(SaveReason Reason) REQUIRES(FileLock) {
  if (Reason == SaveReason::Periodic && Output.HasEnded)
    return 0;
  Output.HasEnded = isFinal(Reason);
  int Error = 0;
  if (!Output.Held.isMapped())
    Error = saveByName(nullptr, Reason);
  else if (!isFinal(Reason) || IsHeldFileShared.load() ||
           !leaveHeldFile(Reason))
    Error = saveToHeldFile(Reason);
  if (Error)
    reportFailure(Error, Reason);
  return Error;
}

static void identifyProcess() REQUIRES(FileLock) {
  format::Process &Process = Output.Process;
  OwningProcess.store(kernel(SYS_getpid));
  Process.Pid = larger(OwningProcess.load(), 0L);
  Process.BirthTicks = birthTicks(Process.Pid);
  Process.StartUnixNs = larger(unixNs(), Process.StartUnixNs);
  Process.WallNs = Process.ParentPid = Process.ParentBirthTicks = 0;
  Output.StartNs = monotonicNs();
  Output.HasEnded = false;
}

static void describeProgram() REQUIRES(FileLock) {
  format::Process &Process = Output.Process;
  findRun(JoinedRun, Process.StartUnixNs ^ Process.Pid << 40);
  Process.RunId = JoinedRun.Id;
  if (!JoinedRun.IsInherited) {
    Process.ParentPid = larger(kernel(SYS_getppid), 0L);
    Process.ParentBirthTicks = birthTicks(Process.ParentPid);
  }
  Process.RankPlusOne = settings().Job.RankPlusOne;
  Process.JobSize = settings().Job.Size;
  Process.JobId = settings().Job.Id;
  Process.TickNs = tickNs();
  Process.SampleEvery = settings().SampleEvery;
  Process.MemoryLimit = settings().MaxMemory;
  kernel(SYS_uname, &Output.System);
  Process.Host = textOf(Output.System.nodename);
  Process.Program = textOf(programPath());
}

void openProfileFile() {
  ScopedLock Naming(FileLock);
  identifyProcess();
  describeProgram();
  Output.Name.choose(Output.Process, JoinedRun, /*IsForked=*/false);
  IsFileOpen.store(true);
  if (!settings().Job.isLarge() &&
      (settings().SaveEveryNs || Output.Name.isPlain()))
    saveOwnFile(SaveReason::Now);
  Output.Name.endChoice();
}

void openProfileFileInChild() {
  FileLock.resetInChild();
  SavingHelper.forgetInChild();
  ScopedLock Naming(FileLock);
  identifyProcess();
  Output.Name.choose(Output.Process, JoinedRun, /*IsForked=*/true);
  if (Output.Held.isMapped()) {
    Output.Held.becomeNewWriter();
    shareHeldFile();
    // The child may be about to hide its folder by a mount, which is not seen.
    if (Output.Held.isHalfFull() && leaveHeldFile(SaveReason::Now))
      return;
  }
  if (settings().SaveEveryNs)
    saveOwnFile(SaveReason::Now);
}

void closeProfileFile() {
  ScopedLock Closing(FileLock);
  Output.Name.unlock();
}

bool ownsProfileFile() {
  long Pid = kernel(SYS_getpid);
  return IsFileOpen.load() && (Pid == OwningProcess.load() || Pid < 0);
}

int saveProfile(SaveReason Reason) {
  ScopedLock Saving(FileLock);
  // A constructor that runs before the runtime's may already ask for a save.
  return IsFileOpen.load() ? saveOwnFile(Reason) : EAGAIN;
}

int saveProfileAs(const char *Path) {
  ScopedLock Saving(FileLock);
  if (!IsFileOpen.load())
    return EAGAIN;
  static PathString Expanded;
  expandSnapshotName(Expanded, Path, Output.Process);
  return Expanded.isCut() ? ENAMETOOLONG
                          : saveByName(Expanded.data(), SaveReason::End);
}

} // namespace cygnet::runtime
