//===- Subtraction.cpp - What a process did between two saves -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Subtraction.h"
#include "profile/HiddenSites.h"
#include "profile/Narrowing.h"

using namespace llvm;

namespace cygnet {

namespace {
using Key = std::array<uint64_t, 5>;

/// The names that both saves use for one save's threads and paths. These go by
/// position, from 1.
struct CommonNames {
  std::vector<uint64_t> Threads = {0}, Paths = {0};
};

class Subtractor {
public:
  Subtractor(Records &Later, const Records &Earlier);

  /// Subtracts \p Fields of the records in \p Table that have the same key.
  template <typename Record, typename KeyFunction>
  void subtract(std::vector<Record> Records::*Table,
                std::initializer_list<uint64_t Record::*> Fields,
                KeyFunction KeyOf) {
    for (auto Field : Fields) {
      std::map<Key, uint64_t> Owed;
      for (auto [Index, Old] : enumerate(Earlier.*Table))
        addTo(Owed[KeyOf(Old, EarlierNames, Index + 1)], Old.*Field);
      for (auto [Index, New] : enumerate(Later.*Table)) {
        auto Found = Owed.find(KeyOf(New, LaterNames, Index + 1));
        if (Found == Owed.end())
          continue;
        uint64_t Taken = std::min(Found->second, New.*Field);
        Found->second -= Taken;
        New.*Field -= Taken;
      }
    }
  }

private:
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

/// The position in the later save of the same thread, or else of its group.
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
  for (const format::Path &Path : File.Paths)
    Names.Paths.push_back(
        PathNames
            .try_emplace({Names.Threads[Path.Thread], Names.Paths[Path.Parent],
                          Path.Site},
                         PathNames.size() + 1)
            .first->second);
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

static void subtractFigures(Records &Later, const Records &Earlier) {
  using namespace format;
  Subtractor Saves(Later, Earlier);
  using Names = const CommonNames &;
  auto ByPath = [](const auto &Record, Names Named, size_t) {
    return Key{Named.Paths[Record.Path]};
  };
  Saves.subtract(
      &Records::Threads,
      {&Thread::WallNs, &Thread::CpuNs, &Thread::ReadyNs, &Thread::EventNs},
      [](const Thread &, Names Named, size_t Position) {
        return Key{Named.Threads[Position]};
      });
  Saves.subtract(&Records::Paths, {&format::Path::Calls},
                 [](const format::Path &, Names Named, size_t Position) {
                   return Key{Named.Paths[Position]};
                 });
  Saves.subtract(&Records::Samples, {&Samples::Count, &Samples::Weight},
                 [](const Samples &Record, Names Named, size_t) {
                   return Key{Named.Threads[Record.Thread],
                              Named.Paths[Record.Path], Record.SampleKind,
                              Record.Role};
                 });
  Saves.subtract(&Records::Roots, {&Root::Entries}, ByPath);
  Saves.subtract(&Records::Durations, {&Durations::Count},
                 [](const Durations &Record, Names Named, size_t) {
                   return Key{Named.Paths[Record.Path], Record.Bucket};
                 });
  Saves.subtract(&Records::Locks,
                 {&Lock::Set, &Lock::TestOk, &Lock::TestFailed}, ByPath);
  Saves.subtract(&Records::Bytes, {&Bytes::Count}, ByPath);
  Saves.subtract(&Records::Transfers,
                 {&Transfer::ToDevice, &Transfer::FromDevice, &Transfer::OnHost,
                  &Transfer::Timed, &Transfer::TimedNs, &Transfer::WaitedNs},
                 ByPath);
  Saves.subtract(&Records::DeviceCounts, {&DeviceCount::Calls},
                 [](const DeviceCount &Record, Names, size_t) {
                   return Key{Record.Site, hash_value(text(Record.Device))};
                 });
  Saves.subtract(
      &Records::Addresses,
      {&Address::EventSamples, &Address::TickSamples, &Address::EventWeight},
      [](const Address &Record, Names Named, size_t) {
        return Key{Named.Threads[Record.Thread], Record.Site, Record.Module,
                   Record.Offset};
      });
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
  subtractFigures(Later, Earlier);
  Header.CpuNs = lessOrZero(Header.CpuNs, Old.CpuNs);
  Later.Process.SinceNs = Old.WallNs;
  clipHistory(Later, {Old.WallNs});
  erase_if(Later.SlowEntries, std::mem_fn(&SlowEntryRecords::IsOutside));
  for (format::Thread &Thread : Later.Threads)
    Thread.Count = Thread.WallNs || !Header.SamplePeriodNs ? Thread.Count : 0;
  erase_if(Later.Samples,
           [](const format::Samples &Record) { return !Record.Weight; });
  erase_if(Later.DeviceCounts,
           [](const format::DeviceCount &Record) { return !Record.Calls; });
  erase_if(Later.Addresses, [](const format::Address &Record) {
    return !Record.EventWeight && !Record.TickSamples;
  });
  removeEmptyPaths(Later);
  return Error::success();
}

} // namespace cygnet
