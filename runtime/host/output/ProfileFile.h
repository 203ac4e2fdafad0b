//===- ProfileFile.h - The profile on disk --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The file is written whole and renamed into place, from the program's start
// on, so whatever kills the program leaves a profile. Before the process may
// lose the right to that, a held file takes its place; see HeldFile.h.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_PROFILEFILE_H
#define CYGNET_HOST_OUTPUT_PROFILEFILE_H

#include "host/base/Lock.h"
#include "host/base/System.h"
#include "host/output/Run.h"

namespace cygnet::runtime {

/// This is held while a file is written. Nothing that records waits for it.
extern Mutex FileLock;

/// Names this process's file, and writes it unless it is saved only at the end.
void openProfileFile() EXCLUDES(FileLock);

/// The same in a forked child, while it has a single thread.
void openProfileFileInChild();

/// Call this after the last save, if the process outlives the runtime.
void closeProfileFile() EXCLUDES(FileLock);

/// The run of this process, once it has opened its file.
const Run &currentRun();

/// False in a child made by vfork, which must leave the file alone.
bool ownsProfileFile();

/// From now on, saving needs no right to the folder and no system call.
void holdProfileFile() EXCLUDES(FileLock);

/// These do what HeldFile's shrinkFor and range do, if there is such a file.
void shrinkHeldFile(uint64_t AddressLimit) EXCLUDES(FileLock);
AddressRange heldFileRange() EXCLUDES(FileLock);

/// Call this before a fork, since the child may save to the held file.
void shareHeldFile();

enum class SaveReason : uint8_t {
  /// The saver thread's period has passed.
  Periodic,
  /// Something has happened that a crash must not lose, or the program asked.
  Now,
  /// The program is about to end, or to call exec.
  End,
  /// The same, but a RawThread saves.
  EndFromBackground,
};

/// Gives 0 or an `errno` value. The first failure is also reported to the user.
/// After a save for the End, no Periodic one is made until there is one for
/// Now, since it would mark the file as incomplete again.
int saveProfile(SaveReason Reason) EXCLUDES(FileLock);

/// Writes a complete profile to another file. Gives 0 or an `errno` value.
int saveProfileAs(const char *Path) EXCLUDES(FileLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_PROFILEFILE_H
