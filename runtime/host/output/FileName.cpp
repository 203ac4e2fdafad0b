//===- FileName.cpp - The name of a process's profile ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/FileName.h"

#include "host/base/Random.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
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

/// The result is valid until the next call.
static const char *folderOf(const PathString &Path) {
  static PathString Folder;
  (Folder.clear() << Path.data()).truncate(baseName(Path.data()) - Path.data());
  return Folder.data();
}

uint64_t FileName::identifyFolder() const {
  struct stat Status;
  return kernel(SYS_newfstatat, AT_FDCWD, folderOf(Path), &Status, 0) == 0
             ? mixBits(Status.st_dev) ^ Status.st_ino
             : 0;
}

/// Returns a descriptor to close. Someone else may hold the lock for good, so
/// this does not wait long.
static long lockFolderOf(const PathString &Path) {
  long File =
      kernel(SYS_openat, AT_FDCWD, folderOf(Path), O_RDONLY | O_CLOEXEC);
  constexpr unsigned MostTries = 1000;
  for (unsigned Tries = 0;
       Tries < MostTries &&
       kernel(SYS_flock, File, LOCK_EX | LOCK_NB) == -EWOULDBLOCK;
       ++Tries)
    backOff(Tries);
  return File;
}

static bool isLocked(const char *Path) {
  Descriptor File(Path, O_RDONLY);
  // A file that has just lost its name was replaced by its owner's next save.
  struct stat Status;
  return File.isOpen() &&
         (kernel(SYS_flock, File.number(), LOCK_SH | LOCK_NB) == -EWOULDBLOCK ||
          (kernel(SYS_fstat, File.number(), &Status) == 0 && !Status.st_nlink));
}

/// Returns the mapping that holds the lock, or null.
static void *lockFile(long File) {
  long Page = kernel(SYS_flock, File, LOCK_EX | LOCK_NB) == 0
                  ? kernel(SYS_mmap, 0, 1, PROT_NONE, MAP_PRIVATE, File, 0)
                  : -1;
  if (Page < 0)
    return nullptr;
  kernel(SYS_madvise, Page, 1, MADV_DONTFORK);
  return reinterpret_cast<void *>(Page);
}

static bool isRunning(const FileOwner &Owner) {
  return Owner.BirthTicks && birthTicks(Owner.Pid) == Owner.BirthTicks;
}

/// Turns `app.cygprof` into `app.TAG7.cygprof`, and `app` into `app.TAG7`.
static void addSuffix(PathString &Path, const char *Tag, uint64_t Number) {
  bool HasExtension = endsWith(Path.data(), format::Extension);
  if (HasExtension)
    Path.truncate(Path.size() - lengthOf(format::Extension));
  Path << '.' << Tag << Number << (HasExtension ? format::Extension : "");
}

static bool isTaken(const PathString &Plain, uint64_t Pid, const Run &Joined) {
  FileOwner Owner = readOwner(Plain.data());
  // A child that was forked and then called exec stays clear of its parent.
  static PathString ChildsPath;
  addSuffix(ChildsPath.clear() << Plain.data(), "", Pid);
  return (Joined.SharesFileName && Owner.RunId == Joined.Id) ||
         isRunning(Owner) || isRunning(readOwner(ChildsPath.data())) ||
         isLocked(Plain.data());
}

namespace {
/// The fields that CYGNET_PROFILE_FILE has.
struct PatternFields {
  bool HasPid = false, HasRank = false;
};
} // namespace

static uint64_t rankOf(const format::Process &Process) {
  return Process.RankPlusOne ? Process.RankPlusOne - 1 : 0;
}

/// Returns false if \p Field is not one of p, r and h.
static bool expandField(PathString &Path, char Field,
                        const format::Process &Process) {
  if (Field == 'p' || Field == 'r')
    Path << (Field == 'p' ? Process.Pid : rankOf(Process));
  else if (Field == 'h')
    Path << Process.Host.Data;
  return Field == 'p' || Field == 'r' || Field == 'h';
}

void expandSnapshotName(PathString &Path, const char *Pattern,
                        const format::Process &Process) {
  for (Path.clear(); *Pattern; ++Pattern) {
    if (*Pattern == '%' && expandField(Path, Pattern[1], Process))
      ++Pattern;
    else
      Path << *Pattern;
  }
}

/// A file from before this process started is an earlier job's.
static bool isOtherRanks(const char *Path, const format::Process &Process) {
  // A file's time comes from a coarse clock.
  constexpr uint64_t SlackNs = 20 * Millisecond;
  struct stat Status;
  uint64_t Rank = readOwner(Path).RankPlusOne;
  return Rank && Rank != Process.RankPlusOne &&
         kernel(SYS_newfstatat, AT_FDCWD, Path, &Status, 0) == 0 &&
         Status.st_mtim.tv_sec * Second + Status.st_mtim.tv_nsec + SlackNs >=
             Process.StartUnixNs;
}

int giveSnapshotName(NewFile &Written, const char *Name,
                     const format::Process &Process) {
  int Error = Written.close();
  if (!Error)
    Error = Written.renameTo(Name, /*MayReplace=*/!Process.RankPlusOne);
  if (Error != EEXIST || !Process.RankPlusOne)
    return Error;
  static PathString Path;
  long Folder = lockFolderOf(Path.clear() << Name);
  if (isOtherRanks(Name, Process))
    addSuffix(Path, "rank", rankOf(Process));
  Error = Path.isCut() ? ENAMETOOLONG
                       : Written.renameTo(Path.data(), /*MayReplace=*/true);
  kernel(SYS_close, Folder);
  return Error;
}

static PatternFields expandPattern(PathString &Path,
                                   const format::Process &Process,
                                   const Run &Joined) {
  const char *Pattern = settings().ProfileFile.data();
  PatternFields Found;
  Path.clear();
  if (*Pattern != '/')
    Path << Joined.Folder.data() << '/';
  for (; *Pattern; ++Pattern) {
    // A pattern that was too long may have been cut just after a percent sign.
    char Field = Pattern[0] == '%' && Pattern[1] ? *++Pattern : '\0';
    Found.HasPid |= Field == 'p';
    Found.HasRank |= Field == 'r';
    if (!expandField(Path, Field, Process))
      Path << *Pattern;
  }
  return Found;
}

/// Creates each folder in \p Path, up to its last slash. A failure is reported
/// later, by the save.
static void makeFolders(const PathString &Path) {
  static PathString Folder;
  Folder.clear();
  for (const char *Next = Path.data(); *Next && !Path.isCut(); ++Next) {
    Folder << *Next;
    if (*Next == '/' && !fileType(Folder.data()))
      kernel(SYS_mkdirat, AT_FDCWD, Folder.data(), 0775);
  }
}

void FileName::choose(const format::Process &Process, const Run &Joined,
                      bool IsForked) {
  IsPlain = IsClaimed = false;
  LockPage = nullptr;
  if (IsForked && PlainPath.size())
    return addSuffix(Path.clear() << PlainPath.data(), "", Process.Pid);

  auto [HasPid, HasRank] = expandPattern(Path, Process, Joined);
  mode_t Type = fileType(Path.data());
  bool EndsInSlash = Path.data()[Path.size() - 1] == '/';
  if (EndsInSlash && !Type)
    makeFolders(Path);
  if (EndsInSlash || Type == S_IFDIR) {
    Path << (EndsInSlash ? "" : "/") << "cygnet-" << Process.Host.Data << '-'
         << Process.Pid << '-' << Process.StartUnixNs / Microsecond;
    if (Process.RankPlusOne)
      Path << "-rank" << rankOf(Process);
    Path << format::Extension;
    return;
  }
  if (HasPid || IsForked || Path.isCut() || isStream(Path.data()))
    return;

  // Replacing the file must not replace a link to it.
  static char Resolved[PATH_MAX];
  if (Type && realpath(Path.data(), Resolved))
    Path.clear() << Resolved;
  if (rankOf(Process) && !HasRank)
    addSuffix(Path, "rank", rankOf(Process));
  PlainPath << Path.data();
  if (!settings().Job.isLarge())
    LockedFolder = lockFolderOf(Path);
  IsPlain = IsClaimed = !isTaken(Path, Process.Pid, Joined);
  if (!IsPlain)
    addSuffix(Path, "", Process.Pid);
}

bool FileName::mustChange() const {
  return !IsClaimed && fileType(Path.data()) == S_IFREG;
}

void FileName::endChoice() {
  if (LockedFolder >= 0)
    kernel(SYS_close, LockedFolder);
  LockedFolder = -1;
}

void FileName::unlock() {
  unmapMemory(LockPage, 1);
  LockPage = nullptr;
}

int FileName::giveTo(NewFile &Written, const format::Process &Process) {
  void *NewLockPage = IsPlain ? lockFile(Written.descriptor()) : nullptr;
  int Error = Written.close();
  if (!Error)
    Error = Written.renameTo(Path.data(), IsClaimed);
  const uint64_t Suffixes[] = {Process.Pid, Process.StartUnixNs};
  for (uint64_t Suffix : Suffixes)
    if (Error == EEXIST && !IsClaimed) {
      addSuffix(Path, "", Suffix);
      Error = Path.isCut() ? ENAMETOOLONG
                           : Written.renameTo(Path.data(), IsClaimed);
    }
  unmapMemory(Error ? NewLockPage : LockPage, 1);
  if (!Error) {
    LockPage = NewLockPage;
    IsClaimed = true;
  }
  return Error;
}

} // namespace cygnet::runtime
