//===- NewFile.cpp - A file that is renamed into place --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/NewFile.h"

#include "host/base/System.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cygnet::runtime {

/// This is not on the stack, which may be a signal handler's.
static PathString TemporaryPath;

NewFile::NewFile(const char *FinalPath, const format::Process &Maker,
                 int Mode) {
  static constexpr SystemCall NeededLater[] = {
      {SYS_close}, {SYS_renameat2, {AT_FDCWD}}, {SYS_unlinkat, {AT_FDCWD}}};
  TemporaryPath.clear() << FinalPath;
  TemporaryPath.truncate(baseName(TemporaryPath.data()) - TemporaryPath.data());
  TemporaryPath << ".cygnet-" << Maker.Pid << '-' << Maker.StartUnixNs
                << ".tmp";
  auto Create = [&]() -> long {
    return TemporaryPath.isCut()
               ? -ENAMETOOLONG
               : kernel(SYS_openat, AT_FDCWD, TemporaryPath.data(),
                        O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, Mode & 0644);
  };
  Descriptor = SyscallFilter::allAllow(NeededLater) ? Create() : -EPERM;
  // The process was killed during a save, or someone else has taken the name.
  if (Descriptor == -EEXIST) {
    kernel(SYS_unlinkat, AT_FDCWD, TemporaryPath.data(), 0);
    TemporaryPath << '-' << unixNs();
    Descriptor = Create();
  }
  IsOpen = HasTemporaryName = Descriptor >= 0;
}

NewFile::~NewFile() {
  close();
  if (HasTemporaryName)
    kernel(SYS_unlinkat, AT_FDCWD, TemporaryPath.data(), 0);
}

uint64_t NewFile::inode() const {
  struct stat Status;
  return kernel(SYS_fstat, Descriptor, &Status) == 0 ? Status.st_ino : 0;
}

int NewFile::close() {
  long Result = IsOpen ? kernel(SYS_close, Descriptor) : 0;
  IsOpen = false;
  return static_cast<int>(-Result);
}

int NewFile::renameTo(const char *Path, bool MayReplace) {
  auto Rename = [&](unsigned Flags) {
    return kernel(SYS_renameat2, AT_FDCWD, TemporaryPath.data(), AT_FDCWD, Path,
                  Flags);
  };
  long Result = Rename(MayReplace ? 0 : RENAME_NOREPLACE);
  // NFS does not support RENAME_NOREPLACE.
  if (Result == -EINVAL)
    Result =
        kernel(SYS_faccessat, AT_FDCWD, Path, F_OK) == 0 ? -EEXIST : Rename(0);
  HasTemporaryName = Result != 0;
  return static_cast<int>(-Result);
}

Sink sinkOf(long &Descriptor) {
  return {[](void *File, const char *Data, size_t Size) {
            return writeAll(*static_cast<long *>(File), Data, Size);
          },
          &Descriptor};
}

} // namespace cygnet::runtime
