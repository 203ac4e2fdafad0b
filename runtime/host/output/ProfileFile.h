//===- ProfileFile.h - The profile on disk --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The file is written whole and renamed into place, from the program's start
// on, so whatever kills the program leaves a profile.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_PROFILEFILE_H
#define CYGNET_HOST_OUTPUT_PROFILEFILE_H

#include "host/base/Lock.h"

namespace cygnet::runtime {

/// This is held while a file is written. Nothing that records waits for it.
extern Mutex FileLock;

/// Names this process's file, and writes it unless it is saved only at the end.
/// Call this once in each process, while it has a single thread.
void openProfileFile(bool IsForked) EXCLUDES(FileLock);

/// False in a child made by vfork or a raw clone, which must leave it alone.
bool ownsProfileFile();

enum class SaveReason : uint8_t {
  /// The saver thread's period has passed.
  Periodic,
  /// Something has happened that a crash must not lose, or the program asked.
  Now,
  /// The program is about to end, or to call exec.
  End,
};

/// Gives 0 or an `errno` value. The first failure is also reported to the user.
/// After a save for the End, no Periodic one is made until there is one for
/// Now, since it would mark the file as incomplete again.
int saveProfile(SaveReason Reason) EXCLUDES(FileLock);

/// Writes a complete profile to another file. Gives 0 or an `errno` value.
int saveProfileAs(const char *Path) EXCLUDES(FileLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_PROFILEFILE_H
