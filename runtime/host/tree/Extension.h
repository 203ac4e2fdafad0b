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
#include <assert.h>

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
  void attach();
  bool isAttached() const { return Index < MaxExtensions; }

  /// This extension's pointer in \p Owner. It is null at first, and outlives
  /// the thread as the Thread does.
  void *stateIn(Thread &Owner) const {
    return isAttached() ? Owner.ExtensionStates[Index].load() : nullptr;
  }
  void setState(Thread &Owner, void *State) const {
    assert(isAttached());
    Owner.ExtensionStates[Index].store(State);
  }

  template <typename Visitor>
  static void forEach(Visitor Visit) PASSES_LOCKS_ON {
    for (unsigned I = 0; I < AttachedCount.load(); ++I)
      Visit(*Attached[I]);
  }

protected:
  ~Extension() = default;

private:
  static inline Extension *Attached[MaxExtensions];
  static inline Shared<unsigned> AttachedCount;
  unsigned Index = MaxExtensions;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_EXTENSION_H
