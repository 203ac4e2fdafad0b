//===- ThreadState.cpp - OpenMP's state for each thread -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ThreadState.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"
#include "openmp/LockTable.h"

namespace cygnet::runtime {

using ThreadsOpenMP = PerThread<PartId::OpenMP, OpenMPThread>;

namespace {
class OpenMPThreads final : public Part {
  void threadStarted(Thread &Started) override {
    // The state may be that of an earlier thread, which ended inside a region.
    if (OpenMPThread *State = openMPStateOf(Started)) {
      State->RegionEpoch.store(nullptr);
      State->TeamRegion.store(nullptr);
      State->Innermost = nullptr;
      State->UnsavedContexts = 0;
    }
  }

  void threadEnding(Thread &Ending) override {
    if (OpenMPThread *State = openMPStateOf(Ending))
      State->follow(nullptr);
  }

  Node *correctPath(Thread &Sampled, Node *Path) override {
    OpenMPThread *State = openMPStateOf(Sampled);
    const Shared<uint64_t> *Epoch = State ? State->RegionEpoch.load() : nullptr;
    return Epoch && Epoch->load() != State->JoinedEpoch.load()
               ? State->IdlePath.load()
               : Path;
  }

  void sampleCounted(Thread &Sampled, Sample Taken, Node &Path) override {
    OpenMPThread *State = openMPStateOf(Sampled);
    if (!State || !Path.Site || State->TeamRegion.load())
      return;
    // Blame on a lock's node means waiting for the lock, so blame for idle
    // workers goes to the node's parent.
    Node &Serial = format::isLock(Path.kind()) ? *Path.Parent : Path;
    if (unsigned Idle = State->Workers.load(); Idle && Serial.Site)
      addSample(Serial, format::SampleRole::Blamed,
                {Taken.Kind, Taken.Weight * Idle, Taken.Count});
  }

  void restartInChild() override { resetLockTableInChild(); }

  void threadForked(Thread &Parents, Thread &Own) override {
    // These nodes are in the parent's tree.
    if (OpenMPThread *State = ThreadsOpenMP::inherit(Parents, Own)) {
      State->LastForeignPath = nullptr;
      State->IdlePath.store(nullptr);
      State->Leader.store(nullptr);
      State->Workers.store(0);
    }
  }
} OpenMP;
} // namespace

Part &OpenMPPart = OpenMP;

void OpenMPThread::follow(OpenMPThread *NewLeader) {
  if (Leader.load() == NewLeader)
    return;
  if (OpenMPThread *Former = Leader.exchange(NewLeader))
    Former->Workers.add(-1);
  if (NewLeader)
    NewLeader->Workers.add(1);
}

OpenMPThread *openMPStateOf(Thread &Owner) { return ThreadsOpenMP::of(Owner); }

OpenMPThread *existingOpenMPThread() {
  return CallingThread ? openMPStateOf(*CallingThread) : nullptr;
}

OpenMPThread *thisOpenMPThread() {
  Thread *Caller = thisThread();
  return Caller ? ThreadsOpenMP::findOrCreate(*Caller) : nullptr;
}

} // namespace cygnet::runtime
