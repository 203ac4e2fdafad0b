//===- CallTree.h - Call paths and their figures --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Paths are in one array, each after its parent:
//
//   id  parent  site
//   0   -       -        Top
//   1   0       main
//   2   1       solve
//   3   2       parse    main > solve > parse
//   4   1       parse    main > parse
//
// So a loop down the array meets parents first, and one up it children first.
// Nothing here recurses, and a tree may be of any depth.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_CALLTREE_H
#define CYGNET_COMMAND_MODEL_CALLTREE_H

#include "read/Metrics.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <map>
#include <vector>

namespace cygnet {

using SiteId = uint32_t;
using PathId = uint32_t;

/// The parent of each thread's first function. As a link, it means "none".
inline constexpr PathId Top = 0;

struct Path : Figures {
  PathId Parent = Top;
  SiteId Site = 0;
  PathId FirstChild = Top;
  PathId NextSibling = Top;
};

struct RootUse {
  uint64_t Entries = 0;
  uint64_t Collected = 0;
  /// The samples of the entries that were not collected. They count towards the
  /// root's total, but are on no path beneath it.
  Metrics UncollectedSamples;
  /// The collected entries that were not a thread's first, and their samples on
  /// the CPU. They stand for the entries that were not collected.
  uint64_t LaterCollected = 0, LaterCpuSamples = 0;

  RootUse &operator+=(const RootUse &More) {
    addTo(Entries, More.Entries);
    addTo(Collected, More.Collected);
    addTo(LaterCollected, More.LaterCollected);
    addTo(LaterCpuSamples, More.LaterCpuSamples);
    UncollectedSamples += More.UncollectedSamples;
    return *this;
  }
};

class CallTree {
public:
  /// Finds or makes the path that \p Site adds to \p Parent.
  PathId child(PathId Parent, SiteId Site);

  size_t size() const { return Paths.size(); }
  Path &operator[](PathId Id) { return Paths[Id]; }
  const Path &operator[](PathId Id) const { return Paths[Id]; }

  void merge(const CallTree &Other);
  /// Adds the figures of each path Id of \p Other to the path MergedIds[Id]
  /// here.
  void addAt(const std::vector<PathId> &MergedIds, const CallTree &Other);
  /// Sets each path's Total to the sum of Self in and beneath it.
  void addUp();

  /// Whether some root has entries that were not collected.
  bool isScaled() const;

  /// Returns the sites from the top down to \p Id.
  std::vector<SiteId> stack(PathId Id) const;

  /// Visits each path but Top, before and after its children.
  template <typename Before, typename After>
  void walk(Before &&Enter, After &&Leave) const {
    for (PathId Id = Paths[Top].FirstChild; Id != Top;) {
      Enter(Id);
      PathId Next = Paths[Id].FirstChild;
      for (; Next == Top && Id != Top; Id = Paths[Id].Parent) {
        Leave(Id);
        Next = Paths[Id].NextSibling;
      }
      Id = Next;
    }
  }

  /// Visits each path but Top with the figures that it adds to its site's. What
  /// is beneath a site counts once, however often the site is on the path. This
  /// needs addUp().
  template <typename Visitor>
  void forEachShare(size_t Sites, Visitor Visit) const {
    std::vector<uint32_t> TimesOnPath(Sites);
    walk(
        [&](PathId Id) {
          const Path &Node = Paths[Id];
          bool IsOutermost = TimesOnPath[Node.Site]++ == 0;
          Visit(Node, Figures{Node.Self, IsOutermost ? Node.Total : Metrics(),
                              Node.IsUncounted});
        },
        [&](PathId Id) { --TimesOnPath[Paths[Id].Site]; });
  }

  std::map<PathId, RootUse> Roots;

private:
  /// A vector would need twice the memory while it grows.
  std::deque<Path> Paths{1};
  llvm::DenseMap<std::pair<PathId, SiteId>, PathId> Index;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_CALLTREE_H
