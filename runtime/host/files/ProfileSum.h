//===- ProfileSum.h - Adding up the profiles of ended children ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A held file cannot grow, but a server may fork children without end. So the
// profiles of ended children are replaced by their sum, whose size depends only
// on the number of distinct paths. The sum merges all their threads into one,
// and has no timeline or slow entries.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_PROFILESUM_H
#define CYGNET_HOST_FILES_PROFILESUM_H

#include "cygnet/RecordShapes.h"
#include "host/files/Encoding.h"

namespace cygnet::runtime {

class ProfileSum {
public:
  /// Reserves memory for profiles of \p InputBytes in all.
  explicit ProfileSum(uint64_t InputBytes);
  ~ProfileSum();
  ProfileSum(const ProfileSum &) = delete;
  ProfileSum &operator=(const ProfileSum &) = delete;

  /// \p Profile must stay in place as long as this object. Returns false, and
  /// spoils the sum, if there is no memory or a record names a missing one.
  bool add(format::Text Profile);

  void put(Encoder &Out) const;

private:
  struct Record;
  struct Slot;

  void addProcess(const format::Process &Added);
  bool addRecord(format::Tag Kind, Decoder In);
  /// Returns the slot that has \p Key, or else the empty slot where it would
  /// go. If \p Like is given, the slot's record must also have the same key
  /// fields as \p Like.
  Slot &slotFor(uint64_t Key, const Record *Like = nullptr) const;
  bool reserveSlots();
  void fill(Slot &Place, uint64_t Key, Record &Found);

  format::Process Process;
  uint64_t Profiles = 0;
  /// The number of records of each tag in the sum, and in the profile that is
  /// being read.
  uint64_t Counts[format::TagLimit] = {}, InputCounts[format::TagLimit] = {};
  uint64_t Capacity, RecordCount = 0;
  Record *Records;
  /// One hash table finds a record by its key, and by its number in an input.
  Slot *Slots = nullptr;
  uint64_t SlotCapacity = 0, SlotCount = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_PROFILESUM_H
