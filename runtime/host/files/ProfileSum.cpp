//===- ProfileSum.cpp - Adding up the profiles of ended children ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/ProfileSum.h"

#include "host/base/Random.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

using format::FieldRole;
using format::RecordShape;
using format::Tag;

struct ProfileSum::Record {
  Tag Kind;
  uint64_t Number;
  /// A numeric field keeps its value in Size, and has no Data.
  format::Text Fields[format::MostFields];

  uint64_t hash() const {
    auto Hash = static_cast<uint64_t>(Kind);
    const RecordShape &Shape = shapeOf(Kind);
    for (size_t I = 0; I < Shape.FieldCount; ++I) {
      if (!isKey(Shape.Roles[I]))
        continue;
      Hash = mixBits(Hash + Fields[I].Size);
      for (uint64_t At = 0; Shape.IsText[I] && At < Fields[I].Size; ++At)
        Hash = mixBits(Hash + static_cast<uint8_t>(Fields[I].Data[At]));
    }
    return Hash;
  }

  bool hasKeyOf(const Record &Other) const {
    bool IsSame = Kind == Other.Kind;
    const RecordShape &Shape = shapeOf(Kind);
    for (size_t I = 0; IsSame && I < Shape.FieldCount; ++I)
      IsSame =
          !isKey(Shape.Roles[I]) ||
          (Fields[I].Size == Other.Fields[I].Size &&
           (!Shape.IsText[I] ||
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
  const RecordShape &Shape = shapeOf(Kind);
  Record &Added = Records[RecordCount] = {Kind};
  uint64_t OwnNumber = ++InputCounts[static_cast<unsigned>(Kind)];
  for (size_t I = 0; I < Shape.FieldCount; ++I) {
    format::Text &Field = Added.Fields[I];
    Shape.IsText[I] ? In(Field) : In(Field.Size);
    if (Shape.Roles[I] == FieldRole::Number)
      OwnNumber = Field.Size;
    if (Tag Named = referredBy(Shape.Roles[I]);
        Named != Tag::End && Field.Size) {
      const Slot &Known = slotFor(keyOfNumber(Named, Field.Size));
      if (!Known.Key)
        return false;
      Field.Size = Known.Found->Number;
    }
  }

  uint64_t Key = Added.hash() | 1;
  Slot &Same = slotFor(Key, &Added);
  for (size_t I = 0; Same.Key && I < Shape.FieldCount; ++I)
    if (isAmount(Shape.Roles[I]))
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
             lessOrZero(Added.StartUnixNs + Added.WallNs, Process.StartUnixNs));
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
    else if (shapeOf(Kind).FieldCount && !shapeOf(Kind).IsOccurrence &&
             !addRecord(Kind, Fields))
      return false;
  }
  return Records;
}

void ProfileSum::put(Encoder &Out) const {
  Out.put(Process);
  for (const Record *Sum = Records; Sum != Records + RecordCount; ++Sum)
    Out.putFields(Sum->Kind, [&](auto Take) {
      const RecordShape &Shape = shapeOf(Sum->Kind);
      for (size_t I = 0; I < Shape.FieldCount; ++I)
        if (Shape.Roles[I] == FieldRole::Number)
          Take(Sum->Number);
        // All threads have become one, with no id and a name of its own.
        else if (Sum->Kind == Tag::Thread &&
                 Shape.Roles[I] == FieldRole::Description)
          Shape.IsText[I] ? Take(textOf("[ended children]"))
                          : Take(uint64_t{0});
        else if (Shape.IsText[I])
          Take(Sum->Fields[I]);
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
