//===- FileName.cpp - Where the profile goes ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/FileName.h"
#include "host/base/Settings.h"
#include "host/base/Tasks.h"
#include "host/output/Encoding.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace cygnet::runtime {

static mode_t fileType(const char *Path) {
  struct stat Status;
  return kernel(SYS_newfstatat, AT_FDCWD, Path, &Status, 0) == 0
             ? Status.st_mode & S_IFMT
             : 0;
}

bool isStream(const char *Path) {
  mode_t Type = fileType(Path);
  return (Type && Type != S_IFREG) || startsWith(Path, "/dev/std") ||
         startsWith(Path, "/dev/fd/") || startsWith(Path, "/proc/self/fd/");
}

/// Gives a descriptor to close. Someone else may hold the lock for good, so
/// this does not wait long.
static long lockFolderOf(const PathString &Path) {
  static PathString Folder;
  (Folder.clear() << Path.data()).truncate(baseName(Path.data()) - Path.data());
  long File = kernel(SYS_openat, AT_FDCWD, Folder.data(), O_RDONLY | O_CLOEXEC);
  constexpr unsigned MostTries = 1000;
  for (unsigned Tries = 0;
       Tries < MostTries &&
       kernel(SYS_flock, File, LOCK_EX | LOCK_NB) == -EWOULDBLOCK;
       ++Tries)
    backOff(Tries);
  return File;
}

static bool isInUse(const char *Path) {
  uint64_t Pid = 0, BirthTicks = 0;
  return readOwner(Path, Pid, BirthTicks) && BirthTicks &&
         birthTicks(Pid) == BirthTicks;
}

/// Turns `app.cygprof` into `app.TAG7.cygprof`, and `app` into `app.TAG7`.
static void addSuffix(PathString &Path, const char *Tag, uint64_t Number) {
  size_t Length = sizeof(format::Extension) - 1;
  bool HasExtension =
      Path.size() >= Length &&
      isEqual(Path.data() + Path.size() - Length, format::Extension);
  if (HasExtension)
    Path.truncate(Path.size() - Length);
  Path << '.' << Tag << Number << (HasExtension ? format::Extension : "");
}

FileNameChoice::FileNameChoice(PathString &Path, const format::Process &Process,
                               const char *Directory, bool IsForked) {
  const char *Pattern = settings().ProfileFile.data();
  uint64_t Rank = Process.RankPlusOne ? Process.RankPlusOne - 1 : 0;
  bool HasPid = false, HasRank = false;
  Path.clear();
  if (*Pattern != '/')
    Path << Directory << '/';
  for (; *Pattern; ++Pattern) {
    // A pattern that was too long may have been cut just after a percent sign.
    char Field = Pattern[0] == '%' && Pattern[1] ? *++Pattern : '\0';
    HasPid |= Field == 'p';
    HasRank |= Field == 'r';
    if (Field == 'p' || Field == 'r')
      Path << (Field == 'p' ? Process.Pid : Rank);
    else if (Field == 'h')
      Path << Process.Host.Data;
    else
      Path << *Pattern;
  }

  mode_t Type = fileType(Path.data());
  bool EndsInSlash = Path.data()[Path.size() - 1] == '/';
  if (EndsInSlash || Type == S_IFDIR) {
    Path << (EndsInSlash ? "" : "/") << "cygnet-" << Process.Host.Data << '-'
         << Process.Pid << '-' << Process.StartUnixNs / Microsecond;
    if (Process.RankPlusOne)
      Path << "-rank" << Rank;
    Path << format::Extension;
    return;
  }
  if (isStream(Path.data()))
    return;
  // Replacing the file must not replace a link to it.
  static char Resolved[PATH_MAX];
  if (Type && realpath(Path.data(), Resolved))
    Path.clear() << Resolved;
  if (Rank && !HasRank && !HasPid)
    addSuffix(Path, "rank", Rank);
  NeedsClaim = !HasPid;
  if (NeedsClaim)
    LockedFolder = lockFolderOf(Path);
  // A child that was forked and then called exec stays clear of its parent.
  static PathString ChildsPath;
  addSuffix(ChildsPath.clear() << Path.data(), "", Process.Pid);
  if (!HasPid && (IsForked || isInUse(ChildsPath.data())))
    addSuffix(Path, "", Process.Pid);
  while (!Path.isCut() && isInUse(Path.data()))
    addSuffix(Path, "", Process.Pid);
}

FileNameChoice::~FileNameChoice() {
  if (LockedFolder >= 0)
    kernel(SYS_close, LockedFolder);
}

} // namespace cygnet::runtime
