//===- Run.cpp - The processes that belong together -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Run.h"

#include "host/base/Random.h"
#include "host/live/Files.h"
#include "host/live/Memory.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cygnet::runtime {

static uint64_t hashOfFileName() {
  return hashText(settings().ProfileFile.data());
}

/// Returns false unless \p Path is a live profile of this user's.
static bool joinRunOf(const live::FilePath &Path, Run &Found) {
  Descriptor File(Path.data(), O_RDWR | O_NOFOLLOW | O_NONBLOCK);
  struct stat Status;
  if (!File.isOpen() || kernel(SYS_fstat, File.number(), &Status) != 0 ||
      Status.st_uid != kernel(SYS_geteuid))
    return false;
  live::MappedProfile Mapped(File);
  live::View Profile = Mapped.view();
  if (!Profile.hasHeader() || !Profile.header().Process.RunId)
    return false;
  Found.Id = Profile.header().Process.RunId;
  Found.SharesFileName = Profile.header().FileNameHash == hashOfFileName();
  format::Text Folder = Profile.text(Profile.header().RunFolder);
  for (uint64_t I = 0; I < Folder.Size; ++I)
    Found.Folder << Folder.Data[I];
  return true;
}

static bool joinAncestorsRun(Run &Found) {
  constexpr unsigned MostGenerations = 64;
  uint64_t Pid = larger(kernel(SYS_getpid), 0L);
  for (unsigned Generation = 0; Pid && Generation < MostGenerations;
       ++Generation) {
    Lineage Process = readLineage(Pid);
    for (const char *Folder : live::Folders) {
      live::FilePath Path;
      live::nameFile(Path, Folder, Pid, Process.BirthTicks, live::OwnSuffix);
      if (joinRunOf(Path, Found))
        return true;
    }
    Pid = Process.ParentPid;
  }
  return false;
}

/// Linux has ignored the limit on file locks since 2.4, but hands it on to
/// every descendant. A run's id is so large that it is no limit in any case.
static constexpr uint64_t RunIdBits = uint64_t{0x7c} << 56,
                          RunIdMask = uint64_t{0xff} << 56;
/// This is set in the id of a run that CYGNET_RUN has begun, so that
/// descendants which inherit the variable stay in that run.
static constexpr uint64_t BegunBit = 1;

static bool joinMarkedRun(Run &Found) {
  Found.Id = softLimit(RLIMIT_LOCKS);
  // Without its ancestors, the process must assume that they had the same
  // CYGNET_PROFILE_FILE.
  return Found.SharesFileName = (Found.Id & RunIdMask) == RunIdBits;
}

static void markRun(uint64_t Id) {
  rlimit Locks{};
  kernel(SYS_prlimit64, 0, RLIMIT_LOCKS, nullptr, &Locks);
  if (Locks.rlim_cur < RunIdBits || Locks.rlim_cur == Id)
    return;
  Locks.rlim_cur = Id;
  kernel(SYS_prlimit64, 0, RLIMIT_LOCKS, &Locks, nullptr);
}

void findRun(Run &Found, uint64_t Seed) {
  Found.IsInherited = (joinAncestorsRun(Found) || joinMarkedRun(Found)) &&
                      (!settings().BeginsRun || (Found.Id & BegunBit));
  if (!Found.IsInherited) {
    Found.Id = RunIdBits | (mixBits(Seed) & ~RunIdMask & ~BegunBit) |
               (settings().BeginsRun ? BegunBit : 0);
    Found.SharesFileName = false;
  }
  markRun(Found.Id);
  // The folder may be out of reach in a container.
  if (Found.SharesFileName &&
      kernel(SYS_faccessat, AT_FDCWD, Found.Folder.data(), W_OK) == 0)
    return;
  static char Current[PATH_MAX];
  Found.Folder.clear() << (kernel(SYS_getcwd, Current, PATH_MAX) < 0 ? "."
                                                                     : Current);
}

void announceRun(const Run &Joined) {
  live::Header &First = live::own().header();
  First.FileNameHash = hashOfFileName();
  First.RunFolder =
      live::appendText(textOf(Joined.Folder.data()), Priority::Essential);
}

} // namespace cygnet::runtime
