//===- Records.h - One profile file, as it was read -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_RECORDS_H
#define CYGNET_COMMAND_READ_RECORDS_H

#include "read/Kinds.h"
#include "read/Metrics.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <string>
#include <vector>

namespace cygnet {

/// A Process record that owns its text. The Text fields of Header are empty.
struct ProcessInfo {
  format::Process Header;
  uint32_t FormatVersion = 0;
  std::string File, Host, Program;
  /// The process's number as a writer of a held file (cygnet/HeldFormat.h), or
  /// 0.
  uint64_t HeldWriter = 0;
  /// Its profile was finished after its death, so it lacks no call.
  bool EndedAbruptly = false;
  /// The age of the process at an earlier save that has been subtracted, or 0.
  uint64_t SinceNs = 0;
  /// This is set if the process followed its heap.
  std::optional<format::Heap> Heap;
  /// The size of its heap at that earlier save.
  uint64_t EarlierLiveBytes = 0;
  /// This is set if the process called MPI_Init or sent a message.
  std::optional<format::MpiSpan> Mpi;

  /// Whether the profile has threads, with their samples and timelines. If not,
  /// its paths come with their wall-clock time.
  bool HasThreads = false;

  std::string whyItLacksThreads() const {
    return "it has format " + std::to_string(FormatVersion) +
           "; run the program again with this Cygnet's runtime";
  }
  uint64_t endUnixNs() const {
    return llvm::SaturatingAdd(Header.StartUnixNs, Header.WallNs);
  }
};

/// A part of the run. Its times count from the start of a process.
struct TimeSpan {
  uint64_t FromNs = 0, ToNs = UINT64_MAX;
};

struct SlowEntryRecords : format::SlowEntry {
  std::vector<format::EntrySamples> Samples;
  /// The entry lies outside the part of the run that is wanted.
  bool IsOutside = false;
};

/// One figure of a path. The reader turns each counter of the file into this.
template <format::FieldRole OfPath,
          format::FieldRole OfValue = format::FieldRole::Sum>
struct PathFigure {
  uint64_t Path = 0;
  /// A Metric.
  uint64_t Id = 0;
  uint64_t Value = 0;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Path, Id, Value);
  }
  static constexpr format::FieldRole Roles[] = {OfPath, format::FieldRole::Key,
                                                OfValue};
};

/// The records of one file. Their text points into the file's bytes. The reader
/// has replaced each number that refers to a record by that record's
/// *position*: its index in its vector, counted from 1. Each position is in
/// range, or is 0 where cygnet/Format.h allows that.
struct Records {
  ProcessInfo Process;
  std::vector<format::Site> Sites;
  std::vector<format::Thread> Threads;
  /// Their Thread is 0 if the file has no threads.
  std::vector<format::Path> Paths;
  std::vector<format::Samples> Samples;
  std::vector<format::Moment> Moments;
  std::vector<format::Root> Roots;
  std::vector<format::Durations> Durations;
  std::vector<SlowEntryRecords> SlowEntries;
  std::vector<format::DeviceCount> DeviceCounts;
  std::vector<format::Caveat> Caveats;
  std::vector<format::Build> Builds;
  std::vector<format::Module> Modules;
  std::vector<format::Address> Addresses;
  std::vector<format::PathAddress> PathAddresses;
  /// OwnFigures vanish with a hidden path, and PassedFigures go to its caller.
  std::vector<PathFigure<format::FieldRole::Path>> OwnFigures;
  std::vector<PathFigure<format::FieldRole::PathOrTop>> PassedFigures;
  /// These go to the caller too.
  std::vector<
      PathFigure<format::FieldRole::PathOrTop, format::FieldRole::Level>>
      Levels;
  std::vector<
      PathFigure<format::FieldRole::PathOrTop, format::FieldRole::Balance>>
      Balances;
  std::vector<format::HeapSize> HeapSizes;
  std::vector<format::Messages> Messages;
  std::vector<format::MessageSizes> MessageSizes;
  /// The metrics whose counters the file has, even if they are 0.
  MetricSet Counted;
  /// The sentences that format 1 has in place of caveats.
  std::vector<format::Text> Notes;

  /// If this is set, Moments has only this part of the run.
  std::optional<TimeSpan> Span;
  /// The stretch that each thread's timeline covered before it was cut to Span.
  std::vector<TimeSpan> Lives;

  /// Calls \p Visit with a pointer to each member that is a table of records.
  template <typename Visitor> static void forEachTable(Visitor Visit) {
    std::apply(
        [&](auto... Table) { (Visit(Table), ...); },
        std::tuple(
            &Records::Sites, &Records::Threads, &Records::Paths,
            &Records::Samples, &Records::Moments, &Records::Roots,
            &Records::Durations, &Records::SlowEntries, &Records::DeviceCounts,
            &Records::Caveats, &Records::Builds, &Records::Modules,
            &Records::Addresses, &Records::PathAddresses, &Records::OwnFigures,
            &Records::PassedFigures, &Records::Levels, &Records::Balances,
            &Records::HeapSizes, &Records::Messages, &Records::MessageSizes));
  }

  /// \p OfPath and \p OfValue are the roles in the record that had the figure.
  void addFigure(format::FieldRole OfPath, uint64_t Path, Metric Id,
                 uint64_t Value,
                 format::FieldRole OfValue = format::FieldRole::Sum) {
    auto AddTo = [&](auto &Table) {
      if (Value)
        Table.push_back({Path, static_cast<uint64_t>(Id), Value});
    };
    if (OfValue == format::FieldRole::Level)
      AddTo(Levels);
    else if (OfValue == format::FieldRole::Balance)
      AddTo(Balances);
    else if (OfPath == format::FieldRole::Path)
      AddTo(OwnFigures);
    else
      AddTo(PassedFigures);
  }
};

/// Calls \p Visit with each field of \p Fields that is no text, and its role.
template <typename Record, typename Visitor>
void forEachNumber(Record &Fields, Visitor Visit) {
  format::forEachField(Fields, [&](auto &Field, format::FieldRole Role) {
    if constexpr (std::is_same_v<decltype(Field), uint64_t &>)
      Visit(Field, Role);
  });
}

inline SiteKind kindOf(const format::Site &Record) {
  return static_cast<SiteKind>(Record.SiteKind);
}

inline llvm::StringRef text(format::Text Bytes) {
  return {Bytes.Data, Bytes.Size};
}

inline format::Text textOf(llvm::StringRef Bytes) {
  return {Bytes.data(), Bytes.size()};
}

/// Returns a pattern such as `worker-*` for `worker-12`.
inline std::string threadNamePattern(llvm::StringRef Name) {
  std::string Pattern;
  llvm::raw_string_ostream OS(Pattern);
  format::writeNamePattern({Name.data(), Name.size()}, OS);
  return Pattern;
}

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_RECORDS_H
