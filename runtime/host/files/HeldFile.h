//===- HeldFile.h - Saving without a path or a descriptor -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// After `setuid`, `chroot` or a seccomp filter, a process may be unable to
// replace its file. A mapping still works then, the program cannot close it,
// and unlike a descriptor of the folder it opens no way out of a jail.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_HELDFILE_H
#define CYGNET_HOST_FILES_HELDFILE_H

#include "cygnet/HeldFormat.h"
#include "host/base/System.h"
#include "host/files/Encoding.h"

namespace cygnet::runtime {

/// This process's mapping of a held file. Each `int` here is 0 or an `errno`
/// value.
class HeldFile {
public:
  bool isMapped() const { return Header; }

  /// Makes a held file of the empty file \p Descriptor.
  int create(long Descriptor, const format::Process &Maker);
  /// Maps a held file that exists, and returns false if it does not belong to
  /// the run \p RunId.
  bool open(const Descriptor &File, uint64_t RunId);
  void unmap();

  /// Unmaps the end of the file, so that the mapping fits under an RLIMIT_AS of
  /// \p AddressLimit.
  void shrinkFor(uint64_t AddressLimit);

  AddressRange range() const { return {Header, FileBytes}; }

  /// The bytes that go to this Sink count once endSave is called. \p Writer is
  /// the process's number in the file, and is given one if it is 0.
  Sink beginSave(uint64_t &Writer);
  /// A save of a child that \p HasEnded may be added to a sum.
  void endSave(bool HasEnded);

  /// Replaces the ended children's profiles by their sum, if there are many.
  void addUpEnded();

private:
  /// Other processes can write to the file, so lengths are read only once.
  struct Region {
    format::HeldRegion *Start;
    uint64_t Bytes;

    format::Text profile() const;
  };

  bool isSafeToRead() const;
  template <typename Visitor> void forEachRegion(Visitor Visit) const;
  Region latestOf(uint64_t Writer) const;
  void release(uint64_t Writer, const format::HeldRegion *Kept = nullptr) const;
  Region takeRegion(uint64_t Bytes) const;
  int append(const char *Data, size_t Size);
  void replaceBySum(const Region *Ended, size_t Count);

  format::HeldHeader *Header = nullptr;
  uint64_t FileBytes = 0;
  struct {
    uint64_t Writer, Serial, WrittenBytes;
    Region Target;
  } Saving = {};
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_HELDFILE_H
