//===- Gpus.cpp - The CUDA and HIP devices that the program uses ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/Gpus.h"
#include "host/base/Caveats.h"
#include "host/devices/DeviceCounts.h"
#include "host/os/BackgroundThread.h"
#include <pthread.h>

namespace cygnet::runtime {

static Gpu *FirstGpu;

Gpu *firstGpu() { return FirstGpu; }

void forgetGpus() { FirstGpu = nullptr; }

static Gpu *findGpu(layout::DeviceApi Api, int Number) {
  Gpu *Listed = FirstGpu;
  while (Listed && (Listed->Api != Api || Listed->Number != Number))
    Listed = Listed->Next;
  return Listed;
}

Gpu *currentGpuIfUsed(const layout::GpuInterface &Interface) {
  Gpu *Used = FirstGpu;
  while (Used && (Used->Api != Interface.Api || !Used->HasRun))
    Used = Used->Next;
  if (Used)
    Used = findGpu(Interface.Api, Vendor(Interface).currentDevice());
  return Used && Used->HasRun ? Used : nullptr;
}

Gpu *currentGpu(const Vendor &Calls) {
  int Number = Calls.currentDevice();
  if (Number < 0 || Number >= MostDevices)
    return nullptr;
  Gpu *Current = findGpu(Calls.api(), Number);
  if (Current || !(Current = create<Gpu>(Priority::Essential)))
    return Current;
  Current->Next = FirstGpu;
  Current->Api = Calls.api();
  Current->Number = Number;
  return FirstGpu = Current;
}

void Gpu::noticeReset(Vendor &Calls) {
  uint64_t Id = Calls.contextId();
  if (Id && ContextId && Id != ContextId) {
    Kernels.forgetEvents();
    if (hasCaveat(CaveatCode::DeviceCountsPending))
      addCaveat(CaveatCode::DeviceCountsLost);
  }
  ContextId = Id ? Id : ContextId;
}

bool Gpu::settle(Vendor &Calls, uint64_t PatienceNs) {
  noticeReset(Calls);
  bool IsIdle = pollUntil(IsStuck ? 0 : PatienceNs, [&] {
    Kernels.collectAll(Calls);
    return Kernels.empty() && !OpenLaunches && Calls.canCopyAtOnce();
  });
  IsStuck = !IsIdle && (IsStuck || PatienceNs);
  return IsIdle;
}

void Gpu::visit(const layout::GpuInterface &Interface, void *Work,
                void (*Run)(void *, Vendor &)) {
  Gpu *Current = currentGpuIfUsed(Interface);
  if (Vendor Calls(Interface); Current && !Calls.hasPendingError()) {
    if (Current != this)
      Calls.call(GpuFunction::SetDevice, Number);
    Run(Work, Calls);
    if (Current != this)
      Calls.call(GpuFunction::SetDevice, Current->Number);
    return;
  }
  // A helper thread does the work. On this thread, restoring the current device
  // could create a context on it, and a failed query could replace the
  // program's pending error.
  auto RunElsewhere = [&] {
    Vendor Calls(Interface);
    if (Calls.call(GpuFunction::SetDevice, Number) == Vendor::Success)
      Run(Work, Calls);
  };
  auto Start = [](void *Erased) -> void * {
    (*static_cast<decltype(RunElsewhere) *>(Erased))();
    return nullptr;
  };
  // The runtime has one thread at most, and the background thread cannot call a
  // vendor's runtime.
  pauseBackgroundThread();
  if (pthread_t Helper;
      pthread_create(&Helper, nullptr, Start, &RunElsewhere) == 0)
    pthread_join(Helper, nullptr);
  resumeBackgroundThread();
}

} // namespace cygnet::runtime
