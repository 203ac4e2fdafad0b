//===- ReadSchedule.h - When a running program reads a device -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only the program's own threads may call a vendor's runtime, and they do so at
// a *safe point*: just after a synchronisation that the program made, if the
// device has nothing left to do. A device is read at most once for each save.
// The read waits for the last quarter of the pause before that save, so that
// its counts are fresh, unless the save before had no read.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_READSCHEDULE_H
#define CYGNET_HOST_DEVICES_READSCHEDULE_H

#include "host/base/Shared.h"
#include "host/base/System.h"

namespace cygnet::runtime {

class ReadSchedule {
public:
  /// A pause between two saves begins at \p NowNs.
  static void notePause(uint64_t NowNs, uint64_t PauseNs) {
    LastQuarterNs.store(NowNs + PauseNs - PauseNs / 4);
    EarlierPauseStartNs.store(PauseStartNs.exchange(NowNs));
  }

  /// This is never true in a process that saves only at its end.
  bool isDue() const {
    return LastReadNs.load() < PauseStartNs.load() &&
           (isOverdue() || monotonicNs() >= LastQuarterNs.load());
  }
  /// Whether the save before had no read.
  bool isOverdue() const {
    return LastReadNs.load() <= EarlierPauseStartNs.load();
  }
  void noteRead() { LastReadNs.store(monotonicNs()); }

private:
  static inline Shared<uint64_t> EarlierPauseStartNs, PauseStartNs,
      LastQuarterNs;
  Shared<uint64_t> LastReadNs;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_READSCHEDULE_H
