//===- BackgroundThread.h - The runtime's own threads ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// They are made by clone, not by pthread_create. So libc and libstdc++ keep
// their single-threaded fast paths, and the process still ends when the last of
// the program's own threads does.
//
// Such a thread blocks all signals and has a table of files of its own. It has
// no real thread-local storage, so it must call nothing in libc that uses any.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_BACKGROUNDTHREAD_H
#define CYGNET_HOST_BASE_BACKGROUNDTHREAD_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// Give an object of this class static storage.
class BackgroundThread {
public:
  constexpr BackgroundThread(const char *Name, void (*Run)())
      : Name(Name), Run(Run) {}

  /// Call this again in a forked child. False if the thread cannot be made.
  bool start();

  /// The CPU time of this process, less that of all background threads.
  static uint64_t programCpuNs();

  /// The number of background threads that run.
  static uint64_t count();

private:
  static int enter(void *Object);

  const char *Name;
  void (*Run)();
  char *Memory = nullptr;
  Shared<long> Tid;
  BackgroundThread *Next = nullptr;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_BACKGROUNDTHREAD_H
