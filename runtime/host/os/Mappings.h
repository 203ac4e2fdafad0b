//===- Mappings.h - The kernel's list of the process's mappings -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_MAPPINGS_H
#define CYGNET_HOST_OS_MAPPINGS_H

#include "host/base/System.h"
#include "host/base/Text.h"

#include <fcntl.h>

namespace cygnet::runtime {

/// Reads /proc/self/maps, whose lines are `START-END PERMISSIONS ... PATH`.
class MappingReader {
public:
  bool isOpen() const { return File.isOpen(); }
  /// Reads a line, and returns false after the last. \p Path may be null.
  bool next(AddressRange &Mapped, PathString *Path = nullptr);

private:
  /// Returns a null byte at the end of the list.
  char nextByte();
  uintptr_t nextAddress();

  Descriptor File{"/proc/self/maps", O_RDONLY};
  char Buffer[512];
  long Size = 0, Taken = 0;
};

/// The program's file. The first call must come before any `chroot`, and while
/// there is one thread.
const char *programPath();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_MAPPINGS_H
