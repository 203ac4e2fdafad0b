//===- Subtraction.cpp - What a process did between two saves -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "narrow/Subtraction.h"
#include "narrow/HiddenSites.h"
#include "narrow/Span.h"
#include "llvm/ADT/Hashing.h"
#include <map>

using namespace llvm;

namespace cygnet {

namespace {
using format::FieldRole;
using Key = std::array<uint64_t, format::MostFields>;

/// The ids of one save's threads and paths, which are equal in both saves for
/// the same thread or path. The vectors are indexed by position, from 1.
struct CommonNames {
  std::vector<uint64_t> Threads = {0}, Paths = {0};
  /// These ids are equal for the same functions, whichever thread called them.
  std::vector<uint64_t> Stacks = {0};
};

class Subtractor {
public:
  Subtractor(Records &Later, const Records &Earlier);

  /// Subtracts the sums and balances of the records in \p Table that have the
  /// same key.
  template <typename Record>
  void subtract(std::vector<Record> Records::*Table) {
    if (none_of(Record::Roles, isSubtracted))
      return;
    std::map<Key, Key> Owed;
    auto ForEachSum = [&](Record &Fields, const CommonNames &Names,
                          size_t Index, auto Visit) {
      uint64_t *Debt = Owed[keyOf(Fields, Names, Index + 1)].data();
      forEachNumber(Fields, [&](uint64_t &Sum, FieldRole Role) {
        if (isSubtracted(Role))
          Visit(Sum, *Debt++);
      });
    };
    for (auto [Index, Old] : enumerate(Earlier.*Table)) {
      Record Copy = Old;
      ForEachSum(Copy, EarlierNames, Index,
                 [](uint64_t Sum, uint64_t &Debt) { addTo(Debt, Sum); });
    }
    for (auto [Index, New] : enumerate(Later.*Table))
      ForEachSum(New, LaterNames, Index, [](uint64_t &Sum, uint64_t &Debt) {
        uint64_t Taken = std::min(Sum, Debt);
        Sum -= Taken;
        Debt -= Taken;
      });
  }

private:
  static bool isSubtracted(FieldRole Role) {
    return isSum(Role) || Role == FieldRole::Balance;
  }

  template <typename Record>
  static Key keyOf(Record &Fields, const CommonNames &Names, size_t Position) {
    Key Parts = {};
    uint64_t *Part = Parts.data();
    // A cache gains nothing if one thread replaces what another had put in.
    const auto &Paths = is_contained(Record::Roles, FieldRole::Balance)
                            ? Names.Stacks
                            : Names.Paths;
    format::forEachField(Fields, [&](auto Field, FieldRole Role) {
      if constexpr (std::is_same_v<decltype(Field), format::Text>)
        *Part++ = isKey(Role) ? size_t{hash_value(text(Field))} : 0;
      else if (Role == FieldRole::Thread)
        *Part++ = Names.Threads[Field];
      else if (referredBy(Role) == format::Tag::Path)
        *Part++ = Paths[Field];
      else if (isKey(Role))
        *Part++ = Field;
    });
    // A Thread record has no field that refers to a thread, so its own id is
    // its key.
    if (std::is_same_v<Record, format::Thread>)
      *Part = Names.Threads[Position];
    return Parts;
  }

  uint64_t successorOf(const format::Thread &Old) const;
  void namePaths(const Records &File, CommonNames &Names);

  Records &Later;
  const Records &Earlier;
  CommonNames LaterNames, EarlierNames;
  std::map<uint64_t, uint64_t> ThreadsByNumber;
  std::map<std::string, uint64_t> GroupsByPattern;
  std::map<Key, uint64_t> PathNames;
};
} // namespace

/// Returns the position in the later save of the thread \p Old, or else of the
/// group that it has joined.
uint64_t Subtractor::successorOf(const format::Thread &Old) const {
  if (auto Same = ThreadsByNumber.find(Old.Number);
      Same != ThreadsByNumber.end())
    return Same->second;
  auto Group = GroupsByPattern.find(threadNamePattern(text(Old.Name)));
  if (Group == GroupsByPattern.end())
    Group = GroupsByPattern.find(format::OtherThreadsName);
  return Group == GroupsByPattern.end() ? 0 : Group->second;
}

void Subtractor::namePaths(const Records &File, CommonNames &Names) {
  auto Name = [&](const Key &Parts) {
    return PathNames.try_emplace(Parts, PathNames.size() + 1).first->second;
  };
  for (const format::Path &Path : File.Paths) {
    Names.Paths.push_back(Name(
        {Names.Threads[Path.Thread], Names.Paths[Path.Parent], Path.Site}));
    if (Later.Process.Heap)
      Names.Stacks.push_back(
          Name({UINT64_MAX, Names.Stacks[Path.Parent], Path.Site}));
    else
      Names.Stacks.push_back(0);
  }
}

Subtractor::Subtractor(Records &Later, const Records &Earlier)
    : Later(Later), Earlier(Earlier) {
  for (auto [Index, Thread] : enumerate(Later.Threads)) {
    LaterNames.Threads.push_back(ThreadsByNumber[Thread.Number] = Index + 1);
    if (!Thread.Tid)
      GroupsByPattern[threadNamePattern(text(Thread.Name))] = Index + 1;
  }
  for (const format::Thread &Thread : Earlier.Threads)
    EarlierNames.Threads.push_back(successorOf(Thread));
  namePaths(Later, LaterNames);
  namePaths(Earlier, EarlierNames);
}

bool isSameProcess(const ProcessInfo &Left, const ProcessInfo &Right) {
  return Left.Host == Right.Host && Left.Header.Pid == Right.Header.Pid &&
         Left.Header.StartUnixNs == Right.Header.StartUnixNs;
}

Error subtractEarlierSave(Records &Later, const Records &Earlier) {
  format::Process &Header = Later.Process.Header;
  const format::Process &Old = Earlier.Process.Header;
  if (Old.WallNs > Header.WallNs)
    return createStringError(
        "--since names a later save than this one; swap the two");
  if (Old.Epoch != Header.Epoch)
    return createStringError(
        "the process called cygnet_reset after the save that --since names, "
        "so this one has only later figures already");
  Subtractor Saves(Later, Earlier);
  Records::forEachTable([&](auto Table) { Saves.subtract(Table); });
  Header.CpuNs = lessOrZero(Header.CpuNs, Old.CpuNs);
  Later.Process.SinceNs = Old.WallNs;
  Later.Process.EarlierLiveBytes =
      Earlier.Process.Heap.value_or(format::Heap()).LiveBytes;
  clipHistory(Later, {Old.WallNs});
  erase_if(Later.SlowEntries, std::mem_fn(&SlowEntryRecords::IsOutside));
  for (format::Thread &Thread : Later.Threads)
    Thread.Count = Thread.WallNs || !Header.SamplePeriodNs ? Thread.Count : 0;
  erase_if(Later.Samples,
           [](const format::Samples &Record) { return !Record.Weight; });
  erase_if(Later.DeviceCounts,
           [](const format::DeviceCount &Record) { return !Record.Calls; });
  auto HasNoSamples = [](const auto &Record) {
    return !Record.EventWeight && !Record.TickSamples;
  };
  erase_if(Later.Addresses, HasNoSamples);
  erase_if(Later.PathAddresses, HasNoSamples);
  removeEmptyPaths(Later);
  return Error::success();
}

} // namespace cygnet
