//===- Files.h - The files that hold live profiles ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   /dev/shm/cygnet-71-5020.live            of process 71, with BirthTicks 5020
//   /dev/shm/cygnet-71-5020.live.profile    a symbolic link to its profile
//
// Each mapping of the file holds a shared `flock` on it, so a file that can be
// locked has lost its process. The profile is named by a link, and not in the
// file, because a process that has given up its rights can still write to the
// file, and must not choose where a more privileged one will save.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_FILES_H
#define CYGNET_HOST_LIVE_FILES_H

#include "host/base/Text.h"
#include "host/live/View.h"

namespace cygnet::runtime::live {

/// The second folder serves where the first is missing or short of space.
inline constexpr const char *Folders[] = {"/dev/shm", "/tmp"};

inline constexpr char FilePrefix[] = "cygnet-", OwnSuffix[] = ".live",
                      GuestsSuffix[] = ".guests", LinkSuffix[] = ".profile";

using FilePath = FixedString<128>;

/// Sets \p Path to the usual name of a process's file. createFile picks another
/// name if that one is taken.
void nameFile(FilePath &Path, const char *Folder, uint64_t Pid,
              uint64_t BirthTicks, const char *Suffix);

/// Returns the BirthTicks in the name of such a file, or 0.
uint64_t birthTicksInName(const char *Name);

/// Whether \p Folder has space to spare for live profiles. The program may need
/// the rest.
bool hasSpareSpace(const char *Folder);

/// Creates a locked, sparse file for this process, and sets \p Path to its
/// name. Returns a descriptor to close, or a negative number and an empty \p
/// Path. The file has less than \p Bytes if `ulimit -f` demands that.
long createFile(FilePath &Path, const char *Folder, const char *Suffix,
                uint64_t Bytes);

/// Maps the cells in another process's file for the lifetime of this object.
class MappedProfile {
public:
  explicit MappedProfile(const Descriptor &File);
  ~MappedProfile() { unmapMemory(Start, Bytes); }
  MappedProfile(const MappedProfile &) = delete;
  MappedProfile &operator=(const MappedProfile &) = delete;

  /// The view has no header if the file could not be mapped.
  View view() const { return {Start, Bytes}; }

private:
  char *Start = nullptr;
  uint64_t Bytes = 0;
};

/// These write and read the link that names the profile of the file \p Path.
void linkToProfile(const FilePath &Path, const char *Profile);
void relinkToProfile(const FilePath &Path, const char *Profile);
void readLink(const FilePath &Path, PathString &Profile);

/// Removes the file \p Path with its link, if the process may.
void removeFile(const FilePath &Path);

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_FILES_H
