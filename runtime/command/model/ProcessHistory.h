//===- ProcessHistory.h - The timeline and slow entries of one file -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_PROCESSHISTORY_H
#define CYGNET_COMMAND_MODEL_PROCESSHISTORY_H

#include "estimate/Estimate.h"
#include "model/History.h"

namespace cygnet {

/// Adds what one file has to the History of a profile.
class ProcessHistory {
public:
  /// \p Sites and \p Threads map each record of \p File to its index in the
  /// profile; a thread that is not shown has none. The process began at
  /// \p StartNs.
  ProcessHistory(const Records &File, llvm::ArrayRef<SiteId> Sites,
                 llvm::ArrayRef<std::optional<uint32_t>> Threads,
                 uint64_t StartNs, History &Into)
      : File(File), Sites(Sites), Threads(Threads), StartNs(StartNs),
        Into(Into) {}

  void addTimeline(const Estimate &Times);
  void addEntries();

private:
  PathId stackOf(uint64_t Position);
  std::optional<uint32_t> threadOf(uint64_t Position) const {
    return Threads[File.Paths[Position - 1].Thread - 1];
  }
  EntryTimes &entriesOf(uint64_t Position) {
    return Into.Entries[Sites[File.Paths[Position - 1].Site - 1]];
  }
  std::vector<SlowEntry::Place> placesOf(const SlowEntryRecords &Entry);

  const Records &File;
  llvm::ArrayRef<SiteId> Sites;
  llvm::ArrayRef<std::optional<uint32_t>> Threads;
  uint64_t StartNs;
  History &Into;
  /// The stack of each Path record that has been asked for, by its position.
  llvm::DenseMap<uint64_t, PathId> Stacks;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_PROCESSHISTORY_H
