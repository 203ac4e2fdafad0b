//===- History.h - When the samples fell, and how long entries took -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_HISTORY_H
#define CYGNET_COMMAND_MODEL_HISTORY_H

#include "model/CallTree.h"
#include "read/Records.h"
#include <optional>

namespace cygnet {

/// What a thread was doing when a sample fell.
enum class Activity : uint8_t { OnCpu, Ready, Blocked };

llvm::StringRef activityName(Activity Doing);

/// A piece of one thread's timeline.
struct Moment {
  /// An index into Profile::Threads.
  uint32_t Thread;
  /// A path of History::Stacks.
  PathId Stack;
  uint64_t StartNs, EndNs;
  /// The time that the moment stands for. This may be less than its length,
  /// since other moments may overlap it.
  uint64_t WallNs, CpuNs, ReadyNs;
  uint32_t Samples;
  Activity Doing;
  /// The format::SiteFlags of the outermost site, which say of a root whether
  /// this is a first entry, or one that was not collected.
  uint8_t TopFlags;
};

struct SlowEntry {
  struct Place {
    /// A path of History::Stacks. Top stands for all the paths that were not
    /// kept.
    PathId Stack;
    Activity Doing;
    SampledTime Time;
  };

  uint64_t StartNs, Ns;
  /// The time that the samples in Places stand for.
  uint64_t SampledNs;
  /// An index into Profile::Threads, which may be that of a group.
  size_t Thread;
  uint64_t Tid;
  bool WasCollected;
  /// Those with most time come first.
  std::vector<Place> Places;
  uint64_t SuspendedNs;
  /// The longest suspension, and the path of History::Stacks that began it.
  uint64_t PauseStartNs, PauseNs;
  PathId PauseStack;
};

/// The entries of one root, region or request, in all threads and processes.
struct EntryTimes {
  /// A histogram, which maps a rounded time in nanoseconds to its number of
  /// entries.
  std::map<uint64_t, uint64_t> Counts;
  /// The slowest comes first.
  std::vector<SlowEntry> Slowest;
  /// The time of the slowest entry that was kept, even if it is outside the
  /// span that is shown.
  uint64_t LongestKeptNs = 0;
  uint64_t SuspendedNs = 0;

  uint64_t count() const;
  /// Counts must not be empty for either of these. \p Part is from 0 to 1.
  uint64_t percentileNs(double Part) const;
  uint64_t longestNs() const;
};

struct History {
  /// The paths as each thread had them, without figures.
  CallTree Stacks;
  /// This is filled only under EstimateOptions::KeepsTimeline.
  std::vector<Moment> Timeline;
  /// The changes in the size of all processes' heaps, by their time. This too
  /// is filled only under KeepsTimeline.
  std::map<uint64_t, double> HeapChanges;
  std::map<SiteId, EntryTimes> Entries;

  /// Returns null if no entry of \p Timed was timed.
  const EntryTimes *entriesOf(SiteId Timed) const {
    auto Found = Entries.find(Timed);
    return Found == Entries.end() || Found->second.Counts.empty()
               ? nullptr
               : &Found->second;
  }
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_HISTORY_H
