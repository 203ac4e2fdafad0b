//===- TimeWithoutCore.h - Time that a hypervisor took --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The kernel counts the time that a hypervisor takes from a running thread
// neither as CPU time nor as time ready, so it would pass for time blocked. But
// a thread that has not blocked between two samples was ready whenever it did
// not run. The sum of such gaps is a second lower bound on the time ready.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_TIMEWITHOUTCORE_H
#define CYGNET_HOST_SAMPLING_TIMEWITHOUTCORE_H

#include "host/base/Shared.h"
#include "host/base/System.h"

namespace cygnet::runtime {

class TimeWithoutCore {
public:
  /// A thread's clocks, and how often it has blocked.
  struct Reading {
    uint64_t WallNs, CpuNs, Blocks;
  };

  uint64_t ns() const { return TotalNs.load(); }
  void add(uint64_t Ns) { TotalNs.add(Ns); }
  void clear() { TotalNs.store(0); }
  /// Forgets the last reading, since the next one will be of another thread or
  /// of a forked child.
  void restart() { Last = {}; }

  /// Returns the time since the last reading in which the thread is known to
  /// have had no core.
  uint64_t advanceTo(const Reading &Now) {
    // The two clocks are not read at the same instant.
    constexpr uint64_t NoiseNs = 20 * Microsecond;
    uint64_t OffCpuNs = lessOrZero(lessOrZero(Now.WallNs, Last.WallNs),
                                   lessOrZero(Now.CpuNs, Last.CpuNs));
    bool IsKnown = Last.WallNs && Now.Blocks == Last.Blocks;
    Last = Now;
    return IsKnown && OffCpuNs > NoiseNs ? OffCpuNs : 0;
  }

private:
  Shared<uint64_t> TotalNs;
  Reading Last = {};
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_TIMEWITHOUTCORE_H
