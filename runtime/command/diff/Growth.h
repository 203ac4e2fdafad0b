//===- Growth.h - How an exact figure has changed, and where --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A change *starts* at the deepest path that has most of it, unless a path
// above explains it by having more calls:
//
//   main                  +900
//     solve   1 call      +900
//       sweep 3 times the calls, +890     it starts here
//         relax           +880
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_GROWTH_H
#define CYGNET_COMMAND_DIFF_GROWTH_H

#include "diff/Inlining.h"

namespace cygnet {

struct Amounts {
  uint64_t Old = 0, New = 0;
  double gain() const { return double(New) - double(Old); }
};

class Growth {
public:
  /// \p Counted is no time. Bytes are those allocated. Calls leave out waits,
  /// and the calls that only one run has because of inlining.
  Growth(const Diff &Both, const Inlinings &Inlined, Metric Counted);

  Metric metric() const { return Counted; }
  /// Returns the figure in and beneath a path.
  Amounts total(PathId Id) const { return Totals[Id]; }

  /// Returns the paths beneath \p Scope at which the figure starts to rise or,
  /// if \p Sign is -1, to fall. The largest change comes first.
  std::vector<PathId> findStarts(PathId Scope, int Sign = 1) const;

private:
  bool isSetup(PathId Id) const;
  bool followsCalls(PathId Id) const;

  const Diff &Both;
  Metric Counted;
  std::vector<Amounts> Totals;
  /// Inlining has only moved the figures of these paths.
  std::vector<bool> HasMoved;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_GROWTH_H
