//===- History.cpp - When the samples fell, and how long entries took -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/History.h"

using namespace llvm;

namespace cygnet {

StringRef activityName(Activity Doing) {
  static constexpr StringRef Names[] = {"cpu", "ready", "blocked"};
  return Names[static_cast<size_t>(Doing)];
}

uint64_t EntryTimes::count() const {
  uint64_t Sum = 0;
  for (auto [Ns, Count] : Counts)
    addTo(Sum, Count);
  return Sum;
}

uint64_t EntryTimes::longestNs() const {
  assert(!Counts.empty() && "no entry was timed");
  // After --since, the slowest of the entries that are left may not be kept.
  uint64_t AboutNs = Counts.rbegin()->first;
  return LongestKeptNs > 0.95 * AboutNs ? LongestKeptNs : AboutNs;
}

uint64_t EntryTimes::percentileNs(double Part) const {
  uint64_t Wanted = toWhole(std::ceil(Part * count())), Seen = 0;
  for (auto [Ns, Count] : Counts)
    if (addTo(Seen, Count); Seen >= Wanted)
      return std::min(Ns, longestNs());
  return longestNs();
}

} // namespace cygnet
