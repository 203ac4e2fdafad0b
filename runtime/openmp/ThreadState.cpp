//===- ThreadState.cpp - OpenMP's state for each thread -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ThreadState.h"
#include "host/tree/Annexes.h"
#include "host/tree/Extension.h"
#include "host/tree/ThreadLife.h"
#include "openmp/LockTable.h"

namespace cygnet::runtime {

namespace {
class OpenMPExtension final : public Extension {
public:
  constexpr OpenMPExtension() : Extension(ExtensionId::OpenMP) {}

private:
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
    // Blame on a lock's own path is that of waiting for the lock.
    Node *Serial = Path && Path->Site && format::isLock(Path->kind())
                       ? Path->Parent
                       : Path;
    if (Idle && Serial && Serial->Site)
      blame(Sampled, *Serial, {Taken.Kind, Taken.Weight * Idle, Taken.Count});
  }

  void restartInChild() override {
    resetLockTableInChild();
    // These nodes are in the parent's tree.
    if (OpenMPThread *State = existingOpenMPThread()) {
      State->LastForeignPath = nullptr;
      State->IdlePath.store(nullptr);
      State->Leader.store(nullptr);
      State->Workers.store(0);
    }
  }
} OpenMP;
} // namespace

void OpenMPThread::follow(OpenMPThread *NewLeader) {
  if (Leader.load() == NewLeader)
    return;
  if (OpenMPThread *Former = Leader.exchange(NewLeader))
    Former->Workers.add(-1);
  if (NewLeader)
    NewLeader->Workers.add(1);
}

void attachOpenMPToRuntime() { OpenMP.attach(); }

OpenMPThread *openMPStateOf(Thread &Owner) {
  return static_cast<OpenMPThread *>(OpenMP.stateIn(Owner));
}

OpenMPThread *existingOpenMPThread() {
  return CallingThread ? openMPStateOf(*CallingThread) : nullptr;
}

OpenMPThread *thisOpenMPThread() {
  Thread *Caller = thisThread();
  if (!Caller)
    return nullptr;
  if (OpenMPThread *State = openMPStateOf(*Caller))
    return State;
  auto *Created = create<OpenMPThread>(Priority::Essential);
  OpenMP.setState(*Caller, Created);
  return Created;
}

} // namespace cygnet::runtime
