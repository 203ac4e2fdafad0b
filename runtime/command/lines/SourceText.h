//===- SourceText.h - A function's text, with the time of each line -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LINES_SOURCETEXT_H
#define CYGNET_COMMAND_LINES_SOURCETEXT_H

#include "model/Profile.h"

namespace cygnet {

struct Listing {
  struct Line {
    uint64_t Number = 0;
    /// This includes the code that was inlined into the line.
    SampledTime Time;
    /// This is fit to print, and has blanks in place of tabs.
    std::string Text;
  };

  /// The function, and its frames and OpenMP regions.
  std::vector<SiteId> Sites;
  std::string File;
  /// If there is a Problem, only the lines with time are here, without text.
  std::vector<Line> Lines;
  std::string Problem;
};

/// Returns the listings of the wanted sites in which samples fell, with the
/// hottest first. \p Run must have its addresses.
std::vector<Listing> findListings(const Profile &Run,
                                  const std::vector<bool> &IsWanted);

} // namespace cygnet

#endif // CYGNET_COMMAND_LINES_SOURCETEXT_H
