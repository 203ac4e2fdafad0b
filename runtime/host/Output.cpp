//===- Output.cpp - The profile on disk -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Output.h"
#include "host/Arena.h"
#include "host/FileName.h"
#include "host/Messages.h"
#include "host/Settings.h"
#include "host/Threads.h"
#include "host/Writer.h"
#include <fcntl.h>
#include <sys/utsname.h>

namespace cygnet::runtime {

Mutex Output;

namespace {
struct Destination {
  format::Process Process;
  uint64_t StartNs;
  utsname System;
  char Program[PATH_MAX];
  /// Where the program started; it may move on.
  char Directory[PATH_MAX];
  PathString Path;
  PathString Temporary;
  bool HasFailed;
  bool IsPaused;
};
} // namespace

static Destination *Own;

void openOutput(bool IsForked) {
  if (!Own)
    Own = static_cast<Destination *>(mapMemory(sizeof(Destination)));
  if (!Own)
    return say(Message() << "out of memory; there will be no profile");
  format::Process &Process = Own->Process;
  Process.Pid = kernel(SYS_getpid);
  Process.BirthTicks = birthTicks(Process.Pid);
  Process.StartUnixNs = unixNs();
  Own->StartNs = monotonicNs();
  Own->IsPaused = false;
  if (!IsForked) {
    kernel(SYS_uname, &Own->System);
    kernel(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", Own->Program,
           PATH_MAX - 1);
    if (kernel(SYS_getcwd, Own->Directory, PATH_MAX) < 0)
      Own->Directory[0] = '.';
    Process.RunId = Process.StartUnixNs ^ Process.Pid << 40;
    Process.RankPlusOne = Configured.RankPlusOne;
    Process.SamplePeriodNs = SamplePeriod;
    Process.SampleEvery = Configured.SampleEvery;
    Process.MemoryLimit = Configured.MaxMemory;
    Process.Host = textOf(Own->System.nodename);
    Process.Program = textOf(Own->Program);
  }
  chooseFileName(Own->Path, Process, Own->Directory, IsForked, [] {
    Critical Saving(Output);
    saveProfile(Occasion::Start);
  });
}

bool ownsOutput() {
  return Own && Own->Process.Pid == static_cast<uint64_t>(kernel(SYS_getpid));
}

void pauseOutput(bool IsPaused) { Own->IsPaused = IsPaused; }

static int writeTo(const char *Path, int Flags) {
  long File =
      kernel(SYS_openat, AT_FDCWD, Path, O_WRONLY | O_CLOEXEC | Flags, 0666);
  if (File < 0)
    return static_cast<int>(-File);
  // O_NONBLOCK was only for opening a pipe that has no reader.
  kernel(SYS_fcntl, File, F_SETFL, Flags & O_APPEND);
  int Error = writeProfile(File, Own->Process);
  long Closed = kernel(SYS_close, File);
  return Error ? Error : static_cast<int>(-Closed);
}

static int replaceFile(const char *Path, bool IsLast) {
  if (isStream(Path))
    return IsLast ? writeTo(Path, O_NONBLOCK | O_APPEND) : 0;

  PathString &Temporary = Own->Temporary;
  Temporary.truncate(0);
  Temporary << Path;
  Temporary.truncate(baseName(Temporary.data()) - Temporary.data());
  Temporary << ".cygnet-" << Own->Process.Host.Data << '-' << Own->Process.Pid
            << ".tmp";
  kernel(SYS_unlinkat, AT_FDCWD, Temporary.data(), 0);
  int Error = Temporary.isCut() ? ENAMETOOLONG
                                : writeTo(Temporary.data(), O_CREAT | O_EXCL);
  if (!Error)
    Error = static_cast<int>(
        -kernel(SYS_renameat2, AT_FDCWD, Temporary.data(), AT_FDCWD, Path, 0));
  if (Error)
    kernel(SYS_unlinkat, AT_FDCWD, Temporary.data(), 0);
  return Error;
}

int saveProfile(Occasion Why, const char *OtherPath) {
  if (!Own)
    return ENOMEM;
  if (Why == Occasion::Periodic && Own->IsPaused)
    return 0;
  format::Process &Process = Own->Process;
  Process.Complete = Why == Occasion::End || OtherPath;
  Process.WallNs = monotonicNs() - Own->StartNs;
  Process.Threads = threadsSeen();
  Process.MemoryUsed = memoryUsed();
  if (OtherPath)
    return replaceFile(OtherPath, /*IsLast=*/true);

  int Error = Own->Path.isCut()
                  ? ENAMETOOLONG
                  : replaceFile(Own->Path.data(), Why == Occasion::End);
  if (Error && !Own->HasFailed) {
    Own->HasFailed = true;
    Message Text;
    Text << "cannot write the profile (" << describeError(Error)
         << "): " << Own->Path.data();
    (Why == Occasion::Periodic ? sayFromSampler : say)(Text);
  }
  return Error;
}

} // namespace cygnet::runtime
