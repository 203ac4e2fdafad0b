//===- Recording.h - Starting, stopping and resetting ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_RECORDING_H
#define CYGNET_HOST_THREADS_RECORDING_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// Returns the path of \p Sampled that a sample at \p Place belongs to, which
/// is Top if the thread is outside all probed functions or all roots.
Node &pathOfSample(Thread &Sampled, Context Place);

void recordSample(Thread &Sampled, Node &Path, Sample Taken);

/// Brings the times of \p Measured up to now. Its name is read again if it has
/// run meanwhile, or with \p AlwaysReadsName.
void updateThread(Thread &Measured, bool AlwaysReadsName)
    REQUIRES(Measured.Lock);
/// Calls updateThread for all running threads, and updates the process's CPU
/// time.
void updateAllThreads(bool AlwaysReadsNames) REQUIRES(FiguresLock);

/// Forgets the CPU time that the process has used so far.
void restartProcessClock() REQUIRES(FiguresLock);
/// Counts the CPU time that the process used before the runtime started.
void countEarlierCpuTime() EXCLUDES(FiguresLock);

/// This takes time only for the paths that were called recently.
void setRecording(bool Records) REQUIRES(FiguresLock);
/// Forgets all that was recorded, in one thread or in all.
void clearFigures(Thread &Cleared) REQUIRES(FiguresLock);
void clearAllFigures() REQUIRES(FiguresLock);

/// Copies IsRecording and UsesRoots to the live profile.
void publishSwitches();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_RECORDING_H
