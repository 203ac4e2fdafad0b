//===- ProfileFile.cpp - The profile on disk ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/ProfileFile.h"
#include "host/base/Log.h"
#include "host/files/Leftovers.h"
#include "host/files/Writer.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Mappings.h"
#include "host/os/Settings.h"
#include "host/output/Cleanup.h"
#include "host/output/FileName.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>

namespace cygnet::runtime {

Mutex FileLock;

namespace {
struct Destination {
  /// This has the fields that do not change while the process runs.
  format::Process Process;
  Run Joined;
  utsname System = {};
  FileName Name;
  HeldFile Held;
  uint64_t HeldInode = 0;
  live::GuestSlots Guests;
  FolderLoss Loss = FolderLoss::None;
  bool IsForked = false;
  bool HasFailed = false;
  bool HasEnded = false;
};
} // namespace

static Destination Output GUARDED_BY(FileLock);
static Shared<bool> IsFileOpen;
static Shared<long> OwningProcess;
/// The forks of this process and of those that it was forked from.
static Shared<uint64_t> Forks;
static uint64_t ForksBeforeHolding GUARDED_BY(FileLock);
static uint64_t ForksBeforeBirth GUARDED_BY(FileLock);

static live::Header &liveHeader() { return live::own().header(); }

static bool isFinal(SaveReason Reason) {
  return Reason == SaveReason::Leaving || Reason == SaveReason::End;
}

static void letPartsDescribe(format::Process &Process) {
  Part::forEach([&](Part &Listener) { Listener.describe(Process); });
}

static int encodeProfile(Sink Target, bool IsComplete) REQUIRES(FileLock) {
  Encoder Out(Target);
  {
    ScopedLock Reading(FiguresLock);
    updateAllThreads(/*AlwaysReadsNames=*/!isInBackground());
    format::Process &Process = liveHeader().Process;
    // Under a seccomp filter, the clock may return 0.
    Process.WallNs = larger(Process.WallNs + 1,
                            lessOrZero(monotonicNs(), liveHeader().StartNs));
    Process.Threads = threadsSeen();
    Process.MemoryUsed = memoryUsed();
    letPartsDescribe(Process);
    Process.Complete = IsComplete;
    bool IsWhole = putProfile(Out, live::own(), /*HasDied=*/false);
    Process.Complete = Output.HasEnded;
    if (!IsWhole)
      return ENOMEM;
  }
  return Out.finish();
}

static int appendToStream(const char *Path) REQUIRES(FileLock) {
  long File = kernel(SYS_openat, AT_FDCWD, Path,
                     O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_APPEND);
  if (File < 0)
    return static_cast<int>(-File);
  // O_NONBLOCK was only for opening a pipe that has no reader.
  kernel(SYS_fcntl, File, F_SETFL, O_APPEND);
  int Error = encodeProfile(sinkOf(File), /*IsComplete=*/true);
  long Closed = kernel(SYS_close, File);
  return Error ? Error : static_cast<int>(-Closed);
}

static int nameOwnFile(NewFile &Written) REQUIRES(FileLock) {
  uint64_t Inode = Written.inode();
  size_t ChosenSize = Output.Name.path().size();
  int Error = Output.Name.giveTo(Written, Output.Process);
  if (!Error)
    liveHeader().FileInode = Inode;
  if (Output.Name.path().size() != ChosenSize)
    live::relinkToProfile(live::ownFile(), Output.Name.path().data());
  return Error;
}

/// Writes to the process's own file if \p OtherPath is null.
static int saveByName(const char *OtherPath) REQUIRES(FileLock) {
  if (!OtherPath && Output.Name.path().isCut())
    return ENAMETOOLONG;
  const char *Path = OtherPath ? OtherPath : Output.Name.path().data();
  bool IsComplete = OtherPath || Output.HasEnded;
  if (isStream(Path))
    return IsComplete ? appendToStream(Path) : 0;
  NewFile Written(Path, Output.Process);
  int Error = Written.error();
  if (Error ||
      (Error = encodeProfile(sinkOf(Written.descriptor()), IsComplete)))
    return Error;
  return OtherPath ? giveSnapshotName(Written, OtherPath, Output.Process)
                   : nameOwnFile(Written);
}

/// Calls \p Save with FileLock held. If the program has used up its
/// descriptors, this calls \p Save again on a thread that has its own
/// descriptor table.
template <typename Function>
static int withFile(Function Save) PASSES_LOCKS_ON {
  struct Attempt {
    Function &Save;
    int Error;
  } Saving{Save, 0};
  auto Try = [](void *Opaque) PASSES_LOCKS_ON {
    ScopedLock Writing(FileLock);
    auto &Tried = *static_cast<Attempt *>(Opaque);
    // A constructor that runs before the runtime's may already ask for a save.
    Tried.Error = IsFileOpen.load() ? Tried.Save() : EAGAIN;
  };
  Try(&Saving);
  if (Saving.Error == EMFILE && !isInBackground())
    runWithFreeDescriptors(Try, &Saving);
  return Saving.Error;
}

static int saveToHeldFile() REQUIRES(FileLock) {
  live::Header &First = liveHeader();
  if (int Error = encodeProfile(Output.Held.beginSave(First.HeldWriter),
                                Output.HasEnded))
    return Error;
  bool MayBeSummed = First.IsGuest && Output.HasEnded;
  Output.Held.endSave(MayBeSummed);
  if (!MayBeSummed)
    return 0;
  // A save cannot be taken out of a sum, so any later one starts from nothing.
  First.IsSaved.store(true);
  First.HeldWriter = 0;
  Output.Held.addUpEnded();
  ScopedLock Changing(FiguresLock);
  clearAllFigures();
  return 0;
}

static void finishEndedGuests() REQUIRES(FileLock) {
  Output.Guests.finishEnded(/*HaveAllEnded=*/false,
                            [](const live::View &Dead) REQUIRES(FileLock) {
                              return finishInHeldFile(Dead, Output.Held);
                            });
}

static void makeGuestSlots() REQUIRES(FileLock) {
  live::FilePath Path;
  uint64_t SlotBytes = live::chooseProfileBytes();
  // Only a file in memory may be this large, though it is nearly all a hole.
  Descriptor File(live::createFile(Path, live::Folders[0], live::GuestsSuffix,
                                   live::GuestSlots::fileBytes(SlotBytes)));
  if (File.isOpen() && Output.Guests.open(File, SlotBytes))
    live::linkToProfile(Path, Output.Name.path().data());
  else
    live::removeFile(Path);
}

static int makeHeldFile() REQUIRES(FileLock) {
  const PathString &Path = Output.Name.path();
  if (Output.Held.isMapped() || Path.isCut() || isStream(Path.data()))
    return 0;
  Output.Name.rememberFolder();
  NewFile Made(Path.data(), Output.Process);
  int Error = Made.error();
  if (Error ||
      (Error = Output.Held.create(Made.descriptor(), Output.Process)) ||
      (Error = saveToHeldFile()) || (Error = nameOwnFile(Made))) {
    Output.Held.unmap();
    liveHeader().HeldWriter = 0;
    return Error;
  }
  Output.HeldInode = liveHeader().FileInode;
  ForksBeforeHolding = Forks.load();
  makeGuestSlots();
  return 0;
}

void holdProfileFile(FolderLoss Loss) {
  withFile([&]() REQUIRES(FileLock) {
    Output.Loss = larger(Output.Loss, Loss);
    return makeHeldFile();
  });
}

void shrinkHeldFile(uint64_t AddressLimit) {
  ScopedLock Changing(FileLock);
  if (Output.Held.isMapped())
    Output.Held.shrinkFor(AddressLimit);
}

HeldMappings heldMappings() {
  ScopedLock Reading(FileLock);
  return {Output.Held.range(), Output.Guests.range()};
}

void noteFork() { Forks.add(1); }

static void dropHeldFile() REQUIRES(FileLock) {
  Output.Held.unmap();
  Output.Guests.close();
  Output.Loss = FolderLoss::None;
  liveHeader().HeldWriter = 0;
}

static int saveOwnFile() REQUIRES(FileLock) {
  if (!Output.Held.isMapped())
    return saveByName(nullptr);
  finishEndedGuests();
  // At the end, an ordinary profile replaces the held file, unless a child may
  // have saved to it.
  if (!Output.HasEnded || Forks.load() != ForksBeforeHolding ||
      !Output.Name.leadsToSameFolder() || saveByName(nullptr))
    return saveToHeldFile();
  dropHeldFile();
  return 0;
}

static void reportFailure(int Error) REQUIRES(FileLock) {
  if (!Error || Output.HasFailed)
    return;
  Output.HasFailed = true;
  Message Text;
  Text << "cannot write the profile (";
  describeError(Text, Error);
  Text << "): " << Output.Name.path().data();
  (isInBackground() ? sayLater : say)(Text);
}

/// Leaves nothing behind of this process, or of its dead children.
static void cleanUp() REQUIRES(FileLock) {
  if (liveHeader().IsSaved.load())
    live::removeFile(live::ownFile());
  Output.Guests.close();
  // Each of many children would otherwise look at the files of all the others.
  if (!Output.IsForked || Forks.load() != ForksBeforeBirth)
    finishLeftovers(Output.Joined.Id, /*SinceTicks=*/Output.Process.BirthTicks);
}

int saveProfile(SaveReason Reason) {
  int Error = withFile([&]() REQUIRES(FileLock) {
    if (Reason == SaveReason::Periodic && Output.HasEnded)
      return 0;
    liveHeader().IsSaved.store(false);
    liveHeader().Process.Complete = Output.HasEnded = isFinal(Reason);
    int Error = saveOwnFile();
    liveHeader().IsSaved.store(Output.HasEnded && !Error);
    if (Reason == SaveReason::End)
      cleanUp();
    return Error;
  });
  ScopedLock Reporting(FileLock);
  reportFailure(IsFileOpen.load() ? Error : 0);
  return Error;
}

int saveProfileAs(const char *Path) {
  return withFile([&]() REQUIRES(FileLock) {
    static PathString Expanded;
    expandSnapshotName(Expanded, Path, Output.Process);
    return Expanded.isCut() ? ENAMETOOLONG : saveByName(Expanded.data());
  });
}

static void identifyProcess() REQUIRES(FileLock) {
  format::Process &Process = Output.Process;
  OwningProcess.store(kernel(SYS_getpid));
  Process.Pid = larger(OwningProcess.load(), 0L);
  Process.BirthTicks = birthTicks(Process.Pid);
  Process.StartUnixNs = larger(unixNs(), Process.StartUnixNs);
  Process.ParentPid = Process.ParentBirthTicks = 0;
  Output.HasEnded = false;
}

static void describeProgram() REQUIRES(FileLock) {
  format::Process &Process = Output.Process;
  findRun(Output.Joined, Process.StartUnixNs ^ Process.Pid << 40);
  Process.RunId = Output.Joined.Id;
  if (!Output.Joined.IsInherited && !settings().BeginsRun) {
    Process.ParentPid = larger(kernel(SYS_getppid), 0L);
    Process.ParentBirthTicks = birthTicks(Process.ParentPid);
  }
  Process.RankPlusOne = settings().Job.RankPlusOne;
  Process.JobSize = settings().Job.Size;
  Process.JobId = settings().Job.Id;
  Process.TickNs = tickNs();
  Process.SampleEvery = settings().SampleEvery;
  Process.MemoryLimit = settings().MaxMemory;
  Process.Epoch = 1;
  letPartsDescribe(Process);
  kernel(SYS_uname, &Output.System);
  Process.Host = textOf(Output.System.nodename);
  Process.Program = textOf(programPath());
}

static void startLiveProfile() REQUIRES(FileLock) {
  bool IsGuest = Output.Held.isMapped();
  const PathString &Path = Output.Name.path();
  live::start(/*Outlives=*/IsGuest || !isStream(Path.data()),
              IsGuest ? &Output.Guests : nullptr);
  live::Header &First = liveHeader();
  First.IsGuest = IsGuest;
  First.FileInode = IsGuest ? Output.HeldInode : 0;
  First.Host = live::appendText(Output.Process.Host, Priority::Essential);
  First.Program = live::appendText(Output.Process.Program, Priority::Essential);
  First.StartNs = monotonicNs();
  announceRun(Output.Joined);
  publishSwitches();
  First.Process = Output.Process;
  live::linkToProfile(live::ownFile(), Path.data());
  ScopedLock Changing(FiguresLock);
  restartProcessClock();
}

/// The first save also finds a free file name, which another process could not
/// do when it finishes this profile after a kill.
static void saveAtStart(bool IsWanted) REQUIRES(FileLock) {
  bool IsNameTaken = !Output.Held.isMapped() && Output.Name.mustChange();
  if (int Error = IsWanted || IsNameTaken ? saveOwnFile() : 0; Error != EMFILE)
    reportFailure(Error);
}

void openProfileFile() {
  ScopedLock Naming(FileLock);
  identifyProcess();
  describeProgram();
  // This also frees the name of this process's live profile from before `exec`.
  finishLeftovers(Output.Joined.Id);
  Output.Name.choose(Output.Process, Output.Joined, /*IsForked=*/false);
  IsFileOpen.store(true);
  startLiveProfile();
  saveAtStart(!settings().Job.isLarge() &&
              (settings().SaveEveryNs || Output.Name.isPlain()));
  Output.Name.endChoice();
}

/// A guest shares memory with its siblings, so a child becomes a guest only if
/// it cannot write a file of its own.
static bool canLeaveHeldFile() REQUIRES(FileLock) {
  return Output.Loss != FolderLoss::Mounts && Output.Name.leadsToSameFolder() &&
         softLimit(RLIMIT_FSIZE) &&
         !NewFile(Output.Name.path().data(), Output.Process).error();
}

void openProfileFileInChild() {
  constexpr unsigned ForksPerSweep = 16;
  FileLock.resetInChild();
  ScopedLock Naming(FileLock);
  Output.IsForked = true;
  ForksBeforeBirth = Forks.add(1) + 1;
  identifyProcess();
  Output.Name.choose(Output.Process, Output.Joined, /*IsForked=*/true);
  Output.Guests.restartInChild();
  if (Output.Held.isMapped() && canLeaveHeldFile())
    dropHeldFile();
  finishEndedGuests();
  startLiveProfile();
  // The live profile of a guest is tied to the held file without a save.
  saveAtStart(settings().SaveEveryNs &&
              !(Output.Held.isMapped() && live::outlivesProcess()));
  if (!Output.Held.isMapped() && ForksBeforeBirth % ForksPerSweep == 0)
    finishLeftovers(Output.Joined.Id);
}

void closeProfileFile() {
  ScopedLock Closing(FileLock);
  Output.Name.unlock();
  live::release();
}

bool ownsProfileFile() {
  long Pid = kernel(SYS_getpid);
  return IsFileOpen.load() && (Pid == OwningProcess.load() || Pid < 0);
}

} // namespace cygnet::runtime
