//===- FileName.cpp - Where the profile goes ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/FileName.h"
#include "host/Settings.h"
#include "host/System.h"
#include "host/Writer.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace cygnet::runtime {

uint64_t birthTicks(uint64_t Pid) {
  FixedString<48> Path;
  Path << "/proc/" << Pid << "/stat";
  char Line[512];
  size_t Size = readStart(Path.data(), Line, sizeof(Line) - 1);
  Line[Size] = '\0';
  // The name in parentheses may hold anything; the time is 20 fields later.
  while (Size && Line[Size] != ')')
    --Size;
  const char *At = Line + Size;
  for (int Blanks = 0; *At && Blanks < 20; ++At)
    Blanks += *At == ' ';
  uint64_t Ticks = 0;
  return takeNumber(At, Ticks) ? Ticks : 0;
}

static mode_t fileType(const char *Path) {
  struct stat Status;
  return kernel(SYS_newfstatat, AT_FDCWD, Path, &Status, 0) == 0
             ? Status.st_mode & S_IFMT
             : 0;
}

bool isStream(const char *Path) {
  mode_t Type = fileType(Path);
  return (Type && Type != S_IFREG) || after(Path, "/dev/std") ||
         after(Path, "/dev/fd/") || after(Path, "/proc/self/fd/");
}

/// Gives a descriptor to close. Someone else may hold the lock for good, so
/// this does not wait long.
static long lockFolderOf(const PathString &Path) {
  static PathString Folder;
  Folder.truncate(0);
  (Folder << Path.data()).truncate(baseName(Path.data()) - Path.data());
  long File = kernel(SYS_openat, AT_FDCWD, Folder.data(), O_RDONLY | O_CLOEXEC);
  constexpr unsigned Patience = 1000;
  for (unsigned Tries = 0;
       Tries < Patience &&
       kernel(SYS_flock, File, LOCK_EX | LOCK_NB) == -EWOULDBLOCK;
       ++Tries)
    backOff(Tries);
  return File;
}

static bool isInUse(const char *Path) {
  format::Process Owner;
  return readProcess(Path, Owner) && Owner.BirthTicks &&
         birthTicks(Owner.Pid) == Owner.BirthTicks;
}

/// Turns `app.cygprof` into `app.TAG7.cygprof`, and `app` into `app.TAG7`.
static void addSuffix(PathString &Path, const char *Tag, uint64_t Number) {
  size_t Length = sizeof(format::Extension) - 1;
  bool HasExtension =
      Path.size() >= Length &&
      after(Path.data() + Path.size() - Length, format::Extension);
  if (HasExtension)
    Path.truncate(Path.size() - Length);
  Path << '.' << Tag << Number << (HasExtension ? format::Extension : "");
}

void chooseFileName(PathString &Path, const format::Process &Process,
                    const char *Directory, bool IsForked, void (*Claim)()) {
  const char *Pattern = Configured.ProfileFile ? Configured.ProfileFile : "";
  uint64_t Rank = Process.RankPlusOne ? Process.RankPlusOne - 1 : 0;
  bool HasPid = false, HasRank = false;
  Path.truncate(0);
  if (*Pattern != '/')
    Path << Directory << '/';
  for (; *Pattern; ++Pattern) {
    char Field = *Pattern == '%' ? *++Pattern : '\0';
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
         << Process.Pid << '-' << Process.StartUnixNs / 1000;
    if (Process.RankPlusOne)
      Path << "-rank" << Rank;
    Path << format::Extension;
    return Claim();
  }
  if (isStream(Path.data()))
    return;
  // Replacing the file must not replace a link to it.
  static char Resolved[PATH_MAX];
  if (Type && realpath(Path.data(), Resolved)) {
    Path.truncate(0);
    Path << Resolved;
  }
  if (Rank && !HasRank && !HasPid)
    addSuffix(Path, "rank", Rank);
  long Lock = HasPid ? -1 : lockFolderOf(Path);
  // A child that was forked and then called exec stays clear of its parent.
  static PathString OfChild;
  OfChild.truncate(0);
  addSuffix(OfChild << Path.data(), "", Process.Pid);
  if (!HasPid && (IsForked || isInUse(OfChild.data())))
    addSuffix(Path, "", Process.Pid);
  while (!Path.isCut() && isInUse(Path.data()))
    addSuffix(Path, "", Process.Pid);
  Claim();
  kernel(SYS_close, Lock);
}

} // namespace cygnet::runtime
