//===- TextFile.h - A filter file as clean lines --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lists and Score-P filters are read here, so that both mean the same however
// an editor saved them.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_TEXTFILE_H
#define CYGNET_SELECTION_TEXTFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cygnet {

inline constexpr size_t MaxFileBytes = size_t{64} << 20;
inline constexpr size_t MaxLineBytes = size_t{64} << 10;

struct TextFile {
  std::string Name;
  /// UTF-8, with LF line ends, plain blanks and no byte-order marks.
  std::string Text;

  static llvm::Expected<TextFile> read(llvm::StringRef Path);
  static llvm::Expected<TextFile> fromBytes(llvm::StringRef Name,
                                            llvm::StringRef Bytes);

  /// Stops at the first error. Lines are numbered from 1.
  llvm::Error forEachLine(
      llvm::function_ref<llvm::Error(llvm::StringRef, unsigned)> Visit) const;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_TEXTFILE_H
