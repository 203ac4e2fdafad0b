//===- Tasks.h - What the kernel knows of a thread or process -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// \p Tid is always the kernel's id of a thread of this process.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_TASKS_H
#define CYGNET_HOST_OS_TASKS_H

#include "host/base/Shared.h"
#include "host/base/Text.h"
#include <time.h>

namespace cygnet::runtime {

using ThreadName = FixedString<32>;

/// Whether the program has had a second thread. glibc has such a flag only from
/// 2.32 on.
inline Shared<bool> HasHadThreads;

/// The kernel keeps three CPU clocks for each thread.
enum class CpuClock : uint8_t {
  /// User and system time, as the kernel's ticks counted them.
  Ticks = 0,
  /// User time only, as the kernel's ticks counted it.
  UserTicks = 1,
  /// User and system time, to the nanosecond.
  Exact = 2,
};

/// Builds the id as pthread_getcpuclockid does. A \p Tid of 0 is the caller.
constexpr clockid_t cpuClockOf(long Tid, CpuClock Kind = CpuClock::Exact) {
  constexpr unsigned PerThread = 4;
  return static_cast<clockid_t>(~static_cast<unsigned>(Tid) << 3 | PerThread |
                                static_cast<unsigned>(Kind));
}

/// The CPU time between two of the kernel's ticks.
uint64_t tickNs();

bool isAlive(long Tid);

/// Returns the core on which the thread runs or waits to run. The result is
/// negative if the thread is blocked, or if the kernel does not tell.
long coreIfRunnable(long Tid);

/// Whether the thread runs, or waits only for a core, a disk or a lock of the
/// kernel's. The result is false if the kernel does not tell.
bool isAwake(long Tid);

/// How long the thread has waited for a core in all, or 0 if unknown.
uint64_t readyNs(long Tid);

bool hasPendingSignal(long Tid, int Signal);

/// Leaves \p Name as it is if the kernel does not tell.
void readThreadName(long Tid, ThreadName &Name);

/// Each descriptor of the calling thread is below this.
uint64_t descriptorTableSize();

/// The most memory that the process has had resident, or 0 if unknown. Only one
/// thread may call this at a time.
uint64_t peakResidentBytes();

/// Whether this process runs under a debugger, a tracer or valgrind.
bool isTraced();

/// Whether the caller has other user or group ids than the main thread. Returns
/// false if unknown.
bool hasOtherIdsThanMainThread();

struct ProcessState {
  bool HasMainThreadEnded;
  /// The main thread counts even after its end.
  uint64_t ThreadCount;
  /// The status that the main thread passed to `exit`.
  int ExitStatus;
};

ProcessState readProcessState();

/// Both fields are 0 if there is no such process.
struct Lineage {
  /// When the process started, by the kernel's clock.
  uint64_t BirthTicks;
  uint64_t ParentPid;
};

Lineage readLineage(uint64_t Pid);
inline uint64_t birthTicks(uint64_t Pid) { return readLineage(Pid).BirthTicks; }

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_TASKS_H
