//===- SourceLines.h - From sampled addresses to source lines -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the only part of the command that opens the profiled program. It uses
// a file only if that is the very build that ran.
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
  /// A sentence for each file that could not be used, or lacks line numbers.
  std::vector<std::string> Problems;
};

/// \p DebugFolders are searched for programs, libraries and separate debug
/// files, by name and by build id, besides the usual places.
SourceLines findSourceLines(const Profile &Run,
                            llvm::ArrayRef<std::string> DebugFolders);

} // namespace cygnet

#endif // CYGNET_COMMAND_LINES_SOURCELINES_H
