//===- Handoff.cpp - A call path on its way to other threads --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/Handoff.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

void beginHandoff(ompt_data_t &Data) {
  OpenMPThread *Maker = thisOpenMPThread();
  if (!Maker)
    return;
  if (!Maker->FreeHandoffs)
    Maker->FreeHandoffs = Maker->ReturnedHandoffs.exchange(nullptr);
  Handoff *Work = Maker->FreeHandoffs ? Maker->FreeHandoffs
                                      : create<Handoff>(Priority::Essential);
  if (!Work)
    return;
  Maker->FreeHandoffs = Work->NextFree;
  // In a root's entry that is not collected, the workers' time is the root's.
  Node *Collected = currentNode();
  Work->ChainedToolData.value = 0;
  Work->Maker.store(Maker);
  Work->IsUntiedTask = false;
  Work->DeviceStartNs = 0;
  Work->Path.store(Collected ? Collected : Context::current().node());
  storeProbeField(Data.value, reinterpret_cast<uintptr_t>(Work) ^ HandoffTag);
}

void endHandoff(ompt_data_t *Data) {
  Handoff *Done = handoffIn(Data);
  if (!Done)
    return;
  storeProbeField(Data->value, Done->ChainedToolData.value);
  Done->Epoch.store(Done->Epoch.load() + 1);
  OpenMPThread &Maker = *Done->Maker.load();
  if (existingOpenMPThread() == &Maker) {
    Done->NextFree = Maker.FreeHandoffs;
    Maker.FreeHandoffs = Done;
    return;
  }
  do
    Done->NextFree = Maker.ReturnedHandoffs.load();
  while (!Maker.ReturnedHandoffs.exchangeIf(Done->NextFree, Done));
}

Context takeOver(const Handoff &Work) {
  OpenMPThread *Worker = thisOpenMPThread();
  Node *Path = Work.Path.load();
  if (!Worker || !Path)
    return Context::suspended();
  if (Worker->LastForeignPath != Path) {
    Worker->LastForeignPath = Path;
    Worker->LastCopiedPath = &copyPath(CallingThread->Paths, *Path);
  }
  return Context::of(*Worker->LastCopiedPath);
}

} // namespace cygnet::runtime
