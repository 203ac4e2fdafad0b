//===- Profile.h - One or more profiles, merged ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What every report, export and suggestion is made from, so that they all
// agree.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_PROFILE_H
#define CYGNET_COMMAND_PROFILE_PROFILE_H

#include "cygnet/Format.h"
#include "profile/CallTree.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

using format::SiteKind;

/// A figure over all ranks or processes. One that lacks the site counts as 0.
struct Spread {
  uint64_t Least = UINT64_MAX;
  uint64_t Most = 0;
};

struct Site : Figures {
  SiteKind Kind = SiteKind::Function;
  uint64_t Flags = 0;
  uint64_t Line = 0;
  /// As in the file, so not fit to print.
  std::string Symbol, Name, File, Detail;
  /// What people see: one line of valid UTF-8.
  std::string Label;
  /// False for a function that ran on devices only.
  bool IsInTree = false;
  Spread CallsPerRank, SelfPerRank, TotalPerRank;

  bool isWithin(SiteKind First, SiteKind Last) const {
    return First <= Kind && Kind <= Last;
  }
  bool isLock() const { return isWithin(SiteKind::Lock, SiteKind::Ordered); }
  bool isTarget() const {
    return isWithin(SiteKind::Target, SiteKind::TargetData);
  }
  /// Its self time is not spent in the user's code.
  bool isWait() const {
    return isWithin(SiteKind::BarrierWait, SiteKind::Ordered);
  }
};

/// A Process record that owns its text. The Text fields of Header are empty.
struct ProcessInfo {
  format::Process Header;
  std::string File, Host, Program;

  uint64_t endUnixNs() const {
    return llvm::SaturatingAdd(Header.StartUnixNs, Header.WallNs);
  }
};

struct LockTotals {
  SiteId Site;
  LockUse Use;
  /// Those that waited longest come first.
  std::vector<PathId> Paths;
};

struct TargetTotals {
  SiteId Site;
  BytesMoved Bytes;
};

struct Profile {
  std::vector<ProcessInfo> Processes;
  /// Processes, where an MPI rank and what it forked count as one.
  size_t Ranks = 0;
  std::vector<Site> Sites;
  CallTree Tree;
  /// Calls by device and function.
  std::map<std::pair<std::string, SiteId>, uint64_t> DeviceCalls;
  /// The runtime's notes, each once.
  std::vector<std::string> Notes;

  const Site &siteOf(PathId Id) const { return Sites[Tree[Id].Site]; }
  Time totalTime() const { return Tree[Top].Total; }
  /// The self time of the sites whose kinds are in this range.
  Time timeIn(SiteKind First, SiteKind Last) const;
  /// All time but waits and idling.
  Time userTime() const;
  /// The longest of any process.
  uint64_t wallNs() const;
  bool isComplete() const;
  /// Whether some root has entries that were not collected.
  bool isScaled() const;

  /// Those waited for longest come first.
  std::vector<LockTotals> locks() const;
  /// Those that took longest come first.
  std::vector<TargetTotals> targets() const;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_PROFILE_H
