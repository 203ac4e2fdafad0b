//===- BackgroundThread.h - The runtime's lasting threads -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Linux keeps ids, capabilities, namespaces and seccomp filters for each
// thread, and refuses some changes to a process with several threads. So these
// threads end before such a change, and start again after it with the caller's
// new ones.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_BACKGROUNDTHREAD_H
#define CYGNET_HOST_BASE_BACKGROUNDTHREAD_H

#include "host/base/RawThread.h"

namespace cygnet::runtime {

/// Give an object of this class static storage.
class BackgroundThread {
public:
  /// \p Run must return once sleepUntil gives false. It is then called anew, so
  /// it keeps its state in static variables.
  constexpr BackgroundThread(const char *Name, void (*Run)())
      : Worker(Name), Run(Run) {}

  /// Call this again in a forked child. False if the thread cannot be made.
  bool start();

  /// False if the calling background thread is to end.
  static bool sleepUntil(uint64_t MonotonicNs);

  /// Ends all background threads, until each such call has had its resumeAll.
  static void pauseAll();

  /// The new threads are the caller's children. False if one cannot be made.
  static bool resumeAll();

  /// Lets a background thread end them all, until the next pause is over.
  static void askAllToEnd();

  static void forgetAllInChild();

  template <typename Visitor> static void forEachStack(Visitor Visit) {
    for (auto *Listed = First.load(); Listed; Listed = Listed->Next)
      Visit(Listed->Worker.stack());
  }

  /// The CPU time of this process, less that of all background threads.
  static uint64_t programCpuNs();

  /// The number of background threads that run.
  static uint64_t count();

private:
  bool startWorker();
  uint64_t cpuNs() const;

  static inline Shared<BackgroundThread *> First;

  RawThread Worker;
  void (*Run)();
  bool IsListed = false;
  BackgroundThread *Next = nullptr;
  /// The CPU time of all its earlier threads, without and with the last one.
  Shared<uint64_t> CpuNsAtStart, CpuNsAtEnd;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_BACKGROUNDTHREAD_H
