//===- PatternText.h - What a rule's pattern means ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// C++ names are full of characters that globs use. These functions tell the two
// uses apart, and notice patterns that cannot mean what they say.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_PATTERNTEXT_H
#define CYGNET_SELECTION_PATTERNTEXT_H

#include "selection/Rule.h"
#include <optional>

namespace cygnet {

/// Returns the glob for a function pattern. It has no spare blanks, and the
/// `[]`, `{}` and `*` that are C++ are escaped: `get*(char *)` becomes
/// `get*(char\*)`.
std::string functionGlob(llvm::StringRef Pattern);

/// Returns a path pattern with its leading folders in normal form. A folder
/// stands for all that is in it.
std::string pathGlob(llvm::StringRef Pattern);

struct PatternMistake {
  std::string Message;
  std::string Fix;
};

/// Recognises patterns that cannot mean what they say, such as a regular
/// expression in a list of globs.
std::optional<PatternMistake> findMistake(llvm::StringRef Pattern,
                                          Subject About, Syntax Kind);

} // namespace cygnet

#endif // CYGNET_SELECTION_PATTERNTEXT_H
