//===- Memory.h - This process's live profile -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The profile is one range of addresses, which is reserved at the start and
// gets its pages as it fills. Appending takes no lock unless it needs a page.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_MEMORY_H
#define CYGNET_HOST_LIVE_MEMORY_H

#include "host/base/Arena.h"
#include "host/live/Files.h"
#include "host/live/GuestSlots.h"

namespace cygnet::runtime::live {

/// The start of the profile, or null while there is none.
inline Shared<char *> OwnStart;
inline Shared<uint64_t> OwnBytes;

/// Without a profile, the view has a header that nobody reads, and no cells.
inline View own() {
  static Header Unread{};
  char *Start = OwnStart.load();
  return {Start ? Start : reinterpret_cast<char *>(&Unread), OwnBytes.load()};
}

/// Makes the profile unless it exists, and returns false if it cannot. It lies
/// in a slot of \p Slots, if those are given; otherwise in a file of its own,
/// if it \p Outlives the process. Where neither can be had, it is private
/// memory.
bool start(bool Outlives = true, GuestSlots *Slots = nullptr);

/// Puts zeros in place of the parent's profile in a forked child. If that
/// fails, the child gets no profile.
void leaveParentsProfile();

/// Unmaps the profile, once no code of the runtime can run any more.
inline void release() { unmapMemory(OwnStart.load(), OwnBytes.load()); }

/// The profile's own file. It is empty if there is none.
const FilePath &ownFile();

/// Whether the profile is in a file or a slot, and not in private memory.
bool outlivesProcess();

/// Returns the size of the address range to reserve for a profile.
uint64_t chooseProfileBytes();

/// Unmaps unused addresses, so that the profile fits under an RLIMIT_AS of
/// \p AddressLimit.
void shrinkFor(uint64_t AddressLimit);

/// The part of the reserved addresses that the profile has not reached.
AddressRange unusedRange();

/// Returns an unlisted cell of zeros, or null at the memory limit.
Cell *appendCell(size_t Bytes, Priority Level);

template <typename Type> Type *append(Priority Level, size_t MoreBytes = 0) {
  return static_cast<Type *>(appendCell(sizeof(Type) + MoreBytes, Level));
}

/// Publishes the cell \p Filled to readers.
template <typename Type> Type *list(Type *Filled, Kind As = Type::CellKind) {
  Shared<uint64_t> &Listed = own().header().ListedKinds;
  if (!(Listed.load() & bitOf(As)))
    Listed.setBits(bitOf(As));
  Filled->Listing.store(As);
  return Filled;
}

/// Returns a zeroed array that a Ref can point to, or null at the memory limit.
template <typename Type> Type *appendArray(Priority Level, size_t Count) {
  constexpr size_t Skipped = Ref<Type>::UnitBytes;
  auto *Added = reinterpret_cast<char *>(
      appendCell(Skipped + Count * sizeof(Type), Level));
  return Added ? reinterpret_cast<Type *>(Added + Skipped) : nullptr;
}

template <typename Type> Ref<Type> refTo(const Type *Inside) {
  return {Inside
              ? static_cast<uint32_t>(
                    (reinterpret_cast<const char *>(Inside) - OwnStart.load()) /
                    Ref<Type>::UnitBytes)
              : 0};
}

/// The opposite of refTo.
template <typename Type> Type *at(Ref<Type> Place) {
  return Place ? reinterpret_cast<Type *>(OwnStart.load() + Place.offset())
               : nullptr;
}

/// Returns a copy of \p Bytes with a null byte after it, or none at the limit.
Ref<char> appendText(format::Text Bytes, Priority Level);

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_MEMORY_H
