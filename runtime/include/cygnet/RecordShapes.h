//===- RecordShapes.h - Treating all kinds of record alike ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Format.h gives each field of each record a role. All code that reads, adds
// up, subtracts or hides records works from those roles, through this header.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_RECORDSHAPES_H
#define CYGNET_RECORDSHAPES_H

#include "cygnet/Format.h"

namespace cygnet::format {

/// Every Tag is below this.
inline constexpr unsigned TagLimit = 32;
inline constexpr unsigned MostFields = 10;

/// Calls \p Visit with each field of \p Fields and its role.
template <typename Record, typename Visitor>
constexpr void forEachField(Record &Fields, Visitor Visit) {
  Fields.fields([&](auto &...Field) {
    static_assert(sizeof...(Field) * sizeof(FieldRole) == sizeof(Record::Roles),
                  "each field needs a role");
    const FieldRole *Role = Record::Roles;
    (Visit(Field, *Role++), ...);
  });
}

/// Returns the kind of record that a field with this \p Role refers to, or End.
constexpr Tag referredBy(FieldRole Role) {
  switch (Role) {
  case FieldRole::Site:
    return Tag::Site;
  case FieldRole::Thread:
    return Tag::Thread;
  case FieldRole::Path:
  case FieldRole::PathOrTop:
    return Tag::Path;
  case FieldRole::ModuleOrNone:
    return Tag::Module;
  default:
    return Tag::End;
  }
}

constexpr bool isKey(FieldRole Role) {
  return Role == FieldRole::Key || referredBy(Role) != Tag::End;
}

constexpr bool isSum(FieldRole Role) {
  return Role == FieldRole::Sum || Role == FieldRole::SumWithCalls;
}

/// Whether the field adds up over processes.
constexpr bool isAmount(FieldRole Role) {
  return isSum(Role) || Role == FieldRole::Level || Role == FieldRole::Balance;
}

/// The fields of one kind of record, for code that learns the kind at run time.
/// An unknown kind has none.
struct RecordShape {
  unsigned FieldCount = 0;
  FieldRole Roles[MostFields] = {};
  bool IsText[MostFields] = {};
  bool IsOccurrence = false;
  /// The record is a path and its *counters*: all its other fields are sums.
  bool HoldsCounters = false;
  /// The record is a path and amounts of any kind.
  bool HoldsFigures = false;

  constexpr void add(const Text &, FieldRole Role) {
    IsText[FieldCount] = true;
    add(0, Role);
  }
  constexpr void add(uint64_t, FieldRole Role) {
    IsOccurrence |= Role == FieldRole::Occurrence;
    HoldsFigures = FieldCount ? HoldsFigures && isAmount(Role)
                              : referredBy(Role) == Tag::Path;
    HoldsCounters = FieldCount ? HoldsCounters && isSum(Role) : HoldsFigures;
    Roles[FieldCount++] = Role;
  }
};

struct ShapeTable {
  RecordShape ByTag[TagLimit + 1];
};

inline constexpr ShapeTable RecordShapes = [] {
  ShapeTable All;
  RecordTypes::forEach([&](auto Record) {
    static_assert(static_cast<unsigned>(Record.RecordTag) < TagLimit);
    forEachField(Record, [&](const auto &Field, FieldRole Role) {
      All.ByTag[static_cast<unsigned>(Record.RecordTag)].add(Field, Role);
    });
  });
  return All;
}();

constexpr const RecordShape &shapeOf(Tag Kind) {
  auto Index = static_cast<unsigned>(Kind);
  return RecordShapes.ByTag[Index < TagLimit ? Index : TagLimit];
}

/// Names a figure by its record, and its index among that record's figures.
struct CounterId {
  Tag Record = Tag::End;
  unsigned Index = 0;

  constexpr CounterId() = default;
  constexpr CounterId(Tag Record, unsigned Index)
      : Record(Record), Index(Index) {}
  template <typename Counters>
  constexpr CounterId(uint64_t Counters::*Member)
      : Record(Counters::RecordTag) {
    static_assert(shapeOf(Counters::RecordTag).HoldsFigures);
    Counters Fields;
    unsigned Position = 0;
    forEachField(Fields, [&](const uint64_t &Field, FieldRole) {
      Index = &Field == &(Fields.*Member) ? Position - 1 : Index;
      ++Position;
    });
  }

  constexpr bool operator==(CounterId Other) const {
    return Record == Other.Record && Index == Other.Index;
  }
};

} // namespace cygnet::format

#endif // CYGNET_RECORDSHAPES_H
