//===- FileName.h - The name of a process's profile -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *plain* name, such as `run.cygprof`, has no process id. It replaces the
// file of an earlier run, but not that of this run or of a running process. A
// process with a plain name keeps its file locked, which other containers and
// hosts can see too.
//
// Any other process gets a name with its id, and that replaces no file:
//
//   run.71.cygprof, or else run.71.71.cygprof, or else run.71.71.TIME.cygprof
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_FILENAME_H
#define CYGNET_HOST_OUTPUT_FILENAME_H

#include "host/files/NewFile.h"
#include "host/output/Run.h"

namespace cygnet::runtime {

class FileName {
public:
  /// Expands CYGNET_PROFILE_FILE into an absolute path. Until endChoice, no
  /// other process can choose the same plain name.
  void choose(const format::Process &Process, const Run &Joined, bool IsForked);
  void endChoice();

  /// Lets another process have the name, as the end of this one would.
  void unlock();

  const PathString &path() const { return Path; }

  /// Whether this is the plain name. Other processes leave that name alone only
  /// while a file has it.
  bool isPlain() const { return IsPlain; }
  /// Whether the name is that of a file which a save must not replace.
  bool mustChange() const;

  /// Closes \p Written and gives it this name, which may change the first time.
  /// Returns 0 or an `errno` value.
  int giveTo(NewFile &Written, const format::Process &Process);

  /// Notes which folder the path leads to now.
  void rememberFolder() { RememberedFolder = identifyFolder(); }

  /// Returns false if the path leads to another folder than at rememberFolder,
  /// as it may after `chroot`.
  bool leadsToSameFolder() const {
    return identifyFolder() == RememberedFolder;
  }

private:
  uint64_t identifyFolder() const;

  PathString Path;
  /// The plain name, with links followed.
  PathString PlainPath;
  bool IsPlain = false;
  /// Whether a file of this name is the process's to replace.
  bool IsClaimed = false;
  long LockedFolder = -1;
  /// This mapping keeps the file's lock alive without a descriptor.
  void *LockPage = nullptr;
  uint64_t RememberedFolder = 0;
};

/// Expands %p, %h and %r in the name that `cygnet_write` was given.
void expandSnapshotName(PathString &Path, const char *Pattern,
                        const format::Process &Process);

/// Closes \p Written and renames it to \p Name, with the rank added if another
/// rank of this job has that name. Returns 0 or an `errno` value.
int giveSnapshotName(NewFile &Written, const char *Name,
                     const format::Process &Process);

/// A device, pipe or open descriptor cannot be replaced, and gets one profile.
bool isStream(const char *Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_FILENAME_H
