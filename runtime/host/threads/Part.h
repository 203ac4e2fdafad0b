//===- Part.h - How a feature plugs into the runtime ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The core knows threads, their call trees, and the calls and samples on each
// node. All else is a *part*: it derives from Part, overrides the events that
// concern it, and has a line in host/Parts.def.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_PART_H
#define CYGNET_HOST_THREADS_PART_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// Give an object of a derived class static storage. Probes may run before the
/// runtime starts, so any method may be called before start().
class Part {
public:
  virtual void start() {}
  /// Only the calling thread exists in this forked child, and all cells of the
  /// parent's live profile have become zeros.
  virtual void restartInChild() {}
  /// The program has called cygnet_reset, and each thread has been cleared.
  virtual void reset() {}
  /// \p Described is about to be saved, and the part may fill in its fields.
  virtual void describe(format::Process & /*Described*/) {}
  /// The program is exiting, and the profile is about to be saved.
  virtual void beforeExit() {}

  /// The calling thread has just got \p Started, and holds no lock.
  virtual void threadStarted(Thread & /*Started*/) {}
  /// In a forked child, the calling thread has got \p Own in place of
  /// \p Parents. The part has no state in \p Own yet.
  virtual void threadForked(Thread & /*Parents*/, Thread & /*Own*/) {}
  /// \p Ending, which may not be the calling thread, is leaving the phase
  /// Running.
  virtual void threadEnding(Thread &Ending) REQUIRES(Ending.Lock) {
    (void)Ending;
  }
  /// \p Caller, which is the calling thread, is about to run its first fiber or
  /// runs it already.
  virtual void threadUsesFibers(Thread & /*Caller*/) {}
  /// The figures of \p Ended are being added to those of \p Group. The core
  /// adds calls, samples and annexes.
  virtual void addFigures(Thread & /*Ended*/, Thread & /*Group*/) {}
  /// The figures of \p Cleared are being set to 0. The core clears calls,
  /// samples and annexes.
  virtual void clearFigures(Thread & /*Cleared*/) {}

  // correctPath and sampleCounted run in a signal handler or on the background
  // thread.

  /// \p Sampled was found on \p Path, which may be null or in another thread's
  /// tree. Returns the path on which the thread really is.
  virtual Node *correctPath(Thread & /*Sampled*/, Node *Path) { return Path; }
  /// The sample has been counted on \p Path, and the part may count it
  /// elsewhere too. The LengthNs and EndNs of \p Taken are set.
  virtual void sampleCounted(Thread & /*Sampled*/, Sample /*Taken*/,
                             Node & /*Path*/) {}
  /// The observer is about to look at the threads. Returns true to keep the
  /// looks frequent for a while.
  virtual bool beforeLook() { return false; }

  template <typename Visitor>
  static void forEach(Visitor Visit) PASSES_LOCKS_ON;

protected:
  ~Part() = default;
};

#define CYGNET_PART(Name) extern Part &Name##Part;
#include "host/Parts.def"

template <typename Visitor> void Part::forEach(Visitor Visit) {
#define CYGNET_PART(Name) Visit(Name##Part);
#include "host/Parts.def"
}

/// The \p State that the part \p Id keeps for each thread. It outlives the
/// thread, as the Thread does.
template <PartId Id, typename State> struct PerThread {
  /// Returns null if none has been made.
  static State *of(Thread &Owner) {
    return static_cast<State *>(placeIn(Owner).load());
  }
  /// A new state is zeros. Returns null at the memory limit.
  static State *findOrCreate(Thread &Owner,
                             Priority Level = Priority::Essential) {
    // A signal handler may create the state first.
    if (!of(Owner))
      placeIn(Owner).exchangeIf(nullptr, create<State>(Level));
    return of(Owner);
  }
  /// Hands the state on to a forked child's thread, and returns it.
  static State *inherit(Thread &Parents, Thread &Own) {
    placeIn(Own).store(of(Parents));
    return of(Own);
  }

private:
  static Shared<void *> &placeIn(Thread &Owner) {
    return Owner.PartStates[static_cast<unsigned>(Id)];
  }
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_PART_H
