//===- SourceLines.h - From sampled addresses to source lines -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LINES_SOURCELINES_H
#define CYGNET_COMMAND_LINES_SOURCELINES_H

#include "model/Profile.h"

namespace cygnet {

/// CPU time at one source line or, where there is no line, in one symbol.
struct LineTime {
  /// `lvm.c:1234`, or a library such as `libm.so.6`. It is empty for a wait.
  std::string Place;
  /// The function that the line belongs to, the symbol, or the wait.
  std::string Function;
  /// The function that Function was inlined into, if it was.
  std::string InlinedInto;
  bool IsWait = false;
  Metrics Time;
  /// The innermost probed sites under which the samples fell.
  std::set<SiteId> Sites;
};

struct SourceLines {
  /// Those with the most CPU time come first.
  std::vector<LineTime> Lines;
  /// A sentence for each file that lacks line numbers.
  std::vector<std::string> Problems;
};

/// Returns the line of \p Frame at \p Offset. Code that the optimiser merged
/// from several lines has none, and gets that of the code before it in the same
/// function.
uint64_t nearestLine(Symbolizer &Symbols, const ModuleFile &File,
                     uint64_t Offset, const llvm::DILineInfo &Frame);

/// \p Run must have the DetailLevel Frames.
SourceLines findSourceLines(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_LINES_SOURCELINES_H
