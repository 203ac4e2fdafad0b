//===- Quote.h - Users' words in messages ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_QUOTE_H
#define CYGNET_SELECTION_QUOTE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

/// Returns \p Bytes as one line of valid UTF-8 that cannot steer a terminal.
std::string printable(llvm::StringRef Bytes);

/// Returns \p Text in quotes, shortened and escaped so that it fits one line.
std::string quote(llvm::StringRef Text);

/// Returns the entry of \p Known that \p Word misspells, or an empty string.
llvm::StringRef closestWord(llvm::StringRef Word,
                            llvm::ArrayRef<llvm::StringRef> Known);

} // namespace cygnet

#endif // CYGNET_SELECTION_QUOTE_H
