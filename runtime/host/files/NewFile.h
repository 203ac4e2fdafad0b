//===- NewFile.h - A file that is renamed into place ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_NEWFILE_H
#define CYGNET_HOST_FILES_NEWFILE_H

#include "host/base/Text.h"
#include "host/files/Encoding.h"

namespace cygnet::runtime {

/// A file with a temporary name, which is removed unless it is renamed. Only
/// one may exist at a time. Each `int` here is 0 or an `errno` value.
class NewFile {
public:
  /// Creates the file in the folder of \p FinalPath. Whatever the umask, no
  /// other user can write to it.
  NewFile(const char *FinalPath, const format::Process &Maker, int Mode = 0644);
  ~NewFile();
  NewFile(const NewFile &) = delete;
  NewFile &operator=(const NewFile &) = delete;

  /// Returns the reason why the file could not be created.
  int error() const {
    return Descriptor < 0 ? -static_cast<int>(Descriptor) : 0;
  }

  long &descriptor() { return Descriptor; }

  /// This is 0 if it is not known.
  uint64_t inode() const;

  /// A network file system may report a failed write only here.
  int close();

  /// Without \p MayReplace, this returns EEXIST if there is such a file.
  int renameTo(const char *Path, bool MayReplace);

private:
  long Descriptor;
  bool IsOpen = false;
  bool HasTemporaryName = false;
};

/// A Sink that writes to the open file \p Descriptor.
Sink sinkOf(long &Descriptor);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_NEWFILE_H
