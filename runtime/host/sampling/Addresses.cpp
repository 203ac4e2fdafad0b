//===- Addresses.cpp - CPU samples by instruction -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/Addresses.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"

namespace cygnet::runtime {

/// All threads' entries are chained in one hash table, so that a thread with
/// few samples costs nothing. In a forked child, the parent's entries are
/// zeros.
static constexpr size_t AddressBucketCount = 1 << 14;
static Shared<AddressSamples *> AddressBuckets[AddressBucketCount];

AddressSamples *AddressTable::findOrAdd(const live::Thread &Owner,
                                        live::Ref<live::Site> Innermost,
                                        live::Ref<live::Module> File,
                                        uint64_t Offset) {
  live::Ref<live::Thread> OwnerRef = live::refTo(&Owner);
  uint64_t Hash = mixBits(
      Offset ^ mixBits(uint64_t{OwnerRef.Units} << 32 | Innermost.Units));
  Shared<AddressSamples *> &Bucket = AddressBuckets[Hash % AddressBucketCount];
  for (AddressSamples *Entry = Bucket.load(); Entry;
       Entry = Entry->NextInBucket)
    if (Entry->Offset == Offset && Entry->Innermost == Innermost &&
        Entry->File == File && Entry->Owner == OwnerRef)
      return Entry;

  auto *Added = live::append<AddressSamples>(Priority::Low);
  if (!Added) {
    addCaveat(CaveatCode::AddressesLost);
    return nullptr;
  }
  Added->Owner = OwnerRef;
  Added->Innermost = Innermost;
  Added->File = File;
  Added->Offset = Offset;
  live::list(Added);
  Added->NextInTable = First.load();
  First.store(Added);
  do
    Added->NextInBucket = Bucket.load();
  while (!Bucket.exchangeIf(Added->NextInBucket, Added));
  return Added;
}

void AddressTable::record(const live::Thread &Owner, const Node &Path,
                          const KnownModule *Module, uintptr_t Address,
                          Sample Taken) {
  AddressSamples *Entry = findOrAdd(Owner, Path.Figures->Innermost,
                                    live::refTo<live::Module>(Module),
                                    Module ? Address - Module->LoadBias : 0);
  if (Entry && Taken.Kind == SampleKind::Event) {
    Entry->EventSamples.add(Taken.Count);
    Entry->EventWeight.add(Taken.Weight);
  } else if (Entry) {
    Entry->TickSamples.add(Taken.Count);
  }
}

void AddressTable::add(const live::Thread &Owner, const AddressTable &Other) {
  Other.forEach([&](const AddressSamples &Entry) {
    if (AddressSamples *Sum =
            findOrAdd(Owner, Entry.Innermost, Entry.File, Entry.Offset)) {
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
