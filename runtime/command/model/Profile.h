//===- Profile.h - One or more profiles, merged ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every report, export and suggestion is made from a Profile, so that they all
// agree.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_PROFILE_H
#define CYGNET_COMMAND_MODEL_PROFILE_H

#include "cygnet/Format.h"
#include "estimate/TimePlacement.h"
#include "model/History.h"
#include "parallel/Balance.h"
#include "symbols/Symbolizer.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <set>
#include <string>

namespace cygnet {

struct Site : Figures {
  SiteKind Kind = SiteKind::Function;
  uint64_t Flags = 0;
  uint64_t Line = 0;
  /// These are the file's raw bytes, and so not fit to print.
  std::string Symbol, Name, File, Detail;
  /// What people see: one line of valid UTF-8.
  std::string Label;
  /// The Label as reports shorten it, which no other Label is shortened to.
  std::string Short;
  /// This is false for a function that ran on devices only.
  bool IsInTree = false;
  /// Each figure's extremes over all ranks or processes. A rank that lacks the
  /// site counts as 0.
  Figures LeastPerRank, MostPerRank;
  /// The ranks with most wall-clock self time and total time, as indices into
  /// Profile::Ranks.
  size_t SlowestInSelf = 0, SlowestInTotal = 0;

  bool is(KindTrait Trait) const { return hasTrait(Kind, Trait); }
  /// Whether it is a region or request that is no function.
  bool isNamedByUser() const {
    return format::isRegionOrRequest(Kind) && Symbol.empty();
  }
  bool isMpi() const { return format::isMpi(Kind); }
  bool isWait() const { return format::isWait(Kind); }
};

/// One thread, or several ended ones with like names.
struct ThreadInfo {
  std::string Name;
  /// This is 0 for several threads.
  uint64_t Tid = 0;
  uint64_t Count = 0;
  /// An index into Profile::Processes.
  size_t Process = 0;
  bool IsMain = false;
  /// The kernel's times and the thread's work, which rest on no sample.
  Metrics Times;
  /// The part of its wall-clock time that is in waits of any kind.
  uint64_t WaitNs = 0;
  /// Its number among OpenMP's threads.
  std::optional<uint64_t> OpenMPNumber;
};

/// An MPI rank with all that it forked, or a process that is no rank.
struct RankInfo {
  /// Its first process, as an index into Profile::Processes.
  size_t Process = 0;
  Metrics Sum;
  /// The part of Sum that is in waits.
  Metrics Waits;
  /// The part of Sum that is in MPI calls, and the time of those calls that
  /// wait.
  Metrics Mpi;
  uint64_t MpiWaitNs = 0;
  /// The wall-clock time of the threads that called MPI.
  uint64_t MpiThreadsNs = 0;
  /// The site with most wall-clock self time, with that of the sites that work
  /// for it, other than MPI's. If some threads call MPI, only those count.
  std::optional<SiteId> Slowest;

  bool usesMpi() const { return Mpi[Metric::Calls]; }
};

struct MessageCount {
  uint64_t Count = 0, Bytes = 0;

  MessageCount &operator+=(MessageCount More) {
    addTo(Count, More.Count);
    addTo(Bytes, More.Bytes);
    return *this;
  }
};

/// Returns the least and the largest size that has \p Bits bits.
inline std::pair<uint64_t, uint64_t> sizesWithBits(unsigned Bits) {
  uint64_t Most = llvm::maskTrailingOnes<uint64_t>(Bits);
  return {Most - Most / 2, Most};
}

/// The point-to-point messages from one rank of the world to another.
struct RankPair : MessageCount {
  uint64_t From = 0, To = 0;
};

/// CPU time by the offset of an instruction and the innermost site.
using TimeByAddress = std::map<std::pair<uint64_t, SiteId>, Metrics>;

/// A thread's name and id. Either is empty or 0 if it is not known.
using ThreadLabel = std::pair<std::string, uint64_t>;

struct SitePaths {
  SiteId Site;
  std::vector<PathId> Paths;
};

struct Profile {
  std::vector<ProcessInfo> Processes;
  std::vector<RankInfo> Ranks;
  Balance Load;
  /// These are ordered by From and To. They are of whole processes and the
  /// whole run, whichever threads or span are shown.
  std::vector<RankPair> Messages;
  /// The same messages, by the number of bits in their size.
  std::map<uint64_t, MessageCount> MessageSizes;
  /// If this is set, only that rank's processes are here.
  std::optional<uint64_t> RankFilter;
  /// Whether ProcessInfo::HasThreads is true of every process.
  bool HasThreads = true;
  std::vector<ThreadInfo> Threads;
  /// If this is not empty, only the threads that it matches are here.
  std::string ThreadFilter;
  /// The groups of ended threads that the filter leaves out, though it may
  /// match the names that some of their members had.
  std::set<std::string> HiddenGroups;
  std::vector<Site> Sites;
  CallTree Tree;
  /// The parts of Tree, with only their Self figures. This is empty unless
  /// MergeOptions::KeepsThreadsApart.
  std::map<ThreadLabel, CallTree> ByThread;
  /// The metrics whose counters some file has.
  MetricSet Counted;
  /// Each compiler, with its chief flags, that built some function.
  std::set<std::string> Builds;
  History Past;
  /// If this is set, the times are those of only that part of the run.
  std::optional<TimeSpan> Span;
  /// The sites that were to be hidden, but have no caller.
  std::vector<SiteId> NotHidden;
  /// Whether some rounds of recursion are not on paths of their own.
  bool HasLimitedRecursion = false;
  CpuAccount Cpu = {};
  /// This is null unless there are frames or lines.
  std::shared_ptr<Symbolizer> Symbols;
  /// Code that is in no file is under a module with no name.
  std::map<ModuleInfo, TimeByAddress> Addresses;
  /// Calls by device and function.
  std::map<std::pair<std::string, SiteId>, uint64_t> DeviceCalls;
  /// The runtime's format::CaveatCode values.
  std::set<uint64_t> CaveatCodes;
  /// The sentences that format 1 has in place of caveat codes, each once.
  std::vector<std::string> Notes;
  /// For each file that was left out, its name and why.
  std::vector<std::string> FileFaults;

  const Site &siteOf(PathId Id) const { return Sites[Tree[Id].Site]; }
  /// Returns the site that advice names for the self time of a path.
  SiteId answerableFor(const CallTree &Paths, PathId Id) const {
    const Path &Node = Paths[Id];
    return Node.Parent && Sites[Node.Site].is(WorksForCaller)
               ? answerableFor(Paths, Node.Parent)
               : Node.Site;
  }
  const Metrics &total() const { return Tree[Top].Total; }
  /// Returns the sum of the self figures of the sites whose kind \p Selects
  /// accepts.
  Metrics sumOf(llvm::function_ref<bool(SiteKind)> Selects) const;
  /// Returns the number of paths that calls have made.
  size_t countedPaths() const;
  /// Returns the sum of all figures but those of waits and idling.
  Metrics outsideWaits() const;
  /// Returns the kernel's figures for all threads, also outside probed
  /// functions.
  Metrics threadTimes() const;
  /// Returns the longest wall-clock time of any process, since the earlier save
  /// if there is one.
  uint64_t wallNs() const;
  bool isComplete() const;
  /// Whether an earlier save has been subtracted.
  bool isSinceSave() const {
    return llvm::any_of(Processes, std::mem_fn(&ProcessInfo::SinceNs));
  }
  bool has(format::CaveatCode Code) const {
    return CaveatCodes.count(static_cast<uint64_t>(Code));
  }
  /// Returns whether some process is an MPI rank. Ranks come last in Processes.
  bool hasRanks() const { return Processes.back().Header.RankPlusOne; }
  bool usesMpi() const {
    return llvm::any_of(Ranks, std::mem_fn(&RankInfo::usesMpi));
  }
  /// Returns the number of an MPI rank, or the pid of a process that is no
  /// rank.
  std::string rankName(const RankInfo &Rank) const;
  bool has(Metric Id) const {
    return infoOf(Id).IsOptional ? Counted.test(static_cast<size_t>(Id))
                                 : HasThreads || !infoOf(Id).NeedsThreads;
  }
  /// Fails unless the profile has the metric, with a message that names
  /// \p Option.
  llvm::Error require(Metric Id, llvm::StringRef Option) const;
  /// Multiplies the figures of all paths, sites and devices.
  void scale(double Factor);
  /// Returns the CPU time of \p Values, or their wall-clock time if the profile
  /// has no CPU time.
  SampledTime workingTime(const Metrics &Values) const {
    return has(Metric::CpuNs) ? Values.cpu() : Values.wall();
  }
  /// Fails unless HasThreads, with a message that names \p Option and the file.
  llvm::Error requireThreads(llvm::StringRef Option) const;
  bool isScaled() const { return Tree.isScaled(); }
  /// Whether the threads spent a notable time waiting for a core.
  bool isOversubscribed() const;

  /// Returns the regions and requests, with the one that took longest first.
  std::vector<SiteId> regions() const;
  /// Returns the time in and beneath a site, with that for which its entries
  /// were suspended.
  SampledTime timeOfEntries(SiteId Id) const;
  /// Returns the sites whose kind \p Selects accepts, with the one that
  /// delayed the program most first.
  std::vector<SitePaths>
  costliest(llvm::function_ref<bool(SiteKind)> Selects) const;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_PROFILE_H
