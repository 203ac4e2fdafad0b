//===- ListWarning.h - Messages about a list or filter --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_LISTWARNING_H
#define CYGNET_SELECTION_LISTWARNING_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cygnet {

/// A warning about a place in a list, and what to write there instead.
struct ListWarning {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 1;
  std::string Message;
  std::string Fix;

  /// Returns the place as `app.list:3:10`.
  std::string place() const;
};

/// Returns an error that reads `File:Line: Message`.
llvm::Error errorAt(llvm::StringRef File, unsigned Line,
                    const llvm::Twine &Message);

} // namespace cygnet

#endif // CYGNET_SELECTION_LISTWARNING_H
