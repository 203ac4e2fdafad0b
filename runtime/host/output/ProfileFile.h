//===- ProfileFile.h - The profile on disk --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The live profile outlives the process, but not its machine or container. So
// it is also written to a file, whole and renamed into place, from the
// program's start on. Before the process may lose the right to replace that
// file, a held file takes its place; see files/HeldFile.h.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_PROFILEFILE_H
#define CYGNET_HOST_OUTPUT_PROFILEFILE_H

#include "host/base/Lock.h"
#include "host/base/System.h"

namespace cygnet::runtime {

/// This is held while a file is written. Nothing that records waits for it.
extern Mutex FileLock;

/// Starts the live profile, names this process's file, and writes it unless it
/// is saved only at the end.
void openProfileFile() EXCLUDES(FileLock);

/// Like openProfileFile, for a forked child that has one thread and has
/// forgotten its parent's others.
void openProfileFileInChild();

/// Call this after the last save, if the process outlives the runtime.
void closeProfileFile() EXCLUDES(FileLock);

/// Returns false in a child made by vfork, which must leave the file alone.
bool ownsProfileFile();

/// How a call may take the profile's folder from the process.
enum class FolderLoss : uint8_t {
  None,
  /// A forked child can find out whether it may still write there.
  Rights,
  /// The process or a child may later hide the folder by a mount.
  Mounts,
};

/// From now on, saving needs no right to the folder and no system call.
void holdProfileFile(FolderLoss Loss) EXCLUDES(FileLock);

/// Unmaps the part of the held file that \p AddressLimit has no room for.
void shrinkHeldFile(uint64_t AddressLimit) EXCLUDES(FileLock);

/// The mappings of the held file and of its guests' table.
struct HeldMappings {
  AddressRange File, GuestTable;
};
HeldMappings heldMappings() EXCLUDES(FileLock);

/// Call this before a fork, since the child may save to the held file.
void noteFork();

enum class SaveReason : uint8_t {
  /// The period between two saves has passed.
  Periodic,
  /// The program has asked for a save, or a call such as `exec` has failed.
  Now,
  /// The program is about to make a call such as `exec`, which may fail.
  Leaving,
  /// The program is about to end.
  End,
};

/// Returns 0 or an `errno` value. The first failure is also reported to the
/// user. After a save for Leaving or the End, no Periodic one is made until
/// there is one for Now, since it would mark the file as incomplete again.
int saveProfile(SaveReason Reason) EXCLUDES(FileLock);

/// Writes a complete profile to another file. Returns 0 or an `errno` value.
int saveProfileAs(const char *Path) EXCLUDES(FileLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_PROFILEFILE_H
