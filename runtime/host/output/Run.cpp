//===- Run.cpp - The processes that belong together -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Run.h"

#include "host/base/Random.h"
#include "host/base/Settings.h"
#include "host/base/Tasks.h"
#include "host/files/Leftovers.h"
#include "host/live/Memory.h"

#include <fcntl.h>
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

void findRun(Run &Found, uint64_t NewId) {
  Found.IsInherited = !settings().BeginsRun && joinAncestorsRun(Found);
  if (!Found.IsInherited)
    Found.Id = NewId;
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

namespace {
/// Saving to an unrelated run's folder could delay the program, so that waits
/// until the leftovers have to go.
class OwnSweep final : public Sweep {
public:
  OwnSweep(uint64_t RunId, bool TakesAll) : RunId(RunId) {
    IsForced = TakesAll;
  }

private:
  const char *choosePath(const Leftover &Found) override {
    return Found.Owner == kernel(SYS_geteuid) &&
                   (IsForced || Found.RunId == RunId)
               ? Found.Profile
               : nullptr;
  }

  uint64_t RunId;
};
} // namespace

void finishLeftovers(const Run &Joined) {
  constexpr unsigned MostLeftovers = 16;
  for (const char *Folder : live::Folders) {
    unsigned Kept = OwnSweep(Joined.Id, /*TakesAll=*/false).run(Folder);
    if (Kept > (live::hasSpareSpace(Folder) ? MostLeftovers : 0))
      OwnSweep(Joined.Id, /*TakesAll=*/true).run(Folder);
    // Listing a later folder may be slow, and is needless if it is not in use.
    if (live::ownFile().size()
            ? startsWith(live::ownFile().data(), Folder)
            : live::hasSpareSpace(Folder) &&
                  kernel(SYS_faccessat, AT_FDCWD, Folder, W_OK) == 0)
      return;
  }
}

} // namespace cygnet::runtime
