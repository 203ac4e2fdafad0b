//===- Timing.h - Timing the entries of roots, regions and requests -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_TIMING_H
#define CYGNET_HOST_ENTRIES_TIMING_H

#include "host/entries/EntryTimes.h"
#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// The FeatureState of a node whose entries are timed.
struct TimedPath {
  EntryTimes Times;
  // Only a root has these; see Roots.cpp.
  Counter *Entries;
  uint64_t EntriesToSkip;
  Node *UncollectedNode;
};

/// Returns null at the memory limit, where \p Path may be a Folded node.
TimedPath *findOrAddTimedPath(Node &Path);

/// Each timed entry sets this, and each look clears it.
inline Shared<bool> WasEntryTimed;
void noteTimedEntry();

/// Returns the start of an entry, or 0 if entries are not timed.
inline uint64_t startTiming() {
  uint64_t StartTsc = tscIfAllowed();
  if (StartTsc && !WasEntryTimed.load())
    noteTimedEntry();
  return StartTsc;
}

/// Counts an entry of \p Path that took \p Cycles. Returns the calling thread's
/// times of that path if the entry may be among their slowest.
EntryTimes *countEntry(Node &Path, uint64_t Cycles, uint64_t SuspendedCycles);

/// Offers \p Ended, which lacks only its end and its thread, to such \p Times.
void keepSlowEntry(EntryTimes &Times, TimedEntry &Ended);

/// Whether the calling thread has been sampled since \p Tsc.
bool wasSampledSince(uint64_t Tsc);
/// Does RecentSamples::copyTo with the calling thread's samples.
uint64_t copySamples(TimedEntry &Entry, uint64_t StartTsc, uint64_t EndTsc);

/// Ends an entry of \p Path that one thread has run from start to end.
void endTiming(Node &Path, uint64_t StartTsc, bool IsCollected = true);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_TIMING_H
