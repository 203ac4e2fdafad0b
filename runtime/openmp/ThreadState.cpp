//===- ThreadState.cpp - OpenMP's state for each thread -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ThreadState.h"
#include "host/tree/Extension.h"
#include "host/tree/ThreadLife.h"
#include "openmp/LockTable.h"

namespace cygnet::runtime {

namespace {
class OpenMPExtension final : public Extension {
  void threadStarted(Thread &Started) override {
    // The state may be that of an earlier thread, which ended inside a region.
    if (OpenMPThread *State = openMPStateOf(Started)) {
      State->RegionEpoch.store(nullptr);
      State->UsedHeldLocks.store(0);
      State->Innermost = nullptr;
      State->UnsavedContexts = 0;
    }
  }

  void noteSample(Thread &Sampled, Sample Taken, Node *&Path) override {
    OpenMPThread *State = openMPStateOf(Sampled);
    if (!State)
      return;
    const Shared<uint64_t> *Epoch = State->RegionEpoch.load();
    if (Epoch && Epoch->load() != State->JoinedEpoch.load())
      Path = State->IdlePath.load();
    for (unsigned I = State->UsedHeldLocks.load(); I--;)
      if (State->HeldLocks[I].Address.load())
        State->HeldLocks[I].TakenAt.load()->SamplesWhileHeld.add(Taken);
  }

  void restartInChild() override {
    resetLockTableInChild();
    // These nodes are in the parent's tree.
    if (OpenMPThread *State = existingOpenMPThread()) {
      State->LastForeignPath = nullptr;
      State->IdlePath.store(nullptr);
    }
  }
} OpenMP;
} // namespace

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
