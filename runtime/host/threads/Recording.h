//===- Recording.h - Starting, stopping and resetting ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_RECORDING_H
#define CYGNET_HOST_THREADS_RECORDING_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// Counts \p Taken for the path that \p Sampled is on, and returns that path,
/// which is Top if the thread is outside all probed functions or all roots.
Node &recordSample(Thread &Sampled, Context Place, Sample Taken);

/// Brings the times of \p Measured up to now. Its name is read again if it has
/// run meanwhile, or with \p AlwaysReadsName.
void updateThread(Thread &Measured, bool AlwaysReadsName)
    REQUIRES(Measured.Lock);
/// Calls updateThread for all running threads, and updates the process's CPU
/// time.
void updateAllThreads(bool AlwaysReadsNames) REQUIRES(FiguresLock);

/// Forgets the CPU time that the process has used so far.
void restartProcessClock() REQUIRES(FiguresLock);
/// This takes time only for the paths that were called recently.
void setRecording(bool Records) REQUIRES(FiguresLock);
/// Forgets all that was recorded, in one thread or in all.
void clearFigures(Thread &Cleared) REQUIRES(FiguresLock);
void clearAllFigures() REQUIRES(FiguresLock);

/// Copies IsRecording and UsesRoots to the live profile.
void publishSwitches();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_RECORDING_H
