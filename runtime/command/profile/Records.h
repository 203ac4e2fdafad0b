//===- Records.h - The records of one file, checked -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_RECORDS_H
#define CYGNET_COMMAND_PROFILE_RECORDS_H

#include "profile/Profile.h"

namespace cygnet {

struct SlowEntryRecords : format::SlowEntry {
  std::vector<format::EntrySamples> Samples;
  /// It lies outside the part of the run that is wanted.
  bool IsOutside = false;
};

/// Their text points into the file's bytes. The reader has replaced each number
/// that refers to a record by that record's position, from 1, in its vector.
/// Each is in range, or is 0 where cygnet/Format.h allows that.
struct Records {
  ProcessInfo Process;
  std::vector<format::Site> Sites;
  std::vector<format::Thread> Threads;
  /// In format 1, their Thread is 0.
  std::vector<format::Path> Paths;
  std::vector<format::Samples> Samples;
  std::vector<format::Moment> Moments;
  std::vector<format::Root> Roots;
  std::vector<format::Durations> Durations;
  std::vector<SlowEntryRecords> SlowEntries;
  std::vector<format::Lock> Locks;
  std::vector<format::Transfer> Transfers;
  std::vector<format::Bytes> Bytes;
  std::vector<format::DeviceCount> DeviceCounts;
  std::vector<format::Caveat> Caveats;
  std::vector<format::Module> Modules;
  std::vector<format::Address> Addresses;

  // Only format 1 has these: the time of each path, the time held of each
  // lock, and sentences in place of caveats.
  std::vector<SampledTime> PathTimes;
  std::vector<uint64_t> HeldTimes;
  std::vector<format::Text> Notes;
};

inline SiteKind kindOf(const format::Site &Record) {
  return static_cast<SiteKind>(Record.SiteKind);
}

inline llvm::StringRef text(format::Text Bytes) {
  return {Bytes.Data, Bytes.Size};
}

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_RECORDS_H
