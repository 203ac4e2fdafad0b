//===- Cells.h - The layout of a live profile -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The *live profile* has all that a process has recorded, in memory that
// outlives the process. It is a row of *cells*, which are only ever appended,
// and which refer to each other by offset:
//
//   Header | Site main | Thread 1 | Path main | edges ... | Samples of main
//
// A cell is listed once it is filled in, and refers only to cells that were
// listed before it. So the profile is whole at every instruction, and one
// Writer turns it into a file, whether the process runs or has died.
//
// Whatever only finds a figure, such as a node's table of callees, is in
// private memory. A forked child inherits that, and has zeros in place of its
// parent's cells.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_CELLS_H
#define CYGNET_HOST_LIVE_CELLS_H

#include "cygnet/Layout.h"
#include "host/base/Lock.h"
#include "host/live/SampleCounts.h"

namespace cygnet::runtime::live {

/// Change this with any structure here. A reader leaves other versions alone.
inline constexpr uint64_t Version = 0x31'65'76'69'4c'67'79'43;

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

enum class Kind : uint8_t {
  /// A reader passes such a cell by. It is still being filled in, or it is only
  /// found through a Ref.
  Unlisted,
  Site,
  Module,
  Thread,
  Path,
  Samples,
  Address,
  Timeline,
  Durations,
  SlowEntry,
  DeviceCount,
};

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
  uint32_t SiteCount, ModuleCount;
  Shared<uint64_t> Caveats;
  Shared<double> NsPerTick;
  Shared<bool> IsRecording, UsesRoots;
  /// The later cells are in private memory, so no other process can read all.
  Shared<bool> IsCutShort;
  /// The process's file has everything, since the process was about to end.
  Shared<bool> IsSaved;

  /// This is as of the last save or reset. Its texts are the two below.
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
  /// Whether that file is an ancestor's.
  bool IsGuest;
};

struct Site : Cell {
  static constexpr Kind CellKind = Kind::Site;
  /// Sites are numbered from 1 in the order of their cells.
  uint64_t Number;
  /// Its strings follow it.
  layout::Site Named;
};

struct Module : Cell {
  static constexpr Kind CellKind = Kind::Module;
  /// Modules are numbered as sites are.
  uint64_t Number;
  Ref<char> File, BuildId;
  uint64_t BuildIdBytes, FileSize, ModifiedUnixSeconds;
};

struct Thread : Cell {
  static constexpr Kind CellKind = Kind::Thread;
  /// This guards the plain fields, and the thread's Timeline and SlowEntry
  /// cells. A sample that finds it taken stays out of those.
  Mutex Lock;
  uint64_t Number, Tid, Count;
  char Name[32];
  /// The recorded times, and the thread's clocks when they were worked out.
  uint64_t WallNs, CpuNs, ReadyNs, ReadAtWallNs, ReadAtCpuNs;
  /// The clocks at the last sample, which extend those times if the process
  /// dies.
  Shared<uint64_t> SampledAtWallNs, SampledAtCpuNs;
  Shared<uint64_t> EventNs, WithoutCoreNs;
};

/// The counts that only some kinds of path have.
enum class Detail : uint8_t {
  RootEntries,
  LockSets,
  LockTests,
  LockTestsOk,
  BytesToDevice,
  BytesFromDevice,
  // A path has the details of only one kind, so these use the room of others.
  DeviceLaunches = RootEntries,
  TimedLaunches = LockSets,
  TimedNs = LockTests,
  WaitedNs = LockTestsOk,
  Last = BytesFromDevice,
};

struct Details {
  Counter Counts[static_cast<unsigned>(Detail::Last) + 1];

  uint64_t operator[](Detail Which) const {
    return Counts[static_cast<unsigned>(Which)].load();
  }
};

/// Whether Details follow the cell of a path that ends in \p Site.
inline bool hasDetails(const layout::Site &Site) {
  constexpr uint8_t Variants = format::SiteFirstEntry | format::SiteUncollected;
  return (Site.Flags & (format::SiteRoot | Variants)) == format::SiteRoot ||
         format::isTarget(Site.Kind) || format::isLock(Site.Kind);
}

/// A further edge that counts the calls of one path.
struct EdgeLink {
  Ref<layout::Edge> Edge;
  Ref<EdgeLink> Older;
};

struct Path : Cell {
  static constexpr Kind CellKind = Kind::Path;
  /// The top of a thread's tree has the number 0, and no parent or site. Any
  /// other path without a site is an annex, whose calls are its parent's bytes.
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
  /// The calls that were recorded before that, or in threads that have ended. A
  /// reset takes the SlowCalls off this, so it may wrap around.
  uint64_t FrozenCalls;
  /// The path's Node, which only the process itself can follow.
  void *Node;
};
static_assert(sizeof(Path) == LineBytes);

struct Samples : Cell {
  static constexpr Kind CellKind = Kind::Samples;
  Ref<Path> Place;
  format::SampleRole Role;
  SampleCounts Counts;
};

/// The CPU samples of one instruction, while one site was the innermost.
struct Address : Cell {
  static constexpr Kind CellKind = Kind::Address;
  Ref<Thread> Owner;
  Ref<Site> Innermost;
  /// This is none for code that is in no file.
  Ref<Module> File;
  uint64_t Offset;
  Shared<uint64_t> EventSamples, EventWeight, TickSamples;
};

struct Moment {
  Ref<Path> Place;
  /// These are by the monotonic clock.
  uint64_t StartNs, EndNs;
  uint64_t Weight;
  uint32_t Count;
  SampleKind Kind;
};

/// Its moments follow it.
struct Timeline : Cell {
  static constexpr Kind CellKind = Kind::Timeline;
  Ref<Thread> Owner;
  uint32_t Size;
};

/// One octave of the histogram of a root's entries, in ticks of the processor's
/// clock. Octave 0 has a bucket for each duration under Steps. Each further one
/// has twice the durations of the one before, in as many buckets.
struct Durations : Cell {
  static constexpr Kind CellKind = Kind::Durations;
  static constexpr unsigned StepBits = 4, Steps = 1 << StepBits,
                            OctaveCount = 65 - StepBits;
  Ref<Path> Root;
  uint32_t Octave;
  Counter Counts[Steps];

  /// Calls \p Visit with the number, the middle and the count of each bucket.
  template <typename Visitor> void forEachBucket(Visitor Visit) const {
    unsigned Shift = Octave % OctaveCount;
    for (uint64_t Step = 0; Step < Steps; ++Step)
      if (uint64_t Count = Counts[Step].load())
        Visit(uint64_t{Shift} * Steps + Step,
              Shift
                  ? ((Steps + Step) << (Shift - 1)) + (uint64_t{1} << Shift) / 4
                  : Step,
              Count);
  }
};

/// Samples of one kind on one path.
struct PlacedSamples {
  Ref<Path> Place;
  uint64_t Ns;
  uint32_t Count;
  SampleKind Kind;
};

/// One entry of a root.
struct TimedEntry {
  /// This is 0 in one that is unused.
  uint64_t Ticks;
  /// The last part of Ticks, of which the samples were still at hand.
  uint64_t SampledTicks;
  uint64_t EndNs;
  long Tid;
  uint8_t IsCollected;
  /// Where most of its samples fell. The first has no path, and all the rest.
  PlacedSamples Places[12];
};

/// It is listed only while it is among the slowest and repeats no other.
struct SlowEntry : Cell {
  static constexpr Kind CellKind = Kind::SlowEntry;
  Ref<Path> Root;
  TimedEntry Entry;
};

/// The calls of one function of one source file, on one device.
struct DeviceCount : Cell {
  static constexpr Kind CellKind = Kind::DeviceCount;
  Ref<Site> Function;
  Ref<char> Device;
  /// A reset of the device sets its counters back to 0.
  uint64_t CallsBeforeReset, LatestCalls;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_CELLS_H
