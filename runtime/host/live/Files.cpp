//===- Files.cpp - The files that hold live profiles ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/live/Files.h"

#include "host/os/Tasks.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace cygnet::runtime::live {

void nameFile(FilePath &Path, const char *Folder, uint64_t Pid,
              uint64_t BirthTicks, const char *Suffix) {
  Path.clear() << Folder << '/' << FilePrefix << Pid << '-' << BirthTicks
               << Suffix;
}

uint64_t birthTicksInName(const char *Name) {
  uint64_t Pid = 0, BirthTicks = 0;
  Name = skipPrefix(Name, FilePrefix);
  if (Name && takeNumber(Name, Pid) && *Name++ == '-')
    takeNumber(Name, BirthTicks);
  return BirthTicks;
}

bool hasSpareSpace(const char *Folder) {
  constexpr uint64_t PlentyBytes = uint64_t{1} << 30;
  struct statfs Space;
  // A jailed process cannot call `statfs`, and finds out when a page is
  // refused.
  return kernel(SYS_statfs, Folder, &Space) != 0 ||
         Space.f_bavail >= Space.f_blocks / 4 ||
         Space.f_bavail * Space.f_bsize >= PlentyBytes;
}

long createFile(FilePath &Path, const char *Folder, const char *Suffix,
                uint64_t Bytes) {
  auto Create = [&] {
    // The cells have addresses of the program, which others must not learn.
    return kernel(SYS_openat, AT_FDCWD, Path.data(),
                  O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, 0600);
  };
  uint64_t Pid = larger(kernel(SYS_getpid), 0L);
  nameFile(Path, Folder, Pid, birthTicks(Pid), Suffix);
  Bytes = smaller(Bytes, softLimit(RLIMIT_FSIZE) & -LargestPageBytes);
  long File = Bytes && hasSpareSpace(Folder) ? Create() : -ENOSPC;
  // Containers may share the folder, and have the same process ids.
  if (File == -EEXIST) {
    Path.truncate(Path.size() - lengthOf(Suffix)) << '-' << unixNs() << Suffix;
    File = Create();
  }
  if (File >= 0 && (kernel(SYS_flock, File, LOCK_SH) != 0 ||
                    kernel(SYS_ftruncate, File, Bytes) != 0)) {
    removeFile(Path);
    kernel(SYS_close, File);
    File = -ENOSPC;
  }
  if (File < 0)
    Path.clear();
  else // The umask must not keep the owner from finishing the profile.
    kernel(SYS_fchmod, File, 0600);
  return File;
}

MappedProfile::MappedProfile(const Descriptor &File) {
  // Loading from a page that the process never wrote could raise SIGBUS.
  long WrittenBytes = kernel(SYS_lseek, File.number(), 0, SEEK_HOLE);
  if (WrittenBytes > 0)
    Start = File.map(WrittenBytes);
  Bytes = Start ? WrittenBytes : 0;
}

static FilePath linkOf(FilePath Path) { return Path << LinkSuffix; }

void linkToProfile(const FilePath &Path, const char *Profile) {
  if (Path.size())
    kernel(SYS_symlinkat, Profile, AT_FDCWD, linkOf(Path).data());
}

void relinkToProfile(const FilePath &Path, const char *Profile) {
  if (Path.size())
    kernel(SYS_unlinkat, AT_FDCWD, linkOf(Path).data(), 0);
  linkToProfile(Path, Profile);
}

void readLink(const FilePath &Path, PathString &Profile) {
  static char Target[PATH_MAX];
  struct stat File, Link;
  // Any user can make a link of this name.
  bool IsOwners =
      kernel(SYS_newfstatat, AT_FDCWD, Path.data(), &File, 0) == 0 &&
      kernel(SYS_newfstatat, AT_FDCWD, linkOf(Path).data(), &Link,
             AT_SYMLINK_NOFOLLOW) == 0 &&
      Link.st_uid == File.st_uid;
  long Size = IsOwners ? kernel(SYS_readlinkat, AT_FDCWD, linkOf(Path).data(),
                                Target, PATH_MAX - 1)
                       : 0;
  Target[larger(Size, 0L)] = '\0';
  Profile.clear() << Target;
}

void removeFile(const FilePath &Path) {
  if (!Path.size())
    return;
  kernel(SYS_unlinkat, AT_FDCWD, linkOf(Path).data(), 0);
  kernel(SYS_unlinkat, AT_FDCWD, Path.data(), 0);
}

} // namespace cygnet::runtime::live
