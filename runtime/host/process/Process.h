//===- Process.h - The start and end of a process's profile ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_PROCESS_PROCESS_H
#define CYGNET_HOST_PROCESS_PROCESS_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// Starts the profile of the process that has loaded the runtime.
void startProcess();

/// Starts a profile of its own for a forked child, unless that has been done.
void restartIfForked();

/// This points to a flag that a fork wipes.
extern Shared<const bool *> IsSameProcess;

/// A child of a raw system call starts its profile when it first calls this.
inline void noticeFork() {
  if (!*IsSameProcess.load())
    restartIfForked();
}

/// False before the start, and in a child that shares its parent's memory, as
/// one of `vfork` does. The runtime must not act for such a child.
bool isProfiledProcess();

/// False in the forked child of a process with threads. Another thread of the
/// parent may have held the loader's lock, which then stays locked.
bool mayListLoadedImages();

/// Call this before the program ends without its destructors.
void saveAtEnd();

/// These surround a call that replaces the program unless it fails.
void saveBeforeLeaving();
void saveAfterStaying();

template <typename Function, typename... Types>
auto leaveBy(Function Call, Types... Arguments) {
  saveBeforeLeaving();
  auto Result = Call(Arguments...);
  saveAfterStaying();
  return Result;
}

/// Call this before making a process or a thread with these flags of `clone`.
void prepareForClone(int Flags);

/// The last save of a program that calls `exit`.
void saveAtExit();

/// Ends the background thread, which would otherwise keep the process alive
/// after its last thread.
void saveBeforeLastThreadEnds();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_PROCESS_PROCESS_H
