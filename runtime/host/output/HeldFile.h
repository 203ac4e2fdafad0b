//===- HeldFile.h - Saving without a path or a descriptor -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// After `setuid`, `chroot` or a seccomp filter, a process may be unable to
// replace its file. A mapping still works then, the program cannot close it,
// and unlike a descriptor of the folder it opens no way out of a jail.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_HELDFILE_H
#define CYGNET_HOST_OUTPUT_HELDFILE_H

#include "cygnet/HeldFormat.h"
#include "host/base/System.h"
#include "host/output/Encoding.h"

namespace cygnet::runtime {

/// This process's mapping of a held file. Each `int` here is 0 or an `errno`
/// value.
class HeldFile {
public:
  bool isMapped() const { return Header; }

  /// Makes a held file of the empty file \p Descriptor.
  int map(long Descriptor, const format::Process &Maker);
  void unmap();

  /// Gives back addresses, for a process that may have only \p AddressLimit.
  void shrinkFor(uint64_t AddressLimit);

  AddressRange range() const { return {Header, FileBytes}; }

  bool isHalfFull() const;

  /// A forked child must leave its parent's regions alone.
  void becomeNewWriter() { Own = {}; }

  /// The bytes that go to this Sink count once endSave is called.
  Sink beginSave();
  void endSave();

private:
  struct Region {
    format::HeldRegion *Start;
    uint64_t Bytes;
  };

  int growSpareRegion(uint64_t NeededBytes);
  int append(const char *Data, size_t Size);

  format::HeldHeader *Header = nullptr;
  uint64_t FileBytes = 0;
  /// Other processes can write to the file, so nothing is read back from it.
  struct {
    uint64_t Writer, Serial, WrittenBytes;
    Region Latest, Spare;
  } Own = {};
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_HELDFILE_H
