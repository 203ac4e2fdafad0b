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

  void noteSample(Thread &Sampled, Sample Taken, Node *&Path) override {
    OpenMPThread *State = openMPStateOf(Sampled);
    if (!State)
      return;
    const Shared<uint64_t> *Epoch = State->RegionEpoch.load();
    if (Epoch && Epoch->load() != State->JoinedEpoch.load())
      Path = State->IdlePath.load();
    unsigned Idle = State->TeamRegion.load() ? 0 : State->Workers.load();
    // Blame on a lock's node means waiting for the lock, so blame for idle
    // workers goes to the node's parent.
    Node *Serial = Path && Path->Site && format::isLock(Path->kind())
                       ? Path->Parent
                       : Path;
    if (Idle && Serial && Serial->Site)
      addSample(copyPath(Sampled.Paths, *Serial), format::SampleRole::Blamed,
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
