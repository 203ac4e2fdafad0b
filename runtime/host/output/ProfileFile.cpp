//===- ProfileFile.cpp - The profile on disk ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/ProfileFile.h"
#include "host/base/Log.h"
#include "host/base/Settings.h"
#include "host/output/FileName.h"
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
  char Program[PATH_MAX] = {};
  /// The folder in which the program started; it may move on.
  char Directory[PATH_MAX] = {};
  PathString Path;
  PathString TemporaryPath;
  bool HasFailed = false;
  bool HasEnded = false;
};
} // namespace

static Destination Output GUARDED_BY(FileLock);
static Shared<long> OwningProcess;

static void describeProgram() REQUIRES(FileLock) {
  kernel(SYS_uname, &Output.System);
  kernel(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", Output.Program,
         PATH_MAX - 1);
  if (kernel(SYS_getcwd, Output.Directory, PATH_MAX) < 0)
    Output.Directory[0] = '.';
  format::Process &Process = Output.Process;
  Process.RunId = Process.StartUnixNs ^ Process.Pid << 40;
  Process.RankPlusOne = settings().RankPlusOne;
  Process.TickNs = tickNs();
  Process.SampleEvery = settings().SampleEvery;
  Process.MemoryLimit = settings().MaxMemory;
  Process.Host = textOf(Output.System.nodename);
  Process.Program = textOf(Output.Program);
}

static int writeFile(const char *Path, int Flags, bool IsPeriodic)
    REQUIRES(FileLock) {
  long File =
      kernel(SYS_openat, AT_FDCWD, Path, O_WRONLY | O_CLOEXEC | Flags, 0666);
  if (File < 0)
    return static_cast<int>(-File);
  // O_NONBLOCK was only for opening a pipe that has no reader.
  if (Flags & O_NONBLOCK)
    kernel(SYS_fcntl, File, F_SETFL, Flags & O_APPEND);
  Encoder Out(File);
  {
    ScopedLock Reading(FiguresLock);
    updateAllThreads(/*AlwaysReadsNames=*/!IsPeriodic);
    Output.Process.WallNs = monotonicNs() - Output.StartNs;
    Output.Process.CpuNs = recordedProcessCpuNs();
    if (settings().Time != TimeMode::Off)
      Output.Process.SamplePeriodNs = meanEventPeriodNs();
    Output.Process.Epoch = currentEpoch();
    Output.Process.Threads = threadsSeen();
    Output.Process.MemoryUsed = memoryUsed();
    Out.put(Output.Process);
    putProfile(Out);
  }
  int Error = Out.finish();
  long Closed = kernel(SYS_close, File);
  return Error ? Error : static_cast<int>(-Closed);
}

static int replaceFile(const char *Path, SaveReason Reason) REQUIRES(FileLock) {
  Output.Process.Complete = Reason == SaveReason::End;
  bool IsPeriodic = Reason == SaveReason::Periodic;
  if (isStream(Path))
    return Reason == SaveReason::End
               ? writeFile(Path, O_NONBLOCK | O_APPEND, IsPeriodic)
               : 0;

  PathString &Temporary = Output.TemporaryPath;
  Temporary.clear() << Path;
  Temporary.truncate(baseName(Temporary.data()) - Temporary.data());
  Temporary << ".cygnet-" << Output.Process.Host.Data << '-'
            << Output.Process.Pid << ".tmp";
  kernel(SYS_unlinkat, AT_FDCWD, Temporary.data(), 0);
  int Error = Temporary.isCut()
                  ? ENAMETOOLONG
                  : writeFile(Temporary.data(), O_CREAT | O_EXCL, IsPeriodic);
  if (!Error)
    Error = static_cast<int>(
        -kernel(SYS_renameat2, AT_FDCWD, Temporary.data(), AT_FDCWD, Path, 0));
  if (Error)
    kernel(SYS_unlinkat, AT_FDCWD, Temporary.data(), 0);
  return Error;
}

static int saveOwnFile(SaveReason Reason) REQUIRES(FileLock) {
  if (Reason == SaveReason::Periodic && Output.HasEnded)
    return 0;
  Output.HasEnded = Reason == SaveReason::End;
  int Error = Output.Path.isCut() ? ENAMETOOLONG
                                  : replaceFile(Output.Path.data(), Reason);
  if (Error && !Output.HasFailed) {
    Output.HasFailed = true;
    // Unlike strerror, this neither allocates nor needs the thread's locale.
    const char *Cause = strerrordesc_np(Error);
    Message Text;
    Text << "cannot write the profile (" << (Cause ? Cause : "unknown error")
         << "): " << Output.Path.data();
    (Reason == SaveReason::Periodic ? sayFromBackground : say)(Text);
  }
  return Error;
}

void openProfileFile(bool IsForked) {
  ScopedLock Naming(FileLock);
  format::Process &Process = Output.Process;
  Process.Pid = kernel(SYS_getpid);
  Process.BirthTicks = birthTicks(Process.Pid);
  Process.StartUnixNs = unixNs();
  Output.StartNs = monotonicNs();
  Output.HasEnded = false;
  if (!IsForked)
    describeProgram();
  OwningProcess.store(Process.Pid);
  FileNameChoice Choice(Output.Path, Process, Output.Directory, IsForked);
  if (settings().SaveEveryNs || Choice.needsClaim())
    saveOwnFile(SaveReason::Now);
}

bool ownsProfileFile() { return OwningProcess.load() == kernel(SYS_getpid); }

int saveProfile(SaveReason Reason) {
  ScopedLock Saving(FileLock);
  // A constructor that runs before the runtime's may already ask for a save.
  return OwningProcess.load() ? saveOwnFile(Reason) : EAGAIN;
}

int saveProfileAs(const char *Path) {
  ScopedLock Saving(FileLock);
  return OwningProcess.load() ? replaceFile(Path, SaveReason::End) : EAGAIN;
}

} // namespace cygnet::runtime
