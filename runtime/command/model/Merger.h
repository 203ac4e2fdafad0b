//===- Merger.h - Adds files to a profile, one at a time ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Memory grows with the distinct paths and sites, not with the number of files.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_MERGER_H
#define CYGNET_COMMAND_MODEL_MERGER_H

#include "estimate/Estimate.h"
#include "model/Frames.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cygnet {

/// How much a profile has. Each level has all that those before it have.
enum class DetailLevel : uint8_t {
  /// The paths of probed functions and of OpenMP's constructs.
  Plain,
  /// The sites with the trait Detail, and the time outside all paths. Each
  /// barrier keeps its own site, and equal labels get their files' folders.
  AllTime,
  /// The frames of Frames.h, for which the program's files are read.
  Frames,
};

struct MergeOptions : EstimateOptions {
  /// Take only the threads that have this name, match it as a glob, or have it
  /// as their id. If it is empty, take all.
  std::string Thread;
  /// A file that cannot be read is left out, if any other can be.
  bool SkipsDamagedFiles = false;
  DetailLevel Level = DetailLevel::Plain;
  /// The time of each library call other than MPI's goes to its caller.
  bool HidesLibraryCalls = false;
  /// Only a view of source lines needs the sampled addresses.
  bool KeepsAddresses = false;
  /// CPU time is on a node for its source line, where that is known.
  bool HasLineNodes = false;
  /// Fill Profile::ByThread.
  bool KeepsThreadsApart = false;
  /// Each call stays beneath the function that made it, even in recursion.
  bool KeepsRecursiveCalls = false;
  std::vector<std::string> DebugFolders;
  /// Take only the files of this MPI rank.
  std::optional<uint64_t> Rank;
  /// Take only the time of this part of the run.
  std::optional<TimeSpan> Span;
  /// The siteKey of each site whose time goes to its caller.
  std::set<std::string> Hidden;
  /// The start of the run, from which all times count.
  uint64_t StartUnixNs = 0;
};

/// Returns a key that is equal for the same site in all files of a run.
std::string siteKey(format::Site Record);
std::string siteKey(const Site &Merged);

class Merger {
public:
  explicit Merger(const MergeOptions &Options = {});

  /// The files of one MPI rank must come one after another.
  void add(Records File);
  /// Fails if MergeOptions::Thread matched nothing.
  llvm::Expected<Profile> finish() &&;

private:
  SiteId intern(format::Site Record);
  bool isShown(const format::Thread &Thread) const;
  void hideAndNarrow(Records &File) const;
  uint64_t startNs(const Records &File) const {
    return lessOrZero(File.Process.Header.StartUnixNs, Options.StartUnixNs);
  }
  /// Adds the shown threads of \p File, and returns each thread's index in the
  /// profile, if it has one.
  std::vector<std::optional<uint32_t>>
  addThreads(const Records &File, const Estimate &Times,
             const ThreadsPaths &Apart, const std::vector<bool> &IsThreadShown);
  void addAddresses(const Records &File, const Estimate &Times,
                    llvm::ArrayRef<SiteId> Sites, FrameFinder &Frames);
  void addUnknownThreadsTime(const Estimate &Times, FrameFinder &Frames,
                             CallTree &Tree) const;
  void addThreadsTrees(const Records &File, const Estimate &Times,
                       llvm::ArrayRef<SiteId> Sites,
                       const std::vector<bool> &IsThreadShown,
                       FrameFinder &Frames);
  void addBusyTime(const CallTree &Tree);
  void addToRank(const Records &File, const Estimate &Times,
                 const ThreadsPaths &Apart, llvm::ArrayRef<SiteId> Sites,
                 const std::vector<bool> &IsThreadShown, const CallTree &Tree);
  void addMessages(const Records &File);
  void closeRank();

  MergeOptions Options;
  PatternSet ThreadGlob;
  Profile Merged;
  llvm::StringMap<SiteId> SiteIds;
  llvm::StringSet<> SeenNotes;
  /// The names of the threads that were left out, for the error if no thread
  /// matches.
  std::set<std::string> HiddenThreadNames;
  /// Each site's figures in the rank that is being added.
  std::vector<Figures> OpenRank;
  /// Each site's time for RankInfo::Slowest, and RankInfo::MpiThreadsNs, in the
  /// rank that is being added.
  std::vector<uint64_t> OpenRanksBusyNs;
  uint64_t OpenRanksMpiThreadsNs = 0;
  size_t OpenRanksProcess = 0;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_MERGER_H
