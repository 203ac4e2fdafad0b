//===- TimelineCells.h - Timelines in the live profile --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TIMELINE_TIMELINECELLS_H
#define CYGNET_HOST_TIMELINE_TIMELINECELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

struct Moment {
  Ref<Path> Place;
  /// These are by the monotonic clock.
  uint64_t StartNs, EndNs;
  uint64_t Weight;
  uint32_t Count;
  SampleKind Kind;
};

/// Its moments follow it.
struct Timeline : Cell {
  static constexpr Kind CellKind = Kind::Moment;
  Ref<Thread> Owner;
  uint32_t Size;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_TIMELINE_TIMELINECELLS_H
