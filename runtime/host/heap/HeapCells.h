//===- HeapCells.h - The cells of the heap profile ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_HEAPCELLS_H
#define CYGNET_HOST_HEAP_HEAPCELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

/// The figures of the whole heap, of which a process has one cell.
struct Heap : Cell {
  static constexpr Kind CellKind = Kind::Heap;
  static constexpr size_t BinCount = 512;

  /// This grows at each new peak, and at each reset.
  Shared<uint64_t> Epoch;
  Shared<uint64_t> EpochOfReset;
  /// This is by the monotonic clock, or 0 before the first peak.
  Shared<uint64_t> PeakAtNs;
  /// FiguresLock guards the rest.
  alignas(LineBytes) uint64_t PeakResidentBytes;
  uint64_t HasEnded;
  /// The heap's largest size in each of the run's stretches of BinNs.
  uint64_t BinNs, UsedBins, MostBytes[BinCount];
};

/// What one thread has allocated on one path, less what it has freed of that
/// path's blocks. Only the sum over all threads is never negative.
struct Account : Cell {
  static constexpr Kind CellKind = Kind::HeldBlocks;

  struct Amounts {
    int64_t LiveBytes, LiveBlocks, PeakBytes;
  };

  uint32_t PathNumber;
  /// The heap's Epoch when the account last changed.
  Shared<uint64_t> Epoch;
  /// These are signed numbers.
  Counter LiveBytes, LiveBlocks, PeakBytes;

  /// An account that has not changed since the last peak still has what it held
  /// then. So a new peak needs to touch no account.
  Amounts amounts(const Heap &Whole) const {
    uint64_t Changed = Epoch.load();
    if (Changed < Whole.EpochOfReset.load())
      return {};
    auto Read = [](const Counter &Sum) {
      return static_cast<int64_t>(Sum.load());
    };
    return {Read(LiveBytes), Read(LiveBlocks),
            Read(Changed == Whole.Epoch.load() ? PeakBytes : LiveBytes)};
  }
};

struct Mapped : Cell {
  static constexpr Kind CellKind = Kind::Mapped;
  Ref<Path> Place;
  Shared<uint64_t> Bytes, MostBytes;
  /// Only the process itself can follow this.
  Mapped *Older;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_HEAP_HEAPCELLS_H
