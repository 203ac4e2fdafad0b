//===- Format.h - The profile file format ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the one definition of what the runtime writes and the `cygnet`
// command reads. docs/reference/format.md describes it for people. It needs no
// C++ library.
//
// A file is Magic, Version (4 bytes, little-endian), records, Tag::End and the
// CRC-32 of all bytes before it (4 bytes, little-endian). A record is its tag,
// the length of its fields, and the fields in the order in which `fields`
// visits them. A number is a ULEB128; a string is its length and its bytes.
//
//   03 05  07 02 04 01 2a     Path 7, beneath path 2, is site 4 in thread 1,
//   tag length fields         and was called 42 times.
//
// The format grows without a new version in three ways: by a new record, by a
// field at the end of a record, and by a new value at the end of an
// enumeration. A reader skips what it does not know, and reads a missing field
// as 0 or as empty.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FORMAT_H
#define CYGNET_FORMAT_H

#include "cygnet/SiteKinds.h"
#include <stdint.h>

namespace cygnet::format {

inline constexpr char Magic[8] = {'\x89', 'C', 'Y', 'G', 'N', 'E', 'T', '\n'};
inline constexpr uint32_t Version = 2;
inline constexpr char Extension[] = ".cygprof";

enum class Tag : uint8_t {
  End = 0,
  Process = 1,
  Site = 2,
  Path = 3,
  Root = 4,
  Lock = 5,
  Transfer = 6,
  DeviceCount = 7,
  Caveat = 8,
  Thread = 9,
  Samples = 10,
  Module = 11,
  Address = 12,
  Bytes = 13,
  Moment = 14,
  Durations = 15,
  SlowEntry = 16,
  EntrySamples = 17,
  PathAddress = 18,
  Work = 19,
  Build = 20,
  Heap = 21,
  HeldBlocks = 22,
  Mapped = 23,
  HeapSize = 24,
  Moved = 25,
  Messages = 26,
  MessageSizes = 27,
  MpiSpan = 28,
};

/// The way in which a sample was taken, which decides what part of a thread's
/// time the sample stands for.
enum class SampleKind : uint8_t {
  /// The kernel's task-clock event found the thread in user code.
  Event,
  /// The kernel's tick found the thread on the CPU. While the event runs, only
  /// the ticks that find it in the kernel are samples.
  Tick,
  /// The observer found the thread not blocked, by a look that may be biased:
  /// one from the thread's own core, or one that came late.
  Runnable,
  /// The observer found the thread waiting for a core.
  Ready,
  /// The observer found the thread asleep or blocked.
  Blocked,
  /// The observer found the thread running on another core, at a random moment.
  Running,
  Last = Running,
};
inline constexpr unsigned SampleKindCount =
    static_cast<unsigned>(SampleKind::Last) + 1;

/// The reason why a path has a sample. Each role but Own repeats a sample that
/// fell on another path.
enum class SampleRole : uint8_t {
  Own,
  /// The thread held the lock of this path.
  WhileHeld,
  /// On a lock's path: the thread waited for that lock, which another thread
  /// had taken on this path. On any other: the thread ran serial code on this
  /// path, and the weight is multiplied by its idle OpenMP workers.
  Blamed,
  Last = Blamed,
};

/// What a profile lacks. The command has a sentence for each.
enum class CaveatCode : uint8_t {
  NoBackgroundThread,
  NoOpenMPTool,
  GnuOpenMP,
  DeviceCountsPending,
  DeviceCountsLost,
  NoRootEntered,
  ThreadsLost,
  MergedRecursion,
  TimeOff,
  AddressesLost,
  NoSampleSignal,
  SmallSignalStack,
  OtherCpuTimer,
  SignalBlocked,
  OutOfAddresses,
  HiddenSlots,
  SeccompFilter,
  UnseenIdChange,
  SharedMemoryChild,
  UnseenFiberSwitch,
  OwnNamespace,
  LockNamesLost,
  /// A reader adds this one, from the header of a held file.
  HeldFileFull,
  MpiBytesUnknown,
  NoTargetEvents,
  TimelineLost,
  /// Another process has written this profile from what the dead one left.
  EndedAbruptly,
  /// The profile is the sum of several ended children.
  SummedChildren,
  NotIntercepted,
  AllocatorOfSanitizer,
  AllocatorInProgram,
  AllocatorNotIntercepted,
  BlocksLost,
  RegionNotBegun,
  RegionNotEnded,
  RegionEndedInCallee,
  RegionNamesLost,
  RequestsLost,
  MpiNotIntercepted,
  MpiMessagesLost,
  Last = MpiMessagesLost,
};

/// Bytes that the record does not own.
struct Text {
  const char *Data = nullptr;
  uint64_t Size = 0;
};

/// What a field means to code that treats all records alike: reading, adding
/// profiles up, subtracting a save, and hiding a function.
enum class FieldRole : uint8_t {
  /// The record's own number, by which later records refer to it.
  Number,
  // The next five roles refer to another record by its number, and are part of
  // the key. Records of one kind with the same key add up.
  Site,
  Thread,
  /// The record is dropped when the path that it refers to is hidden.
  Path,
  /// This is 0 for the top of a thread. The record goes to the caller when its
  /// path is hidden.
  PathOrTop,
  /// This is 0 for code that is in no file.
  ModuleOrNone,
  /// Any other part of the key.
  Key,
  /// A running total.
  Sum,
  /// A running total that includes each call of the path, unless the runtime
  /// has counted -1 for that call. So a probe counts it at no cost.
  SumWithCalls,
  /// An amount at the time of the save, which adds up only over processes.
  Level,
  /// A Level of which subtracting a save leaves what all threads have gained.
  Balance,
  /// This describes one moment of the run, so its record adds up with no other.
  Occurrence,
  Description,
};

/// The first record, and the only one of its kind.
struct Process {
  static constexpr Tag RecordTag = Tag::Process;
  /// 0 if the process was still running, crashed or was killed.
  uint64_t Complete = 0;
  uint64_t Pid = 0;
  /// The kernel's start time of the process: with Pid, it survives exec.
  uint64_t BirthTicks = 0;
  /// The MPI rank plus one, or 0.
  uint64_t RankPlusOne = 0;
  /// A process shares this id with all its descendants.
  uint64_t RunId = 0;
  uint64_t StartUnixNs = 0;
  /// From the start until this file was written.
  uint64_t WallNs = 0;
  uint64_t Threads = 0;
  /// The mean CPU time between two Event samples; 0 if no time was sampled.
  uint64_t SamplePeriodNs = 0;
  /// CYGNET_SAMPLE_EVERY.
  uint64_t SampleEvery = 1;
  uint64_t MemoryUsed = 0;
  uint64_t MemoryLimit = 0;
  Text Host;
  Text Program;
  /// The CPU time between two of the kernel's ticks.
  uint64_t TickNs = 0;
  /// The CPU time of all the program's threads, those without probes too.
  uint64_t CpuNs = 0;
  /// This grows with each cygnet_reset. It is 0 if unknown.
  uint64_t Epoch = 0;
  /// The parent process, which is set only if this process inherited no RunId.
  uint64_t ParentPid = 0;
  uint64_t ParentBirthTicks = 0;
  /// The number of ranks in the process's MPI job, and a hash of the launcher's
  /// name for that job. Each is 0 if unknown.
  uint64_t JobSize = 0;
  uint64_t JobId = 0;
  /// What sampling and periodic saves have added to the program's CPU time, in
  /// parts per million; 0 if unknown.
  uint64_t SamplingPpm = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Complete, Pid, BirthTicks, RankPlusOne, RunId, StartUnixNs, WallNs,
          Threads, SamplePeriodNs, SampleEvery, MemoryUsed, MemoryLimit, Host,
          Program, TickNs, CpuNs, Epoch, ParentPid, ParentBirthTicks, JobSize,
          JobId, SamplingPpm);
  }
};

/// A function, region, wait or lock; not a call site. Sites are numbered from 1
/// in file order, which is the same in each save of a process.
struct Site {
  static constexpr Tag RecordTag = Tag::Site;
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

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(SiteKind, Flags, Line, Symbol, Name, File, Detail);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Key, FieldRole::Key, FieldRole::Key, FieldRole::Key,
      FieldRole::Key, FieldRole::Key, FieldRole::Key};
};

/// A thread, or several ended threads with like names. Its times are the
/// kernel's, from when the runtime noticed it.
struct Thread {
  static constexpr Tag RecordTag = Tag::Thread;
  /// This is never 0, and is the same in each save of a process.
  uint64_t Number = 0;
  /// The kernel's id, or 0 for several threads.
  uint64_t Tid = 0;
  uint64_t Count = 0;
  uint64_t WallNs = 0;
  uint64_t CpuNs = 0;
  /// The part of the time off the CPU in which it waited for a core.
  uint64_t ReadyNs = 0;
  /// The part of CpuNs that its Event samples stand for.
  uint64_t EventNs = 0;
  Text Name;
  /// Its number in the first OpenMP team that it was in, plus one; or 0.
  uint64_t TeamPlace = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Number, Tid, Count, WallNs, CpuNs, ReadyNs, EventNs, Name, TeamPlace);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Number, FieldRole::Description, FieldRole::Level,
      FieldRole::Sum,    FieldRole::Sum,         FieldRole::Sum,
      FieldRole::Sum,    FieldRole::Description, FieldRole::Description};
};

/// Threads have like names if they differ only in numbers. This appends their
/// common pattern to \p Pattern: `worker-12` becomes `worker-*`.
template <typename Sink> void writeNamePattern(Text Name, Sink &Pattern) {
  bool InNumber = false;
  for (uint64_t I = 0; I < Name.Size; ++I) {
    bool IsDigit = Name.Data[I] >= '0' && Name.Data[I] <= '9';
    if (!IsDigit || !InNumber)
      Pattern << (IsDigit ? '*' : Name.Data[I]);
    InNumber = IsDigit;
  }
}

/// A node of one thread's call tree. Its record follows those of its parent,
/// site and thread.
struct Path {
  static constexpr Tag RecordTag = Tag::Path;
  /// This is never 0, and is the same in each save of a process.
  uint64_t Number = 0;
  /// 0 at the top of a thread.
  uint64_t Parent = 0;
  uint64_t Site = 0;
  uint64_t Thread = 0;
  uint64_t Calls = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Number, Parent, Site, Thread, Calls);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Number, FieldRole::PathOrTop,
                                        FieldRole::Site, FieldRole::Thread,
                                        FieldRole::Sum};
};

/// The samples of one kind that fell on a path. They say only where time went:
/// a reader shares out the Thread's times in proportion to the weights.
struct Samples {
  static constexpr Tag RecordTag = Tag::Samples;
  uint64_t Thread = 0;
  /// 0 for samples outside all probed functions or all context roots.
  uint64_t Path = 0;
  uint64_t SampleKind = 0;
  uint64_t Count = 0;
  uint64_t Weight = 0;
  /// A SampleRole.
  uint64_t Role = 0;

  bool hasRole(SampleRole Wanted) const {
    return Role == static_cast<uint64_t>(Wanted);
  }

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Thread, Path, SampleKind, Count, Weight, Role);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Thread, FieldRole::PathOrTop,
                                        FieldRole::Key,    FieldRole::Sum,
                                        FieldRole::Sum,    FieldRole::Key};
};

/// A piece of a thread's timeline: samples of one kind, and the stretch of the
/// run in which they fell. They are among those that the Samples records count.
/// Where the timeline is thinned, one sample has the weight of its neighbours.
struct Moment {
  static constexpr Tag RecordTag = Tag::Moment;
  uint64_t Thread = 0;
  uint64_t Path = 0;
  uint64_t SampleKind = 0;
  uint64_t Count = 0;
  uint64_t Weight = 0;
  /// In microseconds, from the start of the process.
  uint64_t StartUs = 0;
  uint64_t LengthUs = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Thread, Path, SampleKind, Count, Weight, StartUs, LengthUs);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Thread,     FieldRole::PathOrTop,  FieldRole::Occurrence,
      FieldRole::Occurrence, FieldRole::Occurrence, FieldRole::Occurrence,
      FieldRole::Occurrence};
};

/// The entries of a root, a region or a request that took within 3.2% of Ns.
struct Durations {
  static constexpr Tag RecordTag = Tag::Durations;
  uint64_t Path = 0;
  /// The number of the histogram's bucket, which covers the same durations in
  /// each save of a process.
  uint64_t Bucket = 0;
  uint64_t Ns = 0;
  uint64_t Count = 0;
  /// The time for which no thread ran those entries, in all.
  uint64_t SuspendedNs = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Bucket, Ns, Count, SuspendedNs);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Path, FieldRole::Key,
                                        FieldRole::Description, FieldRole::Sum,
                                        FieldRole::Sum};
};

/// One of the slowest entries of a path that ended in one thread.
struct SlowEntry {
  static constexpr Tag RecordTag = Tag::SlowEntry;
  uint64_t Path = 0;
  /// From the start of the process.
  uint64_t StartNs = 0;
  uint64_t Ns = 0;
  uint64_t Tid = 0;
  /// The part of Ns that the samples stand for. It leaves out suspensions, and
  /// the start of a long entry.
  uint64_t SampledNs = 0;
  uint64_t WasCollected = 0;
  uint64_t SuspendedNs = 0;
  /// The longest suspension: how long after StartNs it began, its length, and
  /// the path that began it.
  uint64_t PauseAfterNs = 0;
  uint64_t PauseNs = 0;
  uint64_t PausePath = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, StartNs, Ns, Tid, SampledNs, WasCollected, SuspendedNs,
          PauseAfterNs, PauseNs, PausePath);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Path,       FieldRole::Occurrence, FieldRole::Occurrence,
      FieldRole::Occurrence, FieldRole::Occurrence, FieldRole::Occurrence,
      FieldRole::Occurrence, FieldRole::Occurrence, FieldRole::Occurrence,
      FieldRole::PathOrTop};
};

/// Samples that fell during the SlowEntry before it, and the time that they
/// stand for. A Path of 0 stands for all paths that have no record of their
/// own.
struct EntrySamples {
  static constexpr Tag RecordTag = Tag::EntrySamples;
  uint64_t Path = 0;
  uint64_t SampleKind = 0;
  uint64_t Count = 0;
  uint64_t Ns = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, SampleKind, Count, Ns);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::PathOrTop, FieldRole::Occurrence, FieldRole::Occurrence,
      FieldRole::Occurrence};
};

/// All entries of a context root. The Calls of its paths count only the
/// collected entries.
struct Root {
  static constexpr Tag RecordTag = Tag::Root;
  uint64_t Path = 0;
  uint64_t Entries = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Entries);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Path, FieldRole::Sum};
};

/// How a path used its lock. The path's Calls are Set + TestOk.
struct Lock {
  static constexpr Tag RecordTag = Tag::Lock;
  uint64_t Path = 0;
  uint64_t Set = 0;
  uint64_t TestOk = 0;
  uint64_t TestFailed = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Set, TestOk, TestFailed);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Path, FieldRole::SumWithCalls, FieldRole::Sum, FieldRole::Sum};
};

/// The bytes that the library calls of a path allocated, or passed to MPI.
struct Bytes {
  static constexpr Tag RecordTag = Tag::Bytes;
  uint64_t Path = 0;
  uint64_t Count = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Count);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Path, FieldRole::Sum};
};

/// The bytes that the MPI calls of a path sent, and those that arrived for
/// them.
struct Moved {
  static constexpr Tag RecordTag = Tag::Moved;
  uint64_t Path = 0;
  uint64_t Sent = 0;
  uint64_t Received = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Sent, Received);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Path, FieldRole::Sum,
                                        FieldRole::Sum};
};

/// Point-to-point messages that the process has sent, and that share a Key.
template <Tag Kind> struct MessagesOf {
  static constexpr Tag RecordTag = Kind;
  uint64_t Key = 0;
  uint64_t Count = 0;
  uint64_t Bytes = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Key, Count, Bytes);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Key, FieldRole::Sum,
                                        FieldRole::Sum};
};
/// The key is the rank of the world that they went to.
using Messages = MessagesOf<Tag::Messages>;
/// The key is the number of bits in their size.
using MessageSizes = MessagesOf<Tag::MessageSizes>;

/// When the process called MPI_Init, and when MPI_Finalize returned, from the
/// start of the process. Either is 0 if it was not recorded.
struct MpiSpan {
  static constexpr Tag RecordTag = Tag::MpiSpan;
  uint64_t InitializedAtNs = 0;
  uint64_t FinalizedAtNs = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(InitializedAtNs, FinalizedAtNs);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Description,
                                        FieldRole::Description};
};

/// The work of the code that ran on a path, which includes code without a
/// probe.
struct Work {
  static constexpr Tag RecordTag = Tag::Work;
  uint64_t Path = 0;
  uint64_t Count = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Count);
  }
  static constexpr FieldRole Roles[] = {FieldRole::PathOrTop, FieldRole::Sum};
};

/// A process has this record if it followed its heap.
struct Heap {
  static constexpr Tag RecordTag = Tag::Heap;
  /// When the heap was largest, from the start of the process.
  uint64_t PeakAtNs = 0;
  /// The kernel's figure for the whole process.
  uint64_t PeakResidentBytes = 0;
  /// The sum over all HeldBlocks.
  uint64_t LiveBytes = 0;
  /// This is 1 in the save at the process's end, when live blocks are leaks.
  uint64_t HasEnded = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(PeakAtNs, PeakResidentBytes, LiveBytes, HasEnded);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Description,
                                        FieldRole::Level, FieldRole::Level,
                                        FieldRole::Description};
};

/// The heap blocks that a path allocated, and that no thread had freed.
struct HeldBlocks {
  static constexpr Tag RecordTag = Tag::HeldBlocks;
  uint64_t Path = 0;
  /// These two are as of the save.
  uint64_t LiveBytes = 0;
  uint64_t LiveBlocks = 0;
  /// This is as of the moment when the whole heap was largest.
  uint64_t PeakBytes = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, LiveBytes, LiveBlocks, PeakBytes);
  }
  static constexpr FieldRole Roles[] = {FieldRole::PathOrTop,
                                        FieldRole::Balance, FieldRole::Balance,
                                        FieldRole::Level};
};

/// The anonymous mappings that a path made: their size at the save, and the
/// largest that it has been.
struct Mapped {
  static constexpr Tag RecordTag = Tag::Mapped;
  uint64_t Path = 0;
  uint64_t Bytes = 0;
  uint64_t MostBytes = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, Bytes, MostBytes);
  }
  static constexpr FieldRole Roles[] = {FieldRole::PathOrTop,
                                        FieldRole::Balance, FieldRole::Level};
};

/// The largest size of the heap from StartUs until the next such record. These
/// records are in the order of time.
struct HeapSize {
  static constexpr Tag RecordTag = Tag::HeapSize;
  uint64_t StartUs = 0;
  uint64_t Bytes = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(StartUs, Bytes);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Occurrence,
                                        FieldRole::Occurrence};
};

/// The compiler and the chief flags of some of the functions that ran. Several
/// records may have the same text.
struct Build {
  static constexpr Tag RecordTag = Tag::Build;
  Text Words;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Words);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Key};
};

/// The transfers and launches of a Target, TargetData or Kernel path. The
/// path's Calls count its launches.
struct Transfer {
  static constexpr Tag RecordTag = Tag::Transfer;
  uint64_t Path = 0;
  uint64_t ToDevice = 0;
  uint64_t FromDevice = 0;
  /// The launches of a Target that ran on the host.
  uint64_t OnHost = 0;
  /// The launches that a clock timed, and their time from start to end. The
  /// clock is the device's for a Kernel, and the host's for a `nowait`
  /// directive.
  uint64_t Timed = 0;
  uint64_t TimedNs = 0;
  /// The part of a Kernel's TimedNs for which the host waited.
  uint64_t WaitedNs = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Path, ToDevice, FromDevice, OnHost, Timed, TimedNs, WaitedNs);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Path, FieldRole::Sum, FieldRole::Sum, FieldRole::SumWithCalls,
      FieldRole::Sum,  FieldRole::Sum, FieldRole::Sum};
};

/// Calls of a device function, per GPU thread. Several source files may count
/// the same function, so readers add their records up.
struct DeviceCount {
  static constexpr Tag RecordTag = Tag::DeviceCount;
  uint64_t Site = 0;
  uint64_t Calls = 0;
  /// Such as `openmp:0` or `cuda:1`.
  Text Device;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Site, Calls, Device);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Site, FieldRole::Sum,
                                        FieldRole::Key};
};

struct Caveat {
  static constexpr Tag RecordTag = Tag::Caveat;
  /// A CaveatCode.
  uint64_t Code = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Code);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Key};
};

/// The program or a library in which a sample fell. Modules are numbered from 1
/// in file order, which is the same in each save of a process.
struct Module {
  static constexpr Tag RecordTag = Tag::Module;
  Text File;
  /// The bytes of its GNU build id, if it has one.
  Text BuildId;
  /// Without a build id, the size and the time tell whether the file has
  /// changed.
  uint64_t FileSize = 0;
  uint64_t ModifiedUnixSeconds = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(File, BuildId, FileSize, ModifiedUnixSeconds);
  }
  static constexpr FieldRole Roles[] = {FieldRole::Key, FieldRole::Key,
                                        FieldRole::Key, FieldRole::Key};
};

/// What a sampled instruction belongs to.
enum class CodeOwner : uint8_t {
  /// The runtime did not find a probed function around the instruction.
  Unknown,
  ProbedFunction,
  Probe,
  /// A reader sets this one, for the code of a function that it has hidden.
  Caller,
};

/// The signals that interrupted one instruction while the thread was on a path.
/// They say how the path's CPU time divides among its code, whether or not they
/// are among the Samples that say how much time that is.
struct PathAddress {
  static constexpr Tag RecordTag = Tag::PathAddress;
  uint64_t Thread = 0;
  uint64_t Path = 0;
  /// The path that the instruction's time belongs to. This is Path, except in a
  /// callee's first and last instructions, which run on its caller's path.
  uint64_t TruePath = 0;
  /// A CodeOwner.
  uint64_t Owner = 0;
  /// 0 for code that is in no file, such as a JIT's.
  uint64_t Module = 0;
  /// The virtual address that the instruction has in the module's file.
  uint64_t Offset = 0;
  uint64_t EventSamples = 0;
  uint64_t TickSamples = 0;
  /// The weight of the event samples. Each tick sample weighs 1.
  uint64_t EventWeight = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Thread, Path, TruePath, Owner, Module, Offset, EventSamples,
          TickSamples, EventWeight);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Thread, FieldRole::PathOrTop,    FieldRole::PathOrTop,
      FieldRole::Key,    FieldRole::ModuleOrNone, FieldRole::Key,
      FieldRole::Sum,    FieldRole::Sum,          FieldRole::Sum};
};

/// Like PathAddress, for samples of which only the innermost site is known.
struct Address {
  static constexpr Tag RecordTag = Tag::Address;
  uint64_t Thread = 0;
  uint64_t Site = 0;
  uint64_t Module = 0;
  uint64_t Offset = 0;
  uint64_t EventSamples = 0;
  uint64_t TickSamples = 0;
  uint64_t EventWeight = 0;

  template <typename Visitor> constexpr void fields(Visitor &&Visit) {
    Visit(Thread, Site, Module, Offset, EventSamples, TickSamples, EventWeight);
  }
  static constexpr FieldRole Roles[] = {
      FieldRole::Thread, FieldRole::Site, FieldRole::ModuleOrNone,
      FieldRole::Key,    FieldRole::Sum,  FieldRole::Sum,
      FieldRole::Sum};
};

template <typename... Records> struct RecordList {
  /// Calls \p Visit with an empty record of each kind.
  template <typename Visitor> static constexpr void forEach(Visitor Visit) {
    (Visit(Records{}), ...);
  }
};

/// All kinds of record that may follow the Process.
using RecordTypes =
    RecordList<Site, Thread, Path, Samples, Moment, Durations, SlowEntry,
               EntrySamples, Root, Lock, Bytes, Transfer, DeviceCount, Caveat,
               Module, Address, PathAddress, Work, Build, Heap, HeldBlocks,
               Mapped, HeapSize, Moved, Messages, MessageSizes, MpiSpan>;

/// Returns the kind of record that accompanies each path of a site with this
/// \p Kind and these \p Flags, or End if there is none.
constexpr Tag recordOfEachPath(SiteKind Kind, uint8_t Flags) {
  if (Flags & SiteRoot)
    return Flags & (SiteFirstEntry | SiteUncollected) ? Tag::End : Tag::Root;
  return isLock(Kind) ? Tag::Lock : isTarget(Kind) ? Tag::Transfer : Tag::End;
}

/// The name of the Thread record for ended threads that fit no other group.
inline constexpr char OtherThreadsName[] = "[other threads]";

} // namespace cygnet::format

#endif // CYGNET_FORMAT_H
