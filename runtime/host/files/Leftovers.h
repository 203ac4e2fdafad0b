//===- Leftovers.h - Finishing the profiles of dead processes -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A process that ends by `exit` saves its profile and removes its live one. Any
// other leaves its live profile behind as a *leftover*, with every call in it.
// The file is then written by whichever comes first: a process of the same run,
// the command, or any process of the same user once there are many leftovers.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_LEFTOVERS_H
#define CYGNET_HOST_FILES_LEFTOVERS_H

#include "host/files/HeldFile.h"
#include "host/live/View.h"

namespace cygnet::runtime {

/// The live profile of a process that has ended without its last save.
struct Leftover {
  /// The file that the process saved to.
  const char *Profile;
  /// The user who owns the live profile.
  uint32_t Owner;
  uint64_t RunId;
  /// The inode of its last save, or 0 if it made none.
  uint64_t FileInode;
};

/// One pass over the files in a folder of live profiles.
class Sweep {
public:
  /// Finishes the leftovers that choosePath names a file for, and removes each
  /// live profile that has nothing left to save. Returns the number that stay.
  unsigned run(const char *Folder);

protected:
  ~Sweep() = default;

  /// Whether to wait while another process is finishing a leftover.
  bool IsPatient = false;
  /// Whether to remove a leftover also if it cannot be saved.
  bool IsForced = false;
  /// The files of processes that started before this are not even opened.
  uint64_t EarliestBirthTicks = 0;

private:
  /// Returns where to save \p Found, or null to leave it.
  virtual const char *choosePath(const Leftover &) { return nullptr; }

  bool mustKeep(const char *Folder, const char *Name);
  bool lock(const Descriptor &File) const;
  bool finish(const live::View &Dead, const char *Profile, uint32_t Owner);
};

/// Saves the profile of a dead process to its held file, unless it has saved
/// everything itself. Returns false if there is no room.
bool finishInHeldFile(const live::View &Dead, HeldFile &Held);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_LEFTOVERS_H
