//===- Format.h - The profile file format ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one definition of what the runtime writes and the `cygnet` command reads.
// docs/format.md describes it for people. Needs no C++ library.
//
// A file is Magic, Version (4 bytes, little-endian), records, Tag::End and the
// CRC-32 of all bytes before it (4 bytes, little-endian). A record is its tag
// and then its fields, in the order in which `fields` visits them. A number is
// a ULEB128; a string is its length and its bytes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FORMAT_H
#define CYGNET_FORMAT_H

#include <stdint.h>

namespace cygnet::format {

inline constexpr char Magic[8] = {'\x89', 'C', 'Y', 'G', 'N', 'E', 'T', '\n'};
inline constexpr uint32_t Version = 1;
inline constexpr char Extension[] = ".cygprof";

enum class Tag : uint8_t {
  End,
  Process,
  Site,
  Path,
  Root,
  Lock,
  Transfer,
  DeviceCount,
  Note,
};

/// What a node of the call tree stands for.
enum class SiteKind : uint8_t {
  Function,
  // Code outlined from the function that the site names.
  Parallel,
  Teams,
  Task,
  Target,
  /// A `target data`, `enter data`, `exit data` or `update` directive.
  TargetData,
  // Time in which the user's code does not run. These sites have no name.
  BarrierWait,
  TaskWait,
  Idle,
  // A path that ends in one of these took the lock; its self time is the wait.
  Lock,
  NestLock,
  Critical,
  Ordered,
  /// The parent of all calls whose paths did not fit under CYGNET_MAX_MEMORY.
  /// Its own calls are those for which not even the function could be kept.
  Folded,
  Last = Folded,
};

enum SiteFlags : uint8_t {
  /// Probed before inlining, so calls that were optimised away count too.
  SiteBeforeInlining = 1,
  /// A context root. Its path is always at the top of the tree.
  SiteRoot = 2,
};

/// Bytes that the record does not own.
struct Text {
  const char *Data = nullptr;
  uint64_t Size = 0;
};

/// The first record, and the only one of its kind.
struct Process {
  static constexpr Tag Kind = Tag::Process;
  /// 0 if the process was still running, crashed or was killed.
  uint64_t Complete = 0;
  uint64_t Pid = 0;
  /// The kernel's start time of the process: with Pid, it survives exec.
  uint64_t BirthTicks = 0;
  /// The MPI rank plus one, or 0.
  uint64_t RankPlusOne = 0;
  /// The same in a process and all that were forked from it.
  uint64_t RunId = 0;
  uint64_t StartUnixNs = 0;
  /// From the start until this file was written.
  uint64_t WallNs = 0;
  uint64_t Threads = 0;
  uint64_t SamplePeriodNs = 0;
  /// CYGNET_SAMPLE_EVERY.
  uint64_t SampleEvery = 1;
  uint64_t MemoryUsed = 0;
  uint64_t MemoryLimit = 0;
  Text Host;
  Text Program;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Complete, Pid, BirthTicks, RankPlusOne, RunId, StartUnixNs, WallNs,
          Threads, SamplePeriodNs, SampleEvery, MemoryUsed, MemoryLimit, Host,
          Program);
  }
};

/// A function, region, wait or lock. Sites are numbered from 1 in file order.
struct Site {
  static constexpr Tag Kind = Tag::Site;
  uint64_t SiteKind = 0;
  uint64_t Flags = 0;
  /// 0 if unknown.
  uint64_t Line = 0;
  /// The function's symbol; for a region or lock, the enclosing function's.
  Text Symbol;
  /// The source name, where demangling Symbol does not give it (Fortran).
  Text Name;
  Text File;
  /// The name of a named `critical`, or where a lock with no file was found
  /// (`libfoo.so+0x1234`).
  Text Detail;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(SiteKind, Flags, Line, Symbol, Name, File, Detail);
  }
};

/// A node of the call tree. Paths are numbered from 1 in file order and follow
/// their parent and site. Threads repeat one another's paths: readers add up.
struct Path {
  static constexpr Tag Kind = Tag::Path;
  /// 0 at the top of a thread.
  uint64_t Parent = 0;
  uint64_t Site = 0;
  uint64_t Calls = 0;
  uint64_t SelfNs = 0;
  uint64_t Samples = 0;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Parent, Site, Calls, SelfNs, Samples);
  }
};

/// All entries of a context root. The path's Calls are the collected ones.
struct Root {
  static constexpr Tag Kind = Tag::Root;
  uint64_t Path = 0;
  uint64_t Entries = 0;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Path, Entries);
  }
};

/// How a path used its lock. The path's Calls are Set + TestOk.
struct Lock {
  static constexpr Tag Kind = Tag::Lock;
  uint64_t Path = 0;
  uint64_t Set = 0;
  uint64_t TestOk = 0;
  uint64_t TestFailed = 0;
  uint64_t HeldNs = 0;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Path, Set, TestOk, TestFailed, HeldNs);
  }
};

/// Bytes moved by a Target or TargetData path. Its Calls are its launches.
struct Transfer {
  static constexpr Tag Kind = Tag::Transfer;
  uint64_t Path = 0;
  uint64_t ToDevice = 0;
  uint64_t FromDevice = 0;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Path, ToDevice, FromDevice);
  }
};

/// Calls of a device function, per GPU thread. Source files repeat one
/// another's functions: readers add up.
struct DeviceCount {
  static constexpr Tag Kind = Tag::DeviceCount;
  uint64_t Site = 0;
  uint64_t Calls = 0;
  /// Such as `openmp:0` or `cuda:1`.
  Text Device;

  template <typename Visitor> void fields(Visitor &&Visit) {
    Visit(Site, Calls, Device);
  }
};

/// A sentence on what the profile lacks, for every report to show.
struct Note {
  static constexpr Tag Kind = Tag::Note;
  Text Message;

  template <typename Visitor> void fields(Visitor &&Visit) { Visit(Message); }
};

} // namespace cygnet::format

#endif // CYGNET_FORMAT_H
