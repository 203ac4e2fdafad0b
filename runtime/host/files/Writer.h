//===- Writer.h - From a live profile to records --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes go on counting during a save. Cells are only ever appended, so any
// prefix of them is a whole profile. Writing changes nothing.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_WRITER_H
#define CYGNET_HOST_FILES_WRITER_H

#include "host/files/Encoding.h"
#include "host/live/View.h"

namespace cygnet::runtime {

/// Puts all records of \p Profile, whose process is the caller's unless it
/// \p HasDied. Returns false if the cells are damaged.
bool putProfile(Encoder &Out, const live::View &Profile, bool HasDied);

/// A set of paths, by their numbers.
class PathSet {
public:
  explicit PathSet(uint32_t HighestNumber)
      : Bytes(HighestNumber / 8 + 1),
        Bits(Bytes <= sizeof(FewBits)
                 ? FewBits
                 : static_cast<uint8_t *>(mapMemory(Bytes))) {
    for (size_t I = 0; Bits == FewBits && I < Bytes; ++I)
      Bits[I] = 0;
  }
  ~PathSet() {
    if (Bits != FewBits)
      unmapMemory(Bits, Bytes);
  }

  /// Without memory for the bits, the set has all paths.
  bool hasAll() const { return !Bits; }
  bool hasRoomFor(uint32_t Number) const { return Number / 8 < Bytes; }
  bool has(uint32_t Number) const {
    return !Bits ||
           (hasRoomFor(Number) && (Bits[Number / 8] >> Number % 8 & 1));
  }
  void add(uint32_t Number) {
    if (Bits && hasRoomFor(Number))
      Bits[Number / 8] |= 1 << Number % 8;
  }

private:
  static inline uint8_t FewBits[4096];
  size_t Bytes;
  uint8_t *Bits;
};

class Writer {
public:
  Writer(Encoder &Out, const live::View &Profile, bool HasDied)
      : Out(Out), Profile(Profile), HasDied(HasDied) {}

  bool putAll();

  /// Calls \p Visit with each cell that is of one of the \p Types.
  template <typename... Types, typename Visitor> void forEach(Visitor Visit) {
    forEachListed((live::bitOf(Types::CellKind) | ...), [&](uint32_t Units,
                                                            live::Kind Is) {
      auto VisitIf = [&](auto Place, live::Kind Wanted) {
        if (auto *Found = Is == Wanted ? Profile.find(Place) : nullptr)
          Visit(*Found, Place);
      };
      (VisitIf(live::Ref<Types>{Units}, Types::CellKind), ...);
    });
  }

  /// Returns the listed cell at \p Place, with \p MoreBytes after it. If there
  /// is none, the profile is damaged, and this returns zeros.
  template <typename Type>
  Type &get(live::Ref<Type> Place, uint64_t MoreBytes = 0) {
    alignas(Type) static char Zeros[sizeof(Type)];
    Type *Found = Profile.find(Place, sizeof(Type) + MoreBytes);
    return require(Found && Found->Listing.load() == Type::CellKind)
               ? *Found
               : *reinterpret_cast<Type *>(Zeros);
  }

  /// Returns the number of a path, and puts its record first if need be. A path
  /// with nothing in or beneath it, as after a fork, thus gets no record.
  uint64_t numberOf(live::Ref<live::Path> Place);

  /// Whether numberOf may be called with \p Place. Ask this for a cell that
  /// changes in place, since it may name a path that is newer than the save.
  bool canName(live::Ref<live::Path> Place);

  /// Calls \p Read while \p Owner's process, if it runs, changes nothing that
  /// the thread's lock guards. Signals are blocked during a save.
  template <typename Function>
  void whileLocked(live::Thread &Owner, Function Read) PASSES_LOCKS_ON {
    if (!HasDied)
      Owner.Lock.lock();
    Read();
    if (!HasDied)
      Owner.Lock.unlock();
  }

  /// Notes damage unless \p Holds. Returns false once there is any.
  bool require(bool Holds) { return IsWhole &= Holds; }
  bool isWhole() const { return IsWhole; }

  Encoder &Out;
  const live::View &Profile;
  const live::Header &First = Profile.header();

private:
  template <typename Visitor>
  void forEachListed(uint64_t Kinds, Visitor Visit) {
    if (First.ListedKinds.load() & Kinds)
      require(Profile.forEachCell(End, Visit));
  }

  /// Returns how far a clock of a dead process's thread advanced between its
  /// last reading and its last sample.
  uint64_t unreadNs(uint64_t ReadAtNs, const Shared<uint64_t> &SampledAtNs) {
    return First.IsRecording.load() && HasDied
               ? lessOrZero(SampledAtNs.load(), ReadAtNs)
               : 0;
  }

  void putProcess();
  void put(const live::Site &Site, live::Ref<live::Site>);
  void put(live::Thread &Thread, live::Ref<live::Thread>);
  void put(const live::Path &Path, live::Ref<live::Path> Place);
  void put(const live::Samples &Samples, live::Ref<live::Samples>);
  void putPath(const live::Path &Path);
  void putCounters(live::Ref<live::Annex> Place, format::Tag Record);
  void prefetchEdgesAhead(live::Ref<live::Path> Place);

  bool HasDied;
  /// A cell that is added during the save waits for the next one.
  uint64_t End = Profile.usedBytes();
  PathSet Written{First.PathCount.load()};
  uint64_t Sites = 0;
  /// The next cell to prefetch for, which need not be a path's.
  live::Ref<live::Path> Ahead{};
  const char *LastBuild = "";
  bool IsWhole = true;
};

/// Each feature with cells of its own turns them into records. The command
/// links these functions too, so they use nothing but the Writer.
#define CYGNET_RECORDS(Name) void put##Name##Records(Writer &Save);
#include "host/Parts.def"

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_WRITER_H
