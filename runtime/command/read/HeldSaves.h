//===- HeldSaves.h - The profiles inside a held file ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_HELDSAVES_H
#define CYGNET_COMMAND_READ_HELDSAVES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>

namespace cygnet {

struct HeldSaves {
  /// Each process's latest whole profile, by its number in the file.
  std::map<uint64_t, llvm::StringRef> ByWriter;
  /// Whether some save found no room.
  bool WasFull = false;
};

/// Returns how many bytes of a held file (cygnet/HeldFormat.h) are in use,
/// given its \p Start. Returns 0 for any other file.
uint64_t usedBytesOfHeldFile(llvm::StringRef Start);

llvm::Expected<HeldSaves> findHeldSaves(llvm::StringRef Bytes);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_HELDSAVES_H
