//===- Finding.h - Messages about a filter file ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_FINDING_H
#define CYGNET_SELECTION_FINDING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cygnet {

/// Something doubtful at a place in a list, and what to write instead.
struct Finding {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 1;
  std::string Message;
  std::string Fix;

  /// `app.list:3:10`
  std::string place() const;
};

/// An error that reads `File:Line: Message`.
llvm::Error errorAt(llvm::StringRef File, unsigned Line,
                    const llvm::Twine &Message);

/// \p Text in quotes, cut short and escaped so that it is fit for one line.
std::string quote(llvm::StringRef Text);

/// The one of \p Known that \p Word is a slip for, or nothing.
llvm::StringRef closestWord(llvm::StringRef Word,
                            llvm::ArrayRef<llvm::StringRef> Known);

} // namespace cygnet

#endif // CYGNET_SELECTION_FINDING_H
