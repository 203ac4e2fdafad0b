//===- RunningKernels.h - The launches that one GPU has not finished ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A launch lies between two events in its stream, which the device stamps as it
// reaches them. Later calls of the program ask whether the end event has
// happened. So the time costs no synchronisation:
//
//   host    record Start, launch, record End   ...   End has happened: collect
//   device                Start | kernel | End
//
// The runtime polls with EventElapsedTime, which reads only the events. The
// program may have destroyed the stream since the launch, or begun a capture in
// it, and hipEventQuery would then read the freed stream or spoil the capture.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_RUNNINGKERNELS_H
#define CYGNET_HOST_DEVICES_RUNNINGKERNELS_H

#include "host/devices/Vendor.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

struct Launch {
  Launch *Next;
  /// These are the vendor's events. They serve one launch after another.
  void *Start, *End;
  /// This is null if only the end matters, and not the time.
  Node *Path;
  uint64_t DeviceNs;

  /// Both functions block while the driver's queue is full, so the caller must
  /// hold no lock. recordEnd returns false if it fails.
  void recordStart(Vendor &Calls, void *Stream);
  bool recordEnd(Vendor &Calls, void *Stream);
};

/// Returns a key that identifies \p Stream. The handle alone does not, since
/// all per-thread default streams share one handle.
const void *queueKeyOf(void *Stream);

/// An object that is all zeros is valid and empty. The GPU must be the calling
/// thread's device wherever a Vendor is passed.
class RunningKernels {
public:
  /// These surround a launch. begin() returns null at the memory limit.
  Launch *begin(Node *Path);
  void end(const void *QueueKey, Launch &Begun);
  /// This replaces end() if the launch has failed.
  void cancel(Launch &Begun);

  /// These take the times of the launches that have ended, and never wait.
  void collect(Vendor &Calls, const void *QueueKey);
  void collectAll(Vendor &Calls);
  /// Whether so many launches have piled up that all streams should be polled.
  bool needsSweep() const { return Count > 2 * CountAfterSweep + 64; }

  /// Adds the times that were collected to the calling thread's tree. Those
  /// launches share \p WaitedNs, in proportion to their times.
  void credit(uint64_t WaitedNs = 0);

  bool empty() const { return !Count; }
  /// Whether the queue with \p QueueKey has had launches and has none left, and
  /// the default stream has none either.
  bool isIdleBesideOthers(const void *QueueKey) const;

  /// The GPU has been reset, so its events are gone.
  void forgetEvents();

private:
  /// The launches of one stream, which end in their order.
  struct Queue {
    Queue *Next;
    const void *Key;
    Launch *First, *Last;
  };

  Queue *findOrAddQueue(const void *Key);
  void collect(Vendor &Calls, Queue &Running);

  /// An empty queue may be taken for another stream.
  Queue *Queues;
  Launch *Collected, *Spare;
  unsigned Count, CountAfterSweep;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_RUNNINGKERNELS_H
