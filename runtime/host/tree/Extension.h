//===- Extension.h - How other parts attach to the runtime ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The call tree knows nothing of sampling, locks or OpenMP. Each of them
// derives from Extension, adds itself once, and keeps its own state for each
// thread.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_EXTENSION_H
#define CYGNET_HOST_TREE_EXTENSION_H

#include "host/tree/Threads.h"

namespace cygnet::runtime {

/// Give an object of a derived class static storage.
class Extension {
public:
  /// The calling thread has just got \p Started, and holds no lock.
  virtual void threadStarted(Thread & /*Started*/) {}
  /// \p Ending, which may not be the calling thread, is leaving Running.
  virtual void threadEnding(Thread &Ending) REQUIRES(Ending.Lock) {
    (void)Ending;
  }

  /// \p Caller, which is the calling thread, is about to run its first fiber or
  /// runs it already.
  virtual void threadUsesFibers(Thread & /*Caller*/) {}

  /// The figures of \p Ended are being added to those of \p Group.
  virtual void addFigures(Thread & /*Ended*/, Thread & /*Group*/) {}
  /// The figures of \p Cleared are being set to 0.
  virtual void clearFigures(Thread & /*Cleared*/) {}

  /// A sample of \p Sampled fell on \p Path, which may be null. The extension
  /// may count it, and may change \p Path. This runs in a signal handler or on
  /// a background thread.
  virtual void noteSample(Thread & /*Sampled*/, Sample /*Taken*/,
                          Node *& /*Path*/) {}

  /// Only the calling thread exists in this forked child.
  virtual void restartInChild() {}
  /// The program is exiting, and the profile is about to be saved.
  virtual void beforeExit() {}

  /// Makes the runtime call this extension. A second call does nothing.
  void attach() { Attached[Index].store(this); }

  /// This extension's pointer in \p Owner. It is null at first, and outlives
  /// the thread as the Thread does.
  void *stateIn(Thread &Owner) const {
    return Owner.ExtensionStates[Index].load();
  }
  void setState(Thread &Owner, void *State) const {
    Owner.ExtensionStates[Index].store(State);
  }

  template <typename Visitor>
  static void forEach(Visitor Visit) PASSES_LOCKS_ON {
    for (Shared<Extension *> &Place : Attached)
      if (Extension *Found = Place.load())
        Visit(*Found);
  }

protected:
  constexpr explicit Extension(ExtensionId Id)
      : Index(static_cast<unsigned>(Id)) {}
  ~Extension() = default;

private:
  static inline Shared<Extension *> Attached[ExtensionCount];
  unsigned Index;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_EXTENSION_H
