//===- ScorepNames.h - What Score-P calls a function ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Score-P's name for a function depends on the compiler, and on when the filter
// is applied. A filter should work with any of these:
//
//   grid::at<int>             Score-P's plugin for LLVM
//   int grid::at<int>(int)    Score-P's runtime, and `scorep-score`
//   clip                      A procedure of the module `flow`, under gfortran
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_SCOREPNAMES_H
#define CYGNET_SELECTION_SCOREPNAMES_H

#include "selection/Identity.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cygnet {

/// Returns the names that a pattern without `MANGLED` can match, each with the
/// demangler's blanks and with only those between words.
std::vector<std::string> scorepNames(const Identity &Function);

/// Returns gfortran's symbol for the procedure that Flang calls \p Symbol, such
/// as `__flow_MOD_clip` for `_QMflowPclip`.
std::string gfortranSymbol(llvm::StringRef Symbol);

/// Like withoutSpareBlanks, but keeps a blank beside a wildcard. Without its
/// blank, `int *` would match `integrate`.
std::string patternWithoutSpareBlanks(llvm::StringRef Pattern);

} // namespace cygnet

#endif // CYGNET_SELECTION_SCOREPNAMES_H
