//===- Profile.h - One or more profiles, merged ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every report, export and suggestion is made from this, so that they all
// agree.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_PROFILE_H
#define CYGNET_COMMAND_PROFILE_PROFILE_H

#include "cygnet/Format.h"
#include "profile/History.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <set>
#include <string>

namespace cygnet {

using format::SiteKind;

struct Site : Figures {
  SiteKind Kind = SiteKind::Function;
  uint64_t Flags = 0;
  uint64_t Line = 0;
  /// These are as in the file, and so not fit to print.
  std::string Symbol, Name, File, Detail;
  /// What people see: one line of valid UTF-8.
  std::string Label;
  /// This is false for a function that ran on devices only.
  bool IsInTree = false;
  /// Each figure's extremes over all ranks or processes. A rank that lacks the
  /// site counts as 0.
  Figures LeastPerRank, MostPerRank;
  /// The ranks with most wall-clock self time and total time, as indices into
  /// Profile::Ranks.
  size_t SlowestInSelf = 0, SlowestInTotal = 0;

  /// Its wall-clock self time with that of its library calls, but for MPI's.
  /// Where some threads call MPI, only those count.
  uint64_t WorkNs = 0;

  bool isLibraryCall() const { return format::isLibraryCall(Kind); }
  bool isMpi() const { return format::isMpi(Kind); }
  bool isLock() const { return format::isLock(Kind); }
  bool isTarget() const { return format::isTarget(Kind); }
  bool isWait() const { return format::isWait(Kind); }
};

/// A Process record that owns its text. The Text fields of Header are empty.
struct ProcessInfo {
  format::Process Header;
  uint32_t FormatVersion = 0;
  std::string File, Host, Program;
  /// Its number in a held file, or 0.
  uint64_t HeldWriter = 0;
  /// Its profile was finished after its death, so it lacks no call.
  bool EndedAbruptly = false;
  /// The age of the process at an earlier save that has been subtracted, or 0.
  uint64_t SinceNs = 0;

  /// Format 1 has only wall-clock time, and no threads.
  bool hasCpuTime() const { return FormatVersion >= 2; }
  uint64_t endUnixNs() const {
    return llvm::SaturatingAdd(Header.StartUnixNs, Header.WallNs);
  }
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
  /// The kernel's figures, which rest on no sample.
  Metrics Times;
};

/// An MPI rank with all that it forked, or a process that is no rank.
struct RankInfo {
  /// Its first process, as an index into Profile::Processes.
  size_t Process = 0;
  Metrics Sum;
  /// The part of Sum that is in waits.
  Metrics Waits;
  /// The part of Sum that is in MPI, and the part of that in which it waited.
  Metrics Mpi;
  uint64_t MpiWaitNs = 0;
  /// The wall-clock time of the threads that called MPI.
  uint64_t MpiThreadsNs = 0;
  /// The site with most Site::WorkNs.
  std::optional<SiteId> Slowest;

  bool usesMpi() const { return Mpi[Metric::Calls]; }
};

/// The work of one rank.
struct RankWork {
  /// An index into Profile::Ranks.
  size_t Rank = 0;
  /// Its part of each Site::WorkNs. It lacks the sites past the end.
  std::vector<uint64_t> NsBySite;
};

/// How the CPU time of the threads was placed on paths.
struct CpuAccount {
  uint64_t ByEventNs = 0;
  /// This is the time of threads that had the tick timer alone.
  uint64_t ByTimerNs = 0;
  /// This is the part of ByTimerNs whose threads competed for their cores.
  uint64_t ByContendedTimerNs = 0;
  /// No signal reached the thread, and looks from outside placed this.
  uint64_t FromOutsideNs = 0;
  /// No tick placed this system time, so it went with the user time.
  uint64_t SpreadSystemNs = 0;
  /// These threads had no sample at all.
  uint64_t UnsampledNs = 0;

  static constexpr uint64_t CpuAccount::*Parts[] = {
      &CpuAccount::ByEventNs,          &CpuAccount::ByTimerNs,
      &CpuAccount::ByContendedTimerNs, &CpuAccount::FromOutsideNs,
      &CpuAccount::SpreadSystemNs,     &CpuAccount::UnsampledNs};

  CpuAccount &operator+=(const CpuAccount &More) {
    for (auto Part : Parts)
      addTo(this->*Part, More.*Part);
    return *this;
  }
};

/// The program or a library, as it was when it was sampled.
struct ModuleInfo {
  std::string File;
  std::string BuildId;
  uint64_t FileSize = 0;
  uint64_t ModifiedUnixSeconds = 0;

  auto key() const {
    return std::tie(File, BuildId, FileSize, ModifiedUnixSeconds);
  }
  bool operator<(const ModuleInfo &Other) const { return key() < Other.key(); }
};

/// CPU time by the offset of an instruction and the innermost site.
using TimeByAddress = std::map<std::pair<uint64_t, SiteId>, Metrics>;

struct LockTotals {
  SiteId Site;
  LockUse Use;
  /// Those that waited or were blamed longest come first.
  std::vector<PathId> Paths;
};

struct TargetTotals {
  SiteId Site;
  DeviceUse Use;
};

struct Profile {
  std::vector<ProcessInfo> Processes;
  std::vector<RankInfo> Ranks;
  /// The rank that waited least in MPI, of those that called it.
  std::optional<RankWork> LeastWaiting;
  /// If this is set, only that rank's processes are here.
  std::optional<uint64_t> RankFilter;
  std::vector<ThreadInfo> Threads;
  /// If this is not empty, only the threads that it matches are here.
  std::string ThreadFilter;
  /// The groups of ended threads that the filter leaves out, though it may
  /// match the names that some of their members had.
  std::set<std::string> HiddenGroups;
  std::vector<Site> Sites;
  CallTree Tree;
  History Past;
  /// If this is set, the times are those of only that part of the run.
  std::optional<TimeSpan> Span;
  /// The sites that were to be hidden, but have no caller.
  std::vector<SiteId> NotHidden;
  /// Whether some rounds of recursion are not on paths of their own.
  bool HasLimitedRecursion = false;
  CpuAccount Cpu;
  /// Code that is in no file is under a module with no name.
  std::map<ModuleInfo, TimeByAddress> Addresses;
  /// Calls by device and function.
  std::map<std::pair<std::string, SiteId>, uint64_t> DeviceCalls;
  /// The runtime's format::CaveatCode values.
  std::set<uint64_t> CaveatCodes;
  /// The sentences that format 1 has in their place, each once.
  std::vector<std::string> Notes;
  /// For each file that was left out, its name and why.
  std::vector<std::string> FileFaults;

  const Site &siteOf(PathId Id) const { return Sites[Tree[Id].Site]; }
  const Metrics &total() const { return Tree[Top].Total; }
  /// The self figures of the sites whose kind \p Selects.
  Metrics sumOf(llvm::function_ref<bool(SiteKind)> Selects) const;
  /// All figures but those of waits and idling.
  Metrics outsideWaits() const;
  /// The kernel's figures for all threads, also outside probed functions.
  Metrics threadTimes() const;
  /// The longest of any process, since the earlier save if there is one.
  uint64_t wallNs() const;
  bool isComplete() const;
  bool has(format::CaveatCode Code) const {
    return CaveatCodes.count(static_cast<uint64_t>(Code));
  }
  /// Whether some process is an MPI rank. Those come last.
  bool hasRanks() const { return Processes.back().Header.RankPlusOne; }
  /// The number of a rank, or the id of a process that is none.
  std::string rankName(const RankInfo &Rank) const;
  /// Whether every process has CPU time, threads and addresses.
  bool hasCpuTime() const;
  /// Fails if not, with a message that names \p Option and the file.
  llvm::Error requireCpuTime(llvm::StringRef Option) const;
  /// Whether some root has entries that were not collected.
  bool isScaled() const;
  /// Whether the threads spent a notable time waiting for a core.
  bool isOversubscribed() const;

  /// Those waited for longest come first.
  std::vector<LockTotals> locks() const;
  /// The target directives and kernels. Those that took longest come first.
  std::vector<TargetTotals> targets() const;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_PROFILE_H
