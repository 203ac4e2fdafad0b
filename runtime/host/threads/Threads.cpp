//===- Threads.cpp - The program's threads --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/Threads.h"
#include "host/tree/SlotsDefinition.h"
#include "host/tree/Tree.h"

CYGNET_DEFINE_SLOTS("object");

namespace cygnet::runtime {

__thread Thread *CallingThread;

static Shared<Thread *> FirstThread;
static Thread *LastThread GUARDED_BY(StructureLock);
static Shared<uint64_t> HighestThreadNumber;

Thread *firstThread() { return FirstThread.load(); }

void renumber(Thread &Emptied) {
  Emptied.Figures->Number = HighestThreadNumber.add(1) + 1;
  Emptied.Figures->TeamPlace.store(0);
}

void publish(Thread &Changed) {
  live::Thread &Shown = *Changed.Figures;
  const TimeTotals &Times = Changed.Times.recorded();
  // The caller has blocked signals, since it holds the Thread's lock.
  Shown.Lock.lock();
  Shown.Tid = Changed.Count == 1 ? Changed.Tid.load() : 0;
  Shown.Count = Changed.Count;
  copyBytes(Shown.Name, Changed.Name.data(), Changed.Name.size() + 1);
  Shown.SampledAtWallNs.store(0);
  Shown.SampledAtCpuNs.store(0);
  Shown.ReadAtWallNs = Changed.Times.lastReading().WallNs;
  Shown.ReadAtCpuNs = Changed.Times.lastReading().CpuNs;
  Shown.WallNs = Times.WallNs;
  Shown.CpuNs = Times.CpuNs;
  Shown.ReadyNs = Times.ReadyNs;
  Shown.Lock.unlock();
}

void forgetThreadList() {
  ScopedLock Changing(StructureLock);
  FirstThread.store(LastThread = nullptr);
  HighestThreadNumber.store(0);
}

Thread *createThread() {
  auto *Created = live::start() ? create<Thread>(Priority::Essential) : nullptr;
  if (!Created ||
      !(Created->Figures = live::append<live::Thread>(Priority::Essential)))
    return nullptr;
  renumber(*Created);
  if (!plantTree(Created->Paths, *live::list(Created->Figures)))
    return nullptr;
  ScopedLock Changing(StructureLock);
  (LastThread ? LastThread->Next : FirstThread).store(Created);
  return LastThread = Created;
}

} // namespace cygnet::runtime
