//===- Addresses.cpp - CPU samples by instruction -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/addresses/Addresses.h"
#include "host/addresses/Modules.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

namespace {
/// A cell, with the links by which its own process finds it.
struct AddressSamples : live::Address {
  AddressSamples *NextInBucket;
  AddressSamples *NextInTable;
};

/// One thread's entries. Only one thread at a time may add to a table.
class AddressTable {
public:
  AddressSamples *findOrAdd(const live::Thread &Owner,
                            live::Ref<live::Site> Innermost,
                            live::Ref<live::Module> File, uint64_t Offset);
  void add(const live::Thread &Owner, const AddressTable &Other);
  void clear();

private:
  /// Calls \p Visit with each entry that has samples.
  template <typename Visitor> void forEach(Visitor Visit) const {
    for (AddressSamples *Entry = First.load(); Entry;
         Entry = Entry->NextInTable)
      if (Entry->EventSamples.load() || Entry->TickSamples.load())
        Visit(*Entry);
  }

  Shared<AddressSamples *> First;
};

} // namespace

using ThreadsAddresses = PerThread<PartId::Addresses, AddressTable>;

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

void recordAddress(Thread &Sampled, const Node &Path, const dl_phdr_info *Image,
                   uintptr_t Address, Sample Taken) {
  AddressTable *Table = Path.Figures->Innermost
                            ? ThreadsAddresses::findOrCreate(Sampled)
                            : nullptr;
  if (!Table)
    return;
  const KnownModule *Module = Image ? findModule(*Image) : nullptr;
  AddressSamples *Entry =
      Table->findOrAdd(*Sampled.Figures, Path.Figures->Innermost,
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

namespace {
class Addresses final : public Part {
  void addFigures(Thread &Ended, Thread &Group) override {
    AddressTable *Table = ThreadsAddresses::of(Ended);
    if (auto *Sum = Table ? ThreadsAddresses::findOrCreate(Group) : nullptr)
      Sum->add(*Group.Figures, *Table);
  }

  void clearFigures(Thread &Cleared) override {
    if (AddressTable *Table = ThreadsAddresses::of(Cleared))
      Table->clear();
  }
} AllAddresses;
} // namespace

Part &AddressesPart = AllAddresses;

} // namespace cygnet::runtime
