//===- MpiCells.h - The cells of a rank's messages ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_MPICELLS_H
#define CYGNET_HOST_MPI_MPICELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

struct MessageCounts {
  Counter Count, Bytes;

  void add(uint64_t Size) {
    Count.add();
    Bytes.add(Size);
  }
  void clear() {
    Count.clear();
    Bytes.clear();
  }
};

/// The messages that this process has sent to one rank of the world.
struct Peer : Cell {
  static constexpr Kind CellKind = Kind::Messages;
  uint64_t Rank;
  MessageCounts Sent;
};

/// A process that uses MPI has one such cell.
struct MpiUse : Cell {
  static constexpr Kind CellKind = Kind::MpiSpan;
  /// These are by the monotonic clock, or 0.
  Shared<uint64_t> InitializedAtNs, FinalizedAtNs;
  /// Element N has the messages whose size has N bits.
  MessageCounts BySize[65];
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_MPI_MPICELLS_H
