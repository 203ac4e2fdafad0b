//===- Balance.h - How evenly ranks and threads are loaded ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Which ranks are slow is known only after the last file, and there is no room
// for the paths of each rank. So ranks are put into groups by how long they
// waited, and only each group's sums are kept.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PARALLEL_BALANCE_H
#define CYGNET_COMMAND_PARALLEL_BALANCE_H

#include "parallel/ThreadsPaths.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace cygnet {

/// The times of one rank, from its call of MPI_Init to that of MPI_Finalize.
/// If several threads call MPI, these are their means.
struct RankTimes {
  /// An index into Profile::Ranks.
  size_t Rank = 0;
  /// The time without MPI_Init and MPI_Finalize, and its part outside MPI.
  uint64_t RunNs = 0, UsefulNs = 0;
  /// This includes MPI_Finalize, where the early ranks wait for the late.
  uint64_t WaitNs = 0;
  /// The number of OpenMP's threads, and the sum of their useful time.
  uint64_t TeamSize = 0, TeamsUsefulNs = 0;
  /// A key of Balance::Groups.
  unsigned Group = 0;
};

/// Ranks that waited for about the same share of their time.
struct RankGroup {
  static constexpr unsigned Count = 50;

  uint64_t Ranks = 0;
  /// The sum over those ranks of ThreadsPaths::BusyNs, in the thread where that
  /// is longest. It is indexed as Balance::Paths is, and may be shorter.
  std::vector<uint64_t> BusyNs;
};

/// The time that a parallel region kept each of its threads busy.
struct ThreadSpread {
  uint64_t Threads = 0, LeastNs = UINT64_MAX, SumNs = 0, MostNs = 0;

  uint64_t meanNs() const { return SumNs / Threads; }
};

class Balance {
public:
  /// \p Sites has the merged id of each site of \p File, and \p Rank is the
  /// index of its rank. The files of one rank must come one after another.
  void add(const Records &File, const ThreadsPaths &Times,
           llvm::ArrayRef<uint32_t> Sites,
           const std::vector<bool> &IsThreadShown, size_t Rank);

  struct Path {
    uint32_t Parent = 0, Site = 0;
    /// Whether it starts a thread that calls MPI.
    bool StartsMpiThread = false;
  };

  /// Each path follows its parent, and the first stands for the top.
  std::vector<Path> Paths{1};
  /// This has the ranks that called MPI.
  std::vector<RankTimes> Ranks;
  std::map<unsigned, RankGroup> Groups;
  /// This is indexed by the regions' sites.
  std::map<uint32_t, ThreadSpread> Regions;

private:
  void addRegions(const Records &File, const ThreadsPaths &Times,
                  llvm::ArrayRef<uint32_t> Sites,
                  const std::vector<bool> &IsThreadShown);
  void addPaths(const Records &File, const ThreadsPaths &Times,
                llvm::ArrayRef<uint32_t> Sites, RankGroup &Group);

  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> PathIds;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PARALLEL_BALANCE_H
