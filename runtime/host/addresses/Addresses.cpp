//===- Addresses.cpp - CPU samples by instruction -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/addresses/Addresses.h"
#include "host/addresses/Modules.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"
#include "host/threads/Part.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

namespace {
/// A cell, with the links by which its own process finds it.
struct AddressSamples : live::Address {
  AddressSamples *NextInBucket;
  AddressSamples *NextInTable;
};

/// What tells one of a thread's entries from another.
struct AddressKey {
  live::Ref<live::Path> Place, TruePlace;
  live::Ref<live::Site> Innermost;
  format::CodeOwner Code;
  live::Ref<live::Module> File;
  uint64_t Offset;
};

/// One thread's entries. Only one thread at a time may add to a table.
class AddressTable {
public:
  AddressSamples *findOrAdd(const Thread &Owner, const AddressKey &Key);
  void add(Thread &Owner, const AddressTable &Other);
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

static constexpr uint64_t MostEntriesByPath = 1 << 15;
static Shared<uint64_t> EntryCount;

AddressSamples *AddressTable::findOrAdd(const Thread &Owner,
                                        const AddressKey &Key) {
  live::Ref<live::Thread> OwnerRef = live::refTo(Owner.Figures);
  uint64_t Hash = mixBits(
      Key.Offset ^ mixBits(uint64_t{OwnerRef.Units + Key.Place.Units} << 32 |
                           Key.Innermost.Units));
  Shared<AddressSamples *> &Bucket = AddressBuckets[Hash % AddressBucketCount];
  for (AddressSamples *Entry = Bucket.load(); Entry;
       Entry = Entry->NextInBucket)
    if (Entry->Offset == Key.Offset && Entry->Place == Key.Place &&
        Entry->TruePlace == Key.TruePlace && Entry->Code == Key.Code &&
        Entry->Innermost == Key.Innermost && Entry->File == Key.File &&
        Entry->Owner == OwnerRef)
      return Entry;
  // The top of a tree has no site.
  if (Key.Place && Key.Innermost && EntryCount.load() >= MostEntriesByPath)
    return findOrAdd(Owner, {{}, {}, Key.Innermost, {}, Key.File, Key.Offset});

  auto *Added = live::append<AddressSamples>(Priority::Low);
  if (!Added) {
    addCaveat(CaveatCode::AddressesLost);
    return nullptr;
  }
  Added->Owner = OwnerRef;
  Added->Place = Key.Place;
  Added->TruePlace = Key.TruePlace;
  Added->Innermost = Key.Innermost;
  Added->Code = Key.Code;
  Added->File = Key.File;
  Added->Offset = Key.Offset;
  EntryCount.add(1);
  live::list(Added);
  Added->NextInTable = First.load();
  First.store(Added);
  do
    Added->NextInBucket = Bucket.load();
  while (!Bucket.exchangeIf(Added->NextInBucket, Added));
  return Added;
}

void recordAddress(Thread &Sampled, const SampledCode &Code, Sample Taken) {
  AddressTable *Table = ThreadsAddresses::findOrCreate(Sampled);
  if (!Table)
    return;
  const KnownModule *Module = Code.Image ? findModule(*Code.Image) : nullptr;
  AddressSamples *Entry =
      Table->findOrAdd(Sampled, {refTo(Code.Path), refTo(Code.TruePath),
                                 Code.Path.Figures->Innermost, Code.Owner,
                                 live::refTo<live::Module>(Module),
                                 Module ? Code.Address - Module->LoadBias : 0});
  if (Entry && Taken.Kind == SampleKind::Event) {
    Entry->EventSamples.add(Taken.Count);
    Entry->EventWeight.add(Taken.Weight);
  } else if (Entry) {
    Entry->TickSamples.add(Taken.Count);
  }
}

void AddressTable::add(Thread &Owner, const AddressTable &Other) {
  auto Copy = [&](live::Ref<live::Path> Place) {
    return Place ? refTo(copyPath(Owner.Paths, *nodeAt(Place))) : Place;
  };
  Other.forEach([&](const AddressSamples &Entry) {
    if (AddressSamples *Sum = findOrAdd(
            Owner, {Copy(Entry.Place), Copy(Entry.TruePlace), Entry.Innermost,
                    Entry.Code, Entry.File, Entry.Offset})) {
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
      Sum->add(Group, *Table);
  }
  void restartInChild() override { EntryCount.store(0); }

  void clearFigures(Thread &Cleared) override {
    if (AddressTable *Table = ThreadsAddresses::of(Cleared))
      Table->clear();
  }
} AllAddresses;
} // namespace

Part &AddressesPart = AllAddresses;

} // namespace cygnet::runtime
