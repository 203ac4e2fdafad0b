//===- RawThread.h - A thread that libc does not know ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It is made by clone, not by pthread_create. So libc and libstdc++ keep their
// single-threaded fast paths, and the process still ends when the last of the
// program's own threads does.
//
// It blocks all signals and has a table of files of its own, which starts
// empty. It has no real thread-local storage, so it must call nothing in libc
// that uses any.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_RAWTHREAD_H
#define CYGNET_HOST_OS_RAWTHREAD_H

#include "host/base/System.h"

namespace cygnet::runtime {

/// Give an object of this class static storage.
class RawThread {
public:
  /// Whether the seccomp filters allow what such a thread needs.
  static bool isAllowed();

  /// Returns false if the thread cannot be made. An earlier one must have
  /// ended.
  bool start(void (*Function)(void *), void *FunctionsArgument);

  /// Waits until the kernel has let go of the thread.
  void join();

  /// This is 0 unless the thread runs.
  long tid() const { return RunningTid.load(); }

  AddressRange stack() const;

  void forgetInChild() {
    RunningTid.store(0);
    UnjoinedTid = 0;
  }

private:
  static int enter(void *Object);

  void (*Run)(void *) = nullptr;
  void *Argument = nullptr;
  char *Memory = nullptr;
  /// The kernel sets and clears this.
  Shared<int> RunningTid;
  long UnjoinedTid = 0;
};

/// Sleeps while \p Word has the value \p Expected, at most until \p DeadlineNs.
/// It may return sooner.
void waitWhile(Shared<int> &Word, int Expected, uint64_t DeadlineNs);
void wakeAllOn(Shared<int> &Word);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_RAWTHREAD_H
