//===- Diff.h - Two runs, side by side ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_DIFF_H
#define CYGNET_COMMAND_DIFF_DIFF_H

#include "model/SiteNames.h"

namespace cygnet {

/// The difference between two times that were estimated from samples.
struct TimeChange {
  uint64_t OldNs = 0, NewNs = 0;
  /// Three standard errors of sampling, since a diff makes many comparisons,
  /// and the most that biased samples may have moved the times.
  double ErrorNs = 0;

  double ns() const { return double(NewNs) - double(OldNs); }
  /// A machine's own speed varies too, so a change must pass the error by a
  /// tenth of the time.
  bool isBeyondNoise() const {
    return std::abs(ns()) > ErrorNs + std::min(OldNs, NewNs) / 10.0;
  }
};

/// Working is CPU time, or wall-clock time if either run has no CPU time.
/// Blocked is the time asleep or blocked.
enum class Clock : uint8_t { Working, Blocked };

inline double callsGained(const Metrics &Before, const Metrics &After) {
  return double(After[Metric::Calls]) - double(Before[Metric::Calls]);
}

/// A function's calls on all devices, with those of its regions.
struct DeviceChange {
  std::string Name;
  uint64_t OldCalls = 0, NewCalls = 0;
};

class Diff {
public:
  /// Fails if the runs are of different programs. With \p Per, the run with
  /// fewer iterations is scaled up to the other's.
  static llvm::Expected<Diff> of(Profile Old, Profile New,
                                 const std::optional<std::string> &Per = {});

  Profile Old;
  /// The new run also has the sites and paths that only Old has, with no
  /// figures. All ids in a diff are those of New.
  Profile New;
  /// This is empty unless both runs have device counts.
  std::vector<DeviceChange> OnDevices;
  /// The functions whose old site has another name.
  std::vector<SiteId> Renamed;
  /// The iterations of each run before it was scaled.
  Iterations OldIterations, NewIterations;
  /// The runs have different numbers of ranks, which are their iterations.
  bool IsPerRank = false;

  /// Returns the number by which all figures are divided when they are shown.
  uint64_t divisor() const {
    return std::max(OldIterations.Count, NewIterations.Count);
  }
  bool has(Metric Id) const { return Old.has(Id) && New.has(Id); }
  const std::string &oldName(SiteId Id) const {
    return Old.Sites[*OldSites[Id]].Label;
  }

  const Figures &oldPath(PathId Id) const {
    return Id == Top || OldPaths[Id] ? Old.Tree[OldPaths[Id]] : Nothing;
  }
  const Figures &oldSite(SiteId Id) const {
    return OldSites[Id] ? Old.Sites[*OldSites[Id]] : Nothing;
  }
  /// Returns null if the old run has timed no entry of the site.
  const EntryTimes *oldEntries(SiteId Id) const {
    return OldSites[Id] ? Old.Past.entriesOf(*OldSites[Id]) : nullptr;
  }
  bool isNewPath(PathId Id) const { return Id != Top && !OldPaths[Id]; }
  bool isVanishedPath(PathId Id) const { return Id >= FirstVanishedPath; }
  bool isNewSite(SiteId Id) const {
    return !OldSites[Id] && New.Sites[Id].IsInTree;
  }
  bool isVanishedSite(SiteId Id) const { return Id >= FirstVanishedSite; }

  bool hasCpuTime() const { return HasCpuTime; }
  TimeChange compare(const Metrics &Before, const Metrics &After,
                     Clock Kind) const;

private:
  SampledTime timeOf(const Metrics &Values, Clock Kind) const;

  static inline const Figures Nothing;
  std::vector<PathId> OldPaths;
  std::vector<std::optional<SiteId>> OldSites;
  PathId FirstVanishedPath = 0;
  SiteId FirstVanishedSite = 0;
  bool HasCpuTime = false;
  /// The most entries that one collected entry stands for, in either run.
  double Scale = 1;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_DIFF_H
