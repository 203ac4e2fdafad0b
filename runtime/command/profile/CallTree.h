//===- CallTree.h - Call paths and their figures --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_CALLTREE_H
#define CYGNET_COMMAND_PROFILE_CALLTREE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"
#include <deque>
#include <map>
#include <vector>

namespace cygnet {

using SiteId = uint32_t;
using PathId = uint32_t;

/// The parent of each thread's first function. As a link, it means "none".
inline constexpr PathId Top = 0;

/// Figures stop at their largest value rather than wrap.
inline void addTo(uint64_t &Sum, uint64_t More) {
  Sum = llvm::SaturatingAdd(Sum, More);
}

/// A sampled time, and the number of samples that it rests on.
struct Time {
  uint64_t Ns = 0;
  uint64_t Samples = 0;

  Time &operator+=(Time More) {
    addTo(Ns, More.Ns);
    addTo(Samples, More.Samples);
    return *this;
  }
};

struct Figures {
  uint64_t Calls = 0;
  Time Self;
  Time Total;

  Figures &operator+=(const Figures &More) {
    addTo(Calls, More.Calls);
    Self += More.Self;
    Total += More.Total;
    return *this;
  }
};

struct Path : Figures {
  PathId Parent = Top;
  SiteId Site = 0;
  PathId FirstChild = Top;
  PathId NextSibling = Top;
};

struct RootUse {
  uint64_t Entries = 0;
  uint64_t Collected = 0;

  RootUse &operator+=(RootUse More) {
    addTo(Entries, More.Entries);
    addTo(Collected, More.Collected);
    return *this;
  }
};

struct LockUse {
  uint64_t Set = 0;
  uint64_t TestOk = 0;
  uint64_t TestFailed = 0;
  uint64_t HeldNs = 0;

  LockUse &operator+=(const LockUse &More) {
    addTo(Set, More.Set);
    addTo(TestOk, More.TestOk);
    addTo(TestFailed, More.TestFailed);
    addTo(HeldNs, More.HeldNs);
    return *this;
  }
};

struct BytesMoved {
  uint64_t ToDevice = 0;
  uint64_t FromDevice = 0;

  BytesMoved &operator+=(BytesMoved More) {
    addTo(ToDevice, More.ToDevice);
    addTo(FromDevice, More.FromDevice);
    return *this;
  }
};

/// A path's id is greater than its parent's. Nothing here recurses, so a tree
/// may be of any depth.
class CallTree {
public:
  /// Finds or makes the path that \p Site adds to \p Parent.
  PathId child(PathId Parent, SiteId Site);

  size_t size() const { return Paths.size(); }
  Path &operator[](PathId Id) { return Paths[Id]; }
  const Path &operator[](PathId Id) const { return Paths[Id]; }

  void merge(const CallTree &Other);
  /// Estimates what all entries of each root did from the collected ones.
  void scaleByRoots();
  /// Sets each path's Total. Top's Calls become those of the whole tree.
  void addUp();

  /// Each site's figures. Time beneath a site counts once, however often the
  /// site is on the path. Needs addUp().
  std::vector<Figures> bySite(size_t Sites) const;
  /// The sites from the top down to \p Id.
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

  std::map<PathId, RootUse> Roots;
  std::map<PathId, LockUse> Locks;
  std::map<PathId, BytesMoved> Transfers;

private:
  /// A vector would need twice the memory while it grows.
  std::deque<Path> Paths{1};
  llvm::DenseMap<std::pair<PathId, SiteId>, PathId> Index;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_CALLTREE_H
