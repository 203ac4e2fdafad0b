//===- Layout.h - The data that probes and the runtime share --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes take their offsets from these structures, so they have one
// definition. Any change to them needs a new CYGNET_LAYOUT_VERSION, which is
// part of each symbol in EntryPoints.h, and a new soname.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LAYOUT_H
#define CYGNET_LAYOUT_H

#include "cygnet/Format.h"

#define CYGNET_LAYOUT_VERSION 2

namespace cygnet::layout {

/// A site is what a node stands for (SiteKinds.h); it is not a call site. It
/// holds no pointer, so it needs no relocation and can be copied from a device.
/// Four C strings follow it: the Symbol, Name, File and Detail of format::Site.
struct __attribute__((packed)) Site {
  static constexpr int StringCount = 4;

  /// A hash of the other fields and the strings, never 0. Unlike an address, it
  /// is the same in every file and library, and outlives dlclose.
  uint64_t Id;
  uint32_t Line;
  format::SiteKind Kind;
  uint8_t Flags;
};

/// A site with this flag has one more string, the Words of a format::Build.
/// Neither is part of its Id.
inline constexpr uint8_t SiteHasBuild = 64;

/// In the strings of a site with this flag, SharedTextMark and then an int32_t
/// stand for another C string, at that offset from the site. The linker keeps
/// one copy of each such string.
inline constexpr uint8_t SiteSharesText = 128;
inline constexpr char SharedTextMark = 1;

/// The Id of a probed function's site, just before its first instruction. A
/// function may lack the mark, so the runtime trusts these bytes only if they
/// match a known site's id or an edge's key.
using FunctionMark = uint64_t;

/// A call from one node of the tree to another, where a probe finds it at once.
///
/// A node is known to probes by its *row*: RowLength consecutive edges, in
/// which each function has a fixed place. Rows overlap, and most of a row's
/// edges are empty or another row's. A key that matches can only be this row's,
/// since the same function has another place in every other.
///
///   Parent = Thread.Current
///   Edge = Parent + placeOf(Id)
///   if (Edge->Key == keyOf(Id)) ++Edge->Calls, Thread.Current = Edge->Child
///   else Parent = enter(Site)
///   ...
///   Thread.Current = Parent
struct Edge {
  /// The callee's key, or 0 if the edge is empty or closed. An edge never gets
  /// another function's key.
  uint32_t Key;
  /// The length of the path to the node whose row starts here.
  uint32_t RowDepth;
  uint64_t Calls;
  /// The callee's row.
  Edge *Child;
  /// The node whose row starts here. Only the runtime uses it.
  void *RowOwner;
};

inline constexpr uint64_t RowLength = 1024;
constexpr uint64_t placeOf(uint64_t Id) { return Id % RowLength; }
constexpr uint32_t keyOf(uint64_t Id) { return Id >> 32 ? Id >> 32 : 1; }

/// A probe may prefetch the edges in this range past the start of its caller's
/// row. Their pages must be resident: a prefetch from any other page walks the
/// page tables each time, which takes as long as many probes.
inline constexpr uint64_t FirstPrefetchedEdge = RowLength + 32,
                          EndOfPrefetchedEdges = RowLength + 52;

/// This bit is set in the address of the rows beneath which a program with
/// context roots collects nothing, and in no other row's.
inline constexpr uintptr_t UncollectedBit = 8;

/// Returns the id of a node's annex (host/tree/Annexes.h). If \p Kind is the
/// tag of a record, the edge with that id adds to the record's first counter.
constexpr uint64_t annexId(uint8_t Kind) {
  return 0xb17e5c00'00000000 | uint64_t{Kind} << 32 | Kind;
}

inline constexpr int RedZoneBytes = 128;

/// A function switches to another stack if its symbol has one of these in it.
/// Boost.Context and its copies have the last two, in several namespaces.
inline constexpr const char *FiberSwitches[] = {"swapcontext", "jump_fcontext",
                                                "ontop_fcontext"};

/// Initial-exec TLS. It is tiny so that the runtime can be loaded by dlopen.
struct ThreadSlots {
  Edge *Current;
  /// Names the OpenMP construct whose runtime call is in progress.
  const Site *Construct;
};

/// One entry of a function that is a context root or a region, in its frame.
/// Only the runtime uses it.
struct RootEntry {
  void *Timed;
  uint64_t StartTsc;
  bool IsCollected;
};

/// The regions that are open in a suspended coroutine or request, innermost
/// first.
struct ParkedRegions {
  static constexpr uint64_t Most = 8;
  uint64_t Count;
  struct {
    const Site *Named;
    uint64_t StartTsc;
  } Regions[Most];
};

/// What a coroutine keeps in its frame: the request that it runs for, or 0, and
/// the place at which it was created.
struct CoroutineOrigin {
  uint64_t Request;
  void *Creator;
};

/// A longer name of a region or request is cut.
inline constexpr uint64_t MostNameBytes = 1000;

/// The ways in which other tools' annotations give a name.
enum class NameForm : uint8_t {
  Text,
  WideText,
  NvtxAttributes,
  /// A `std::string` of libstdc++ starts with a pointer to its text.
  LibstdcxxString,
  LibcxxString,
};

/// These flags are set in the low bits of the address of a lock that is not a
/// glibc mutex, so that the runtime knows the lock's layout.
enum LockMark : uint8_t {
  /// libc++ builds the lock from a mutex and conditions.
  LibcxxLockMark = 1,
  ReadWriteLockMark = 2,
};

struct HeldLock {
  /// If either field is null, the lock counts as released.
  const void *Lock;
  /// The row of the path that took the lock.
  Edge *Row;
};

/// The locks of one thread. A call that takes a lock has a probe, whose node is
/// the lock's, and does this inside the probe:
///
///   Locks.Awaited = Lock
///   take(Lock)
///   if (it was taken, not just tried, and Locks.Depth < MostHeld)
///     Locks.Held[++Locks.Depth] = {Lock, Thread.Current}
///   else after_lock(Lock, Outcome)
///   Locks.Awaited = null
///
/// Before a release:
///
///   if (Locks.Held[Locks.Depth].Lock == Lock) --Locks.Depth
///   else before_unlock(Lock)
struct LockStack {
  static constexpr uint64_t MostHeld = 32;
  const void *Awaited;
  uint64_t Depth;
  /// Element 0 is never used.
  HeldLock Held[1 + MostHeld];
};

/// What a call that takes a lock has achieved.
enum LockOutcome : uint32_t { LockWasTaken = 1, LockWasOnlyTried = 2 };

/// Initial-exec TLS, like ThreadSlots.
struct LockSlots {
  /// Until the thread has a LockStack of its own, this points to one that is
  /// always full, so that probes call the runtime.
  LockStack *Stack;
  /// Names the lock for a helper such as `std::mutex::lock`, during its call.
  const Site *NamedByCaller;
};

/// The start of a source file's device counters. Count 64-bit counters follow,
/// then the Site of each.
struct DeviceTable {
  uint32_t Version;
  uint32_t Count;
  uint64_t Bytes;
};

enum class DeviceApi : uint64_t { OpenMP, Cuda, Hip };

/// The functions that read an OpenMP device's memory. The program passes them
/// in, since the runtime links to nothing but libc.
inline constexpr const char *OpenMPFunctionNames[] = {
    "omp_get_num_devices", "omp_get_initial_device", "omp_get_mapped_ptr",
    "omp_target_memcpy", "omp_get_default_device"};
inline constexpr unsigned DeviceFunctionCount = 5;

/// An OpenMP source file with device counters, as its host side announces it.
struct DeviceUnit {
  /// The host's copy of a device variable that points to the DeviceTable.
  void *Anchor;
  void *DsoHandle;
  void *Functions[DeviceFunctionCount];
};

inline constexpr char DeviceAnchorPrefix[] = "__cygnet_counts_";

} // namespace cygnet::layout

#endif // CYGNET_LAYOUT_H
