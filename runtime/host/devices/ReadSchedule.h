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

#include "host/base/System.h"
#include "host/output/Saver.h"

namespace cygnet::runtime {

class ReadSchedule {
public:
  /// This is never true in a process that saves only at its end.
  bool isDue() const {
    return LastReadNs.load() < SavePause.StartNs.load() &&
           (isOverdue() || monotonicNs() >= SavePause.LastQuarterNs.load());
  }
  /// Whether the save before had no read.
  bool isOverdue() const {
    return LastReadNs.load() <= SavePause.EarlierStartNs.load();
  }
  void noteRead() { LastReadNs.store(monotonicNs()); }

private:
  Shared<uint64_t> LastReadNs;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_READSCHEDULE_H
