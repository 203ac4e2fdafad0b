//===- RunningKernels.cpp - The launches that one GPU has not finished ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/RunningKernels.h"
#include "host/base/System.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"

namespace cygnet::runtime {

static bool recordEvent(Vendor &Calls, void *&Event, void *Stream) {
  if (!Event)
    Event = Calls.createEvent();
  return Event &&
         Calls.call(GpuFunction::EventRecord, Event, Stream) == Vendor::Success;
}

static void push(Launch *&List, Launch &Added) {
  Added.Next = List;
  List = &Added;
}

void Launch::recordStart(Vendor &Calls, void *Stream) {
  if (Path && !recordEvent(Calls, Start, Stream))
    Path = nullptr;
}

bool Launch::recordEnd(Vendor &Calls, void *Stream) {
  return recordEvent(Calls, End, Stream);
}

const void *queueKeyOf(void *Stream) {
  return reinterpret_cast<uintptr_t>(Stream) == layout::PerThreadStream
             ? __builtin_thread_pointer()
             : Stream;
}

Launch *RunningKernels::begin(Node *Path) {
  Launch *Begun = Spare ? Spare : create<Launch>(Priority::Normal);
  if (!Begun)
    return nullptr;
  Spare = Begun->Next;
  Begun->Path = Path;
  return Begun;
}

void RunningKernels::cancel(Launch &Begun) { push(Spare, Begun); }

RunningKernels::Queue *RunningKernels::findOrAddQueue(const void *Key) {
  Queue *Found = nullptr;
  for (Queue *Listed = Queues; Listed; Listed = Listed->Next) {
    if (Listed->First && Listed->Key == Key)
      return Listed;
    if (!Listed->First)
      Found = Listed;
  }
  if (!Found && (Found = create<Queue>(Priority::Normal))) {
    Found->Next = Queues;
    Queues = Found;
  }
  if (Found)
    Found->Key = Key;
  return Found;
}

void RunningKernels::end(const void *QueueKey, Launch &Begun) {
  Queue *Running = findOrAddQueue(QueueKey);
  if (!Running)
    return cancel(Begun);
  Begun.Next = nullptr;
  (Running->First ? Running->Last->Next : Running->First) = &Begun;
  Running->Last = &Begun;
  ++Count;
}

void RunningKernels::collect(Vendor &Calls, Queue &Running) {
  while (Launch *Oldest = Running.First) {
    Calls.relaxCapture();
    float Ms = 0;
    // A launch that is not timed has recorded only its end.
    int Status =
        Calls.call(GpuFunction::EventElapsedTime, &Ms,
                   Oldest->Path ? Oldest->Start : Oldest->End, Oldest->End);
    if (Status == Vendor::NotReady)
      return;
    Running.First = Oldest->Next;
    --Count;
    bool IsTimed = Status == Vendor::Success && Oldest->Path && Ms >= 0;
    Oldest->DeviceNs =
        IsTimed ? static_cast<uint64_t>(double{Ms} * Millisecond) : 0;
    push(IsTimed ? Collected : Spare, *Oldest);
  }
}

void RunningKernels::collect(Vendor &Calls, const void *QueueKey) {
  for (Queue *Listed = Queues; Listed; Listed = Listed->Next)
    if (Listed->Key == QueueKey)
      collect(Calls, *Listed);
}

void RunningKernels::collectAll(Vendor &Calls) {
  for (Queue *Listed = Queues; Listed; Listed = Listed->Next)
    collect(Calls, *Listed);
  CountAfterSweep = Count;
}

bool RunningKernels::isIdleBesideOthers(const void *QueueKey) const {
  bool IsKnown = false;
  for (Queue *Listed = Queues; Listed; Listed = Listed->Next) {
    if (Listed->First && (Listed->Key == QueueKey || !Listed->Key))
      return false;
    IsKnown |= Listed->Key == QueueKey;
  }
  return IsKnown;
}

void RunningKernels::credit(uint64_t WaitedNs) {
  uint64_t AllNs = 0;
  for (Launch *Ended = Collected; Ended; Ended = Ended->Next)
    AllNs += Ended->DeviceNs;
  // The rest of a longer wait was for something else, such as a copy.
  double WaitedPart = WaitedNs < AllNs ? double(WaitedNs) / double(AllNs) : 1;
  while (Launch *Ended = Collected) {
    Collected = Ended->Next;
    push(Spare, *Ended);
    Thread *Caller = thisThread();
    Node *Path = Caller ? &copyPath(Caller->Paths, *Ended->Path) : nullptr;
    if (!Path || !format::isTarget(Path->kind()))
      continue;
    // The launch was recorded, even if recording has stopped since.
    addToCounter<&format::Transfer::Timed>(*Path);
    addToCounter<&format::Transfer::TimedNs>(*Path, Ended->DeviceNs);
    addToCounter<&format::Transfer::WaitedNs>(
        *Path, static_cast<uint64_t>(WaitedPart * double(Ended->DeviceNs)));
  }
}

void RunningKernels::forgetEvents() {
  for (Queue *Listed = Queues; Listed; Listed = Listed->Next)
    while (Launch *Lost = Listed->First) {
      Listed->First = Lost->Next;
      push(Spare, *Lost);
    }
  Count = CountAfterSweep = 0;
  Launch *Lists[] = {Collected, Spare};
  for (Launch *Listed : Lists)
    for (; Listed; Listed = Listed->Next)
      Listed->Start = Listed->End = nullptr;
}

} // namespace cygnet::runtime
