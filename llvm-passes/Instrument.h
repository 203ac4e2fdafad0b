//===- Instrument.h - From lists to probes, for one module ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs once, on IR that no pass has touched: inserts what belongs before
// inlining, and leaves a Plan on each function that must wait.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_INSTRUMENT_H
#define CYGNET_INSTRUMENT_H

#include "cygnet/EntryPoints.h"
#include "placement/Frontend.h"
#include "selection/Selection.h"

namespace cygnet {

enum class HookRequest : uint8_t { None, BeforeInlining, AfterInlining, Bare };

/// What the compiler's flags ask for.
struct Request {
  Options Settings;
  HookRequest Hooks = HookRequest::None;
  /// The kind of PGO counters that is on.
  std::optional<Section> Counters;
  /// False in the first step of a split compile without `-fpass-plugin`.
  bool RunsAfterInlining = true;
  layout::DeviceApi DeviceApi = layout::DeviceApi::OpenMP;
};

llvm::Error instrument(llvm::Module &M, const Request &Wanted, Selection &Lists,
                       Frontend &Source);

} // namespace cygnet

#endif // CYGNET_INSTRUMENT_H
