//===- GpuCalls.cpp - What a call of CUDA or HIP adds to the profile ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/GpuCalls.h"
#include "host/base/Settings.h"
#include "host/devices/DeviceCounts.h"
#include "host/devices/DeviceLock.h"
#include "host/devices/GpuUnits.h"
#include "host/devices/OpenMPUnits.h"
#include "host/tree/Context.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

using layout::CopyDirection;
using layout::GpuAction;
using layout::GpuCall;

namespace {
/// This is what GpuCall::Private holds.
struct CallState {
  Gpu *Device;
  Launch *Begun;
  Node *Row;
  Context Before;
  uint64_t StartNs;
};
static_assert(sizeof(CallState) <= sizeof(GpuCall::Private));
} // namespace

static __thread uint64_t BytesForNextKernel;
static __thread DetailedNode *LastKernel;

static CallState &stateOf(GpuCall &Call) {
  return *reinterpret_cast<CallState *>(Call.Private);
}

static Node *kernelRow(const GpuCall &Call) {
  Node *Caller = Call.Named ? currentNode() : nullptr;
  if (!Caller)
    return nullptr;
  const layout::GpuKernel *Known =
      Call.Kernel ? findKernel(Call.Kernel) : nullptr;
  const layout::Site *Named = Known ? Known->Named : Call.Named;
  return Named ? &findCallee(*Caller, *Named) : nullptr;
}

static void beginLaunch(GpuCall &Call, CallState &State) {
  Vendor Calls(*Call.Interface);
  Gpu *Device = currentGpu(Calls);
  if (!Device || Calls.isCapturing(Call.Stream))
    return;
  State.Device = Device;
  ++Device->OpenLaunches;
  State.Row = kernelRow(Call);
  bool IsTimed =
      State.Row && IsRecording.load() && settings().Time != TimeMode::Off;
  if (Call.Action == GpuAction::Launch && (IsTimed || countsOnGpus())) {
    Device->noticeReset(Calls);
    State.Begun = Device->Kernels.begin(Calls, Call.Stream,
                                        IsTimed ? State.Row : nullptr);
  }
  if (State.Row) {
    State.Before = Context::current();
    Context::of(*State.Row).makeCurrent();
  }
}

static void countLaunch(Node *Row) {
  LastKernel = Row ? detailsOf(*Row) : nullptr;
  if (Row)
    record(Row->SlowCalls);
  if (LastKernel)
    record((*LastKernel)[Detail::BytesToDevice], BytesForNextKernel);
  BytesForNextKernel = 0;
}

static void endLaunch(GpuCall &Call, CallState &State, bool HasSucceeded) {
  if (State.Before)
    State.Before.makeCurrent();
  Gpu &Device = *State.Device;
  --Device.OpenLaunches;
  // In HIP 5, any further call would wipe out the launch's error.
  if (!HasSucceeded) {
    if (State.Begun)
      Device.Kernels.cancel(*State.Begun);
    return;
  }
  countLaunch(State.Row);
  noteLaunch(Device);
  if (!State.Begun)
    return;
  Vendor Calls(*Call.Interface);
  Device.Kernels.end(Calls, Call.Stream, *State.Begun);
  Device.Kernels.credit();
}

static CopyDirection directionOf(const GpuCall &Call) {
  if (Call.Direction != CopyDirection::ByAddresses)
    return Call.Direction;
  Vendor Calls(*Call.Interface);
  if (Calls.hasPendingError())
    return Call.Direction;
  bool IsToDevice = !Call.To || Calls.isDeviceMemory(Call.To);
  bool IsFromDevice = !Call.From || Calls.isDeviceMemory(Call.From);
  if (IsToDevice == IsFromDevice)
    return Call.Direction;
  return IsToDevice ? CopyDirection::ToDevice : CopyDirection::FromDevice;
}

static void countCopy(const GpuCall &Call) {
  if (!Call.Bytes || !IsRecording.load() || !currentNode() ||
      (Call.Action == GpuAction::AsyncCopy &&
       Vendor(*Call.Interface).isCapturing(Call.Stream)))
    return;
  CopyDirection Direction = directionOf(Call);
  if (Direction == CopyDirection::ToDevice)
    BytesForNextKernel += Call.Bytes;
  else if (Direction == CopyDirection::FromDevice && LastKernel)
    record((*LastKernel)[Detail::BytesFromDevice], Call.Bytes);
}

static void collectAwaited(const GpuCall &Call, Gpu &Device, Vendor &Calls) {
  if (Device.Kernels.empty())
    return;
  Device.noticeReset(Calls);
  if (Call.Action == GpuAction::WaitForStream)
    Device.Kernels.collect(Calls, Call.Stream);
  else
    Device.Kernels.collectAll(Calls);
}

static void beginWait(GpuCall &Call, CallState &State) {
  if (!(State.Device = currentGpuIfUsed(*Call.Interface)))
    return;
  // The host does not wait for the kernels that have ended already.
  if (Vendor Calls(*Call.Interface); !Calls.hasPendingError())
    collectAwaited(Call, *State.Device, Calls);
  State.Device->Kernels.credit();
  State.StartNs = monotonicNs();
}

static void endWait(const GpuCall &Call, Gpu &Device, uint64_t WaitedNs) {
  Vendor Calls(*Call.Interface);
  // After these two, no query can fail and so replace a pending error.
  if (!Calls.hasPendingError() || Call.Action == GpuAction::WaitForDevice ||
      Call.Action == GpuAction::WaitForStream)
    collectAwaited(Call, Device, Calls);
  Device.Kernels.credit(WaitedNs);
  passSafePoint(Device, Calls);
}

void beginGpuCall(GpuCall &Call) {
  if (Call.Action == GpuAction::Poll || Call.Action == GpuAction::AsyncCopy)
    return;
  DeviceLock Locked;
  if (!Locked)
    return;
  if (layout::isLaunch(Call.Action))
    beginLaunch(Call, stateOf(Call));
  else if (Call.Action != GpuAction::Reset)
    beginWait(Call, stateOf(Call));
  else if (Gpu *Device = currentGpuIfUsed(*Call.Interface))
    prepareForReset(*Device, *Call.Interface);
}

void endGpuCall(GpuCall &Call, int Status) {
  CallState &State = stateOf(Call);
  bool IsLaunch = layout::isLaunch(Call.Action);
  if (IsLaunch ? !State.Device : Status != Vendor::Success)
    return;
  uint64_t WaitedNs = State.StartNs ? advance(State.StartNs, monotonicNs()) : 0;
  DeviceLock Locked;
  if (!Locked)
    return;
  if (IsLaunch)
    return endLaunch(Call, State, Status == Vendor::Success);
  countCopy(Call);
  if (Gpu *Device = Call.Action == GpuAction::Poll
                        ? currentGpuIfUsed(*Call.Interface)
                        : State.Device)
    endWait(Call, *Device, WaitedNs);
}

void noteOlderCudaCall(GpuAction Action) {
  DeviceLock Locked;
  const layout::GpuInterface *Interface =
      Locked ? findInterface(layout::DeviceApi::Cuda) : nullptr;
  if (!Interface)
    return;
  if (Action == GpuAction::Reset) {
    if (Gpu *Device = currentGpuIfUsed(*Interface))
      prepareForReset(*Device, *Interface);
  } else if (Gpu *Device = currentGpu(Vendor(*Interface))) {
    noteLaunch(*Device);
  }
}

void forgetDevices() {
  DeviceLock::resetInChild();
  BytesForNextKernel = 0;
  LastKernel = nullptr;
  forgetGpus();
  forgetGpuCounters();
  forgetOpenMPUnits();
  forgetDeviceCounts();
}

} // namespace cygnet::runtime
