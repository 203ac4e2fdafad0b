//===- Gate.h - Whether a change passes `--fail-over` ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The gate judges only totals, of the whole program and of each root and
// region, since a harmless change can move any figure between functions. It
// judges work, or calls if a run has no work; the bytes allocated; and the
// calls on devices.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_GATE_H
#define CYGNET_COMMAND_DIFF_GATE_H

#include "diff/Inlining.h"

namespace cygnet {

struct GateLine {
  std::string Sentence;
  /// If this is not empty, the sentence ends in this call path.
  std::string Path = "";

  std::string text() const {
    return Path.empty() ? Sentence : Sentence + ' ' + Path;
  }
};

struct GateVerdict {
  bool HasFailed = false;
  /// The first line gives the verdict.
  std::vector<GateLine> Lines;
};

GateVerdict judge(const Diff &Both, const Inlinings &Inlined, double Percent,
                  bool FullNames);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_GATE_H
