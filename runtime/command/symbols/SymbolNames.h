//===- SymbolNames.h - Better names for code without lines ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SYMBOLS_SYMBOLNAMES_H
#define CYGNET_COMMAND_SYMBOLS_SYMBOLNAMES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELFObjectFile.h"

namespace cygnet {

/// LLVM's symboliser picks any one of a function's aliases, and takes PLT stubs
/// for part of the symbol before them. This corrects both.
class SymbolNames {
public:
  explicit SymbolNames(const llvm::object::ELFObjectFileBase &Object);

  /// Returns the name for the code at \p Address, which the symboliser calls
  /// \p Symbol: `exp` for `expf64`, or `[plt]`.
  std::string correct(llvm::StringRef Symbol, uint64_t Address) const;

private:
  llvm::StringMap<std::string> PlainestAlias;
  /// The first and the end address of each section of stubs.
  std::vector<std::pair<uint64_t, uint64_t>> Stubs;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_SYMBOLS_SYMBOLNAMES_H
