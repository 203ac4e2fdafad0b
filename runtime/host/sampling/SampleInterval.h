//===- SampleInterval.h - The CPU time between two samples ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A sample costs 15 to 50 microseconds in a virtual machine, and a long run has
// samples enough. So the interval grows with the CPU time that has been used:
//
//   CPU time so far     Interval
//   up to 48 ms         1/16 of it, so that a process of a millisecond is seen
//   up to 4.5 s         3 ms
//   more                1/1500 of it, up to 16 ms
//
// Code that is blocked for half of its time is sampled twice as often, and so
// on, down to 1 ms. The event and the observer both follow this rule.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SAMPLEINTERVAL_H
#define CYGNET_HOST_SAMPLING_SAMPLEINTERVAL_H

#include "host/base/System.h"

namespace cygnet::runtime {

inline constexpr uint64_t ShortestIntervalNs = 200 * Microsecond,
                          LongestIntervalNs = 16 * Millisecond;

/// \p CpuNs is the CPU time used so far. \p BusyShare is the part of the recent
/// time that was not spent blocked, from 0 to 1.
inline uint64_t sampleIntervalNs(uint64_t CpuNs, double BusyShare) {
  uint64_t ByAge = larger(smaller(CpuNs / 16, 3 * Millisecond),
                          smaller(CpuNs / 1500, LongestIntervalNs));
  return larger(larger(ShortestIntervalNs, smaller(ByAge, Millisecond)),
                static_cast<uint64_t>(ByAge * BusyShare));
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SAMPLEINTERVAL_H
