//===- DeadProcesses.cpp - Finishing profiles before they are read --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/DeadProcesses.h"
#include "host/files/Leftovers.h"
#include "host/live/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace cygnet {

namespace {
class InputSweep final : public runtime::Sweep {
public:
  explicit InputSweep(ArrayRef<std::string> Inputs) : Inputs(Inputs) {
    IsPatient = true;
  }

private:
  const char *choosePath(const runtime::Leftover &Found) override;
  bool matches(StringRef Name, uint64_t Inode);
  bool findMovedFile(uint64_t Inode);

  ArrayRef<std::string> Inputs;
  SmallString<128> Chosen;
};
} // namespace

/// Chooses the file \p Name if it has \p Inode. A copy has another inode, so it
/// is never overwritten.
bool InputSweep::matches(StringRef Name, uint64_t Inode) {
  sys::fs::UniqueID Id;
  return !sys::fs::getUniqueID(Name, Id) && Id.getFile() == Inode &&
         !sys::fs::real_path(Name, Chosen);
}

bool InputSweep::findMovedFile(uint64_t Inode) {
  for (const std::string &Input : Inputs) {
    if (matches(Input, Inode))
      return true;
    std::error_code Failure;
    for (sys::fs::directory_iterator Entry(Input, Failure), End;
         !Failure && Entry != End; Entry.increment(Failure))
      if (matches(Entry->path(), Inode))
        return true;
  }
  return false;
}

const char *InputSweep::choosePath(const runtime::Leftover &Found) {
  StringRef Folder = sys::path::parent_path(Found.Profile);
  bool IsInput = any_of(Inputs, [&](const std::string &Input) {
    return sys::fs::equivalent(Input, Folder) ||
           sys::fs::equivalent(Input, Found.Profile);
  });
  // A later run may have taken the name of a file that was moved.
  if (!(IsInput && matches(Found.Profile, Found.FileInode)) &&
      !findMovedFile(Found.FileInode)) {
    if (!IsInput)
      return nullptr;
    Chosen = Found.Profile;
  }
  // The superuser can read anyone's live profile, but writes it only over a
  // file of that profile's owner.
  sys::fs::file_status Target;
  if (Found.Owner != geteuid() &&
      ((sys::fs::status(Chosen, Target) && sys::fs::status(Folder, Target)) ||
       Target.getUser() != Found.Owner))
    return nullptr;
  return Chosen.c_str();
}

void finishDeadProcesses(ArrayRef<std::string> FilesOrFolders) {
  for (const char *Folder : runtime::live::Folders)
    InputSweep(FilesOrFolders).run(Folder);
}

} // namespace cygnet
