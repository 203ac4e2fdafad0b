//===- Cells.h - The layout of a live profile -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The *live profile* has all that a process has recorded, in memory that
// outlives the process. It is a sequence of *cells*, which are only ever
// appended, and which refer to each other by offset:
//
//   Header | Site main | Thread 1 | Path main | edges ... | Samples of main
//
// A cell is listed once it is filled in, and refers only to cells that were
// listed before it. So the profile is whole at every instruction, and one
// Writer turns it into a file, whether the process runs or has died.
//
// Data that only serves to find a figure, such as a node's table of callees, is
// in private memory. A forked child inherits the private memory, and has zeros
// in place of its parent's cells.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_CELLS_H
#define CYGNET_HOST_LIVE_CELLS_H

#include "cygnet/Layout.h"
#include "cygnet/RecordShapes.h"
#include "cygnet/Saturating.h"
#include "host/base/Lock.h"
#include "host/live/SampleCounts.h"

namespace cygnet::runtime::live {

/// Change this whenever the layout of a cell changes, here or in a feature. A
/// reader leaves other versions alone.
inline constexpr uint64_t Version = 0x36'65'76'69'4c'67'79'43;

/// Cells start on cache lines of their own, so threads share none.
inline constexpr size_t LineBytes = 64;

/// The place of a \p Type, counted from the start of the profile; 0 is none.
template <typename Type> struct Ref {
  static constexpr size_t UnitBytes = sizeof(layout::Edge);
  uint32_t Units;

  explicit operator bool() const { return Units; }
  bool operator==(Ref Other) const { return Units == Other.Units; }
  uint64_t offset() const { return uint64_t{Units} * UnitBytes; }
};

/// A cell is listed under the tag of the records that it becomes.
using Kind = format::Tag;
/// A reader skips an unlisted cell. The cell is still being filled in, or it is
/// only found through a Ref.
inline constexpr Kind Unlisted = Kind::End;

constexpr uint64_t bitOf(Kind Listed) {
  return uint64_t{1} << static_cast<unsigned>(Listed) % 64;
}

struct Cell {
  Shared<uint32_t> Lines;
  Shared<Kind> Listing;
};

/// The first cell.
struct Header : Cell {
  uint64_t LayoutVersion;
  Shared<uint32_t> UsedLines;
  /// No Path has a higher number.
  Shared<uint32_t> PathCount;
  uint32_t SiteCount;
  /// Bit N is set before a cell of the kind N is listed.
  Shared<uint64_t> ListedKinds;
  Shared<uint64_t> Caveats;
  Shared<double> NsPerCycle;
  Shared<bool> IsRecording, UsesRoots;
  /// The later cells are in private memory, so no other process can read all.
  Shared<bool> IsCutShort;
  /// The process's file has everything, since the process was about to end.
  Shared<bool> IsSaved;

  /// The Process record as of the last save or reset. Its strings are kept in
  /// Host and Program below.
  format::Process Process;
  Ref<char> Host, Program;
  /// The monotonic clock's time at the start of the process.
  uint64_t StartNs;

  /// The programs that this process starts read these, to join its run.
  Ref<char> RunFolder;
  uint64_t FileNameHash;

  /// The inode of the last save, or 0. It finds a file that has been moved.
  uint64_t FileInode;
  /// The process's number in its held file, or 0.
  uint64_t HeldWriter;
  /// Whether the held file is an ancestor's.
  bool IsGuest;
};

struct Site : Cell {
  static constexpr Kind CellKind = Kind::Site;
  /// Sites are numbered from 1 in the order of their cells.
  uint64_t Number;
  /// Its strings follow it.
  layout::Site Named;
};

struct Thread : Cell {
  static constexpr Kind CellKind = Kind::Thread;
  /// This guards the plain fields, and those cells of the thread that change in
  /// place. A sample that finds the lock taken is not added to those cells.
  Mutex Lock;
  uint64_t Number, Tid, Count;
  char Name[32];
  /// The recorded times, and the thread's clocks when they were worked out.
  uint64_t WallNs, CpuNs, ReadyNs, ReadAtWallNs, ReadAtCpuNs;
  /// The clocks at the last sample, which extend those times if the process
  /// dies.
  Shared<uint64_t> SampledAtWallNs, SampledAtCpuNs;
  Shared<uint64_t> EventNs, WithoutCoreNs, TeamPlace;
};

/// A further edge that counts the calls of one path.
struct EdgeLink {
  Ref<layout::Edge> Edge;
  Ref<EdgeLink> Older;
};

struct Path : Cell {
  static constexpr Kind CellKind = Kind::Path;
  /// The top of a thread's tree has the number 0, and no parent or site. An
  /// annex has no number or site.
  uint32_t Number;
  Ref<Path> Parent;
  Ref<Site> Innermost;
  Ref<Thread> Owner;
  Shared<Ref<layout::Edge>> FirstEdge;
  Shared<Ref<EdgeLink>> MoreEdges;
  /// The recorded calls that the runtime counted, and no edge of a row.
  Counter SlowCalls;
  /// Edges never stop counting. This is their count when recording last
  /// started, stopped or was reset.
  uint64_t BaselineCalls;
  /// The calls that were recorded before BaselineCalls was last set, or in
  /// threads that have ended. A reset takes the SlowCalls off this, so it may
  /// wrap around.
  uint64_t FrozenCalls;
  /// The path's Node, which only the process itself can follow.
  void *Node;
};
static_assert(sizeof(Path) == LineBytes);

/// The counters of one record for the path that is its Parent. The first
/// counter is the annex's own count of calls, so that probes can count it. The
/// others follow the cell.
struct Annex : Path {
  static constexpr size_t moreBytes(Kind Record) {
    return lessOrZero(format::shapeOf(Record).FieldCount, 2) * sizeof(Counter);
  }
  Counter &counter(unsigned Index) {
    return Index ? reinterpret_cast<Counter *>(this + 1)[Index - 1] : SlowCalls;
  }
};

struct Samples : Cell {
  static constexpr Kind CellKind = Kind::Samples;
  Ref<Path> Place;
  format::SampleRole Role;
  SampleCounts Counts;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_CELLS_H
