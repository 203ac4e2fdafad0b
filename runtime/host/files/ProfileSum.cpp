//===- ProfileSum.cpp - Adding up the profiles of ended children ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/ProfileSum.h"

#include "host/base/Random.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

using format::Tag;

/// Returns a letter for each field of a record, or null if the sum drops it:
///
///   k, t     a number or a text that is part of the record's key
///   S M T P  the same for the number of a site, module, thread or path
///   N        the record's own number
///   +        a number that is added up
///   =        a number that is the first record's
///   0, n     a number that becomes 0, and a text that becomes the group's name
static const char *fieldsOf(Tag Kind) {
  switch (Kind) {
  case Tag::Site:
    return "kkktttt";
  case Tag::Module:
    return "ttkk";
  case Tag::Thread:
    return "N0+++++n";
  case Tag::Path:
    return "NPST+";
  case Tag::Samples:
    return "TPk++k";
  case Tag::Address:
    return "TSMk+++";
  case Tag::Root:
  case Tag::Bytes:
    return "P+";
  case Tag::Lock:
    return "P+++";
  case Tag::Transfer:
    return "P++++++";
  case Tag::Durations:
    return "Pk=+";
  case Tag::DeviceCount:
    return "S+t";
  case Tag::Caveat:
    return "k";
  default:
    return nullptr;
  }
}

/// Returns End for a field that refers to no record.
static Tag referredBy(char Field) {
  return Field == 'S'   ? Tag::Site
         : Field == 'M' ? Tag::Module
         : Field == 'T' ? Tag::Thread
         : Field == 'P' ? Tag::Path
                        : Tag::End;
}

static bool isText(char Field) { return Field == 't' || Field == 'n'; }
static bool isKey(char Field) {
  return Field == 'k' || Field == 't' || referredBy(Field) != Tag::End;
}

struct ProfileSum::Record {
  Tag Kind;
  uint64_t Number;
  /// A number is the Size of a field with no Data.
  format::Text Fields[8];

  uint64_t hash() const {
    auto Hash = static_cast<uint64_t>(Kind);
    const char *Letters = fieldsOf(Kind);
    for (size_t I = 0; Letters[I]; ++I) {
      Hash = mixBits(Hash + (isKey(Letters[I]) ? Fields[I].Size : 0));
      for (uint64_t At = 0; Letters[I] == 't' && At < Fields[I].Size; ++At)
        Hash = mixBits(Hash + static_cast<uint8_t>(Fields[I].Data[At]));
    }
    return Hash;
  }

  bool hasKeyOf(const Record &Other) const {
    bool IsSame = Kind == Other.Kind;
    const char *Letters = fieldsOf(Kind);
    for (size_t I = 0; IsSame && Letters[I]; ++I)
      IsSame =
          !isKey(Letters[I]) ||
          (Fields[I].Size == Other.Fields[I].Size &&
           (Letters[I] != 't' ||
            areEqual(Fields[I].Data, Other.Fields[I].Data, Fields[I].Size)));
    return IsSame;
  }
};

struct ProfileSum::Slot {
  /// This is 0 in an empty slot.
  uint64_t Key;
  Record *Found;
};

/// Only the pages that are used take up memory.
ProfileSum::ProfileSum(uint64_t InputBytes)
    : Capacity(InputBytes / 3 + 1),
      Records(static_cast<Record *>(mapMemory(Capacity * sizeof(Record)))) {}

ProfileSum::~ProfileSum() {
  unmapMemory(Records, Capacity * sizeof(Record));
  unmapMemory(Slots, SlotCapacity * sizeof(Slot));
}

ProfileSum::Slot &ProfileSum::slotFor(uint64_t Key, const Record *Like) const {
  for (uint64_t Index = mixBits(Key);; ++Index)
    if (Slot &Next = Slots[Index % SlotCapacity];
        !Next.Key ||
        (Next.Key == Key && (!Like || Like->hasKeyOf(*Next.Found))))
      return Next;
}

/// Makes sure that two more keys leave the table half empty.
bool ProfileSum::reserveSlots() {
  if (2 * (SlotCount + 2) <= SlotCapacity)
    return true;
  Slot *Old = Slots;
  uint64_t OldCapacity = SlotCapacity,
           Wanted = larger<uint64_t>(4 * OldCapacity, 1024);
  auto *Grown = static_cast<Slot *>(mapMemory(Wanted * sizeof(Slot)));
  if (!Grown)
    return false;
  Slots = Grown;
  SlotCapacity = Wanted;
  for (Slot *Moved = Old; Moved != Old + OldCapacity; ++Moved)
    if (Moved->Key)
      slotFor(Moved->Key, Moved->Found) = *Moved;
  unmapMemory(Old, OldCapacity * sizeof(Slot));
  return true;
}

void ProfileSum::fill(Slot &Place, uint64_t Key, Record &Found) {
  SlotCount += !Place.Key;
  Place = {Key, &Found};
}

/// The keys of numbers are even, and those of whole records odd.
static uint64_t keyOfNumber(Tag Kind, uint64_t Number) {
  return Number << 8 | static_cast<uint64_t>(Kind) << 1;
}

bool ProfileSum::addRecord(Tag Kind, Decoder In) {
  if (!reserveSlots() || RecordCount == Capacity)
    return false;
  const char *Letters = fieldsOf(Kind);
  Record &Added = Records[RecordCount] = {Kind};
  uint64_t OwnNumber = ++InputCounts[static_cast<unsigned>(Kind)];
  for (size_t I = 0; Letters[I]; ++I) {
    format::Text &Field = Added.Fields[I];
    isText(Letters[I]) ? In.take(Field) : In.take(Field.Size);
    if (Letters[I] == 'N')
      OwnNumber = Field.Size;
    if (Tag Named = referredBy(Letters[I]); Named != Tag::End && Field.Size) {
      const Slot &Known = slotFor(keyOfNumber(Named, Field.Size));
      if (!Known.Key)
        return false;
      Field.Size = Known.Found->Number;
    }
  }

  uint64_t Key = Added.hash() | 1;
  Slot &Same = slotFor(Key, &Added);
  for (size_t I = 0; Same.Key && Letters[I]; ++I)
    if (Letters[I] == '+')
      Same.Found->Fields[I].Size += Added.Fields[I].Size;
  if (!Same.Key) {
    Added.Number = ++Counts[static_cast<unsigned>(Kind)];
    fill(Same, Key, Records[RecordCount++]);
  }
  // This replaces what the number meant in an earlier profile.
  Record &Sum = *Same.Found;
  Key = keyOfNumber(Kind, OwnNumber);
  fill(slotFor(Key), Key, Sum);
  return true;
}

void ProfileSum::addProcess(const format::Process &Added) {
  if (!Profiles++) {
    Process = Added;
    return;
  }
  Process.Complete &= Added.Complete;
  Process.WallNs =
      larger(Process.WallNs + 1,
             advance(Process.StartUnixNs, Added.StartUnixNs + Added.WallNs));
  Process.Threads += Added.Threads;
  Process.CpuNs += Added.CpuNs;
  Process.MemoryUsed = larger(Process.MemoryUsed, Added.MemoryUsed);
}

bool ProfileSum::add(format::Text Profile) {
  for (uint64_t &Count : InputCounts)
    Count = 0;
  Decoder In = Decoder::ofProfile(Profile);
  while (uint64_t Number = Records ? In.next<uint64_t>() : 0) {
    auto Kind = static_cast<Tag>(smaller<uint64_t>(Number, UINT8_MAX));
    Decoder Fields(In.next<format::Text>());
    if (Kind == Tag::Process)
      addProcess(Fields.record<format::Process>());
    else if (fieldsOf(Kind) && !addRecord(Kind, Fields))
      return false;
  }
  return Records;
}

void ProfileSum::put(Encoder &Out) const {
  Out.put(Process);
  for (const Record *Sum = Records; Sum != Records + RecordCount; ++Sum)
    Out.putFields(Sum->Kind, [&](auto Take) {
      const char *Letters = fieldsOf(Sum->Kind);
      for (size_t I = 0; Letters[I]; ++I)
        if (Letters[I] == 'N' || Letters[I] == '0')
          Take(Letters[I] == 'N' ? Sum->Number : 0);
        else if (isText(Letters[I]))
          Take(Letters[I] == 'n' ? textOf("[ended children]") : Sum->Fields[I]);
        else
          Take(Sum->Fields[I].Size);
    });
  constexpr auto Summed =
      static_cast<uint64_t>(format::CaveatCode::SummedChildren);
  Record Noted{Tag::Caveat, 0, {{nullptr, Summed}}};
  if (!Slots || !slotFor(Noted.hash() | 1, &Noted).Key)
    Out.put(format::Caveat{Summed});
}

} // namespace cygnet::runtime
