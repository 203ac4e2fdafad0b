//===- Addresses.cpp - CPU samples by instruction -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/Addresses.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"

namespace cygnet::runtime {

/// All threads' entries are chained in one hash table, so that a thread with
/// few samples costs nothing.
static constexpr size_t AddressBucketCount = 1 << 14;
static Shared<AddressSamples *> AddressBuckets[AddressBucketCount];

AddressSamples *AddressTable::findOrAdd(AddressKey Key) {
  Key.Table = this;
  uint64_t Hash = mixBits(Key.Offset ^ Key.Site->Site.Id ^
                          mixBits(reinterpret_cast<uintptr_t>(this)));
  Shared<AddressSamples *> &Bucket = AddressBuckets[Hash % AddressBucketCount];
  for (AddressSamples *Entry = Bucket.load(); Entry;
       Entry = Entry->NextInBucket)
    if (Entry->Key.Offset == Key.Offset && Entry->Key.Site == Key.Site &&
        Entry->Key.Module == Key.Module && Entry->Key.Table == this)
      return Entry;

  auto *Added = create<AddressSamples>(Priority::Low);
  if (!Added) {
    addCaveat(CaveatCode::AddressesLost);
    return nullptr;
  }
  Added->Key = Key;
  Added->NextInTable = First.load();
  First.store(Added);
  do
    Added->NextInBucket = Bucket.load();
  while (!Bucket.exchangeIf(Added->NextInBucket, Added));
  return Added;
}

void AddressTable::record(const KnownSite &Site, uintptr_t Address,
                          Sample Taken) {
  const KnownModule *Module = findModule(Address);
  AddressSamples *Entry =
      findOrAdd({this, &Site, Module, Module ? Address - Module->LoadBias : 0});
  if (Entry && Taken.Kind == SampleKind::Event) {
    Entry->EventSamples.add(Taken.Count);
    Entry->EventWeight.add(Taken.Weight);
  } else if (Entry) {
    Entry->TickSamples.add(Taken.Count);
  }
}

void AddressTable::add(const AddressTable &Other) {
  Other.forEach([&](const AddressSamples &Entry) {
    if (AddressSamples *Sum = findOrAdd(Entry.Key)) {
      Sum->EventSamples.add(Entry.EventSamples.load());
      Sum->EventWeight.add(Entry.EventWeight.load());
      Sum->TickSamples.add(Entry.TickSamples.load());
    }
  });
}

void AddressTable::clear() {
  forEach([](AddressSamples &Entry) {
    Entry.EventSamples.store(0);
    Entry.EventWeight.store(0);
    Entry.TickSamples.store(0);
  });
}

} // namespace cygnet::runtime
