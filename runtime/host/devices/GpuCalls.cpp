//===- GpuCalls.cpp - What a call of CUDA or HIP adds to the profile ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A launch gets a node beneath the path that makes it, and the library call
// hangs beneath that. A thread's copies go to the kernels next to them:
//
//   copy to the device, launch fill, launch sum, copy from the device, wait
//
//   main > fill [kernel]   has the first copy's bytes
//   main > sum [kernel]    has the second one's
//
// The time of a wait is shared among the kernels that end during it.
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Random.h"
#include "host/devices/DeviceCounts.h"
#include "host/devices/DeviceLock.h"
#include "host/devices/GpuUnits.h"
#include "host/devices/OpenMPUnits.h"
#include "host/os/Settings.h"
#include "host/process/Process.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Context.h"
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
  Node *Path;
  Context Before;
  uint64_t StartNs;
};
static_assert(sizeof(CallState) <= sizeof(GpuCall::Private));
} // namespace

static __thread uint64_t BytesForNextKernel;
static __thread Node *LastKernel;

static CallState &stateOf(GpuCall &Call) {
  return *reinterpret_cast<CallState *>(Call.Private);
}

static Node *kernelNode(const GpuCall &Call) {
  Node *Caller = Call.Named || Call.Launcher ? currentNode() : nullptr;
  if (!Caller)
    return nullptr;
  const layout::Site *Named = Call.Named;
  if (!Named) {
    const layout::GpuKernel *Known =
        Call.Kernel ? findKernel(Call.Kernel) : nullptr;
    Named = Known ? Known->Named : Call.Launcher;
  }
  return Named ? &findCallee(*Caller, *Named) : nullptr;
}

/// Returns whether the kernel may not be loaded yet.
static bool openLaunch(const GpuCall &Call, CallState &State, Vendor &Calls) {
  DeviceLock Locked;
  Gpu *Device = Locked ? currentGpu(Calls) : nullptr;
  if (!Device || Calls.isCapturing(Call.Stream))
    return false;
  State.Device = Device;
  ++Device->OpenLaunches;
  State.Path = kernelNode(Call);
  bool IsTimed =
      State.Path && IsRecording.load() && settings().Time != TimeMode::Off;
  if (Call.Action != GpuAction::Launch || !(IsTimed || countsOnGpus()))
    return false;
  if (!Calls.hasPendingError())
    Device->noticeReset(Calls);
  State.Begun = Device->Kernels.begin(IsTimed ? State.Path : nullptr);
  const void *&Loaded = Device->Loaded[static_cast<uint8_t>(
      mixBits(reinterpret_cast<uintptr_t>(Call.Kernel)))];
  bool IsNew = IsTimed && Call.Kernel && Loaded != Call.Kernel;
  Loaded = Call.Kernel;
  return IsNew;
}

static void beginLaunch(const GpuCall &Call, CallState &State) {
  Vendor Calls(*Call.Interface);
  bool MayBeUnloaded = openLaunch(Call, State, Calls);
  if (State.Path) {
    State.Before = Context::current();
    Context::of(*State.Path).makeCurrent();
  }
  // Loading may take seconds, which must not lie between the two events.
  if (MayBeUnloaded)
    Calls.load(Call.Kernel);
  if (State.Begun)
    State.Begun->recordStart(Calls, Call.Stream);
}

static void countLaunch(Node *Path) {
  LastKernel = Path && format::isTarget(Path->kind()) ? Path : nullptr;
  if (Path)
    countDeviceLaunch(*Path);
  if (LastKernel)
    count<&format::Transfer::ToDevice>(*LastKernel, BytesForNextKernel);
  BytesForNextKernel = 0;
}

static void endLaunch(const GpuCall &Call, CallState &State,
                      bool HasSucceeded) {
  // In HIP 5, any call after a launch that has failed would wipe out its error.
  bool IsRecorded = false, HasPendingError = false;
  if (HasSucceeded && State.Begun) {
    Vendor Calls(*Call.Interface);
    IsRecorded = State.Begun->recordEnd(Calls, Call.Stream);
    HasPendingError = Calls.hasPendingError();
  }
  if (State.Before)
    State.Before.makeCurrent();
  // A launch has a device only if beginLaunch could take this lock.
  DeviceLock Locked;
  Gpu &Device = *State.Device;
  --Device.OpenLaunches;
  if (HasSucceeded) {
    countLaunch(State.Path);
    noteLaunch(Device);
  }
  if (!IsRecorded) {
    if (State.Begun)
      Device.Kernels.cancel(*State.Begun);
    return;
  }
  // A program may use each stream only once, so all streams are polled from
  // time to time.
  if (Device.Kernels.needsSweep())
    Device.visit(*Call.Interface,
                 [&](Vendor &Calls) { Device.Kernels.collectAll(Calls); });
  else if (Vendor Calls(*Call.Interface); !HasPendingError)
    Device.Kernels.collect(Calls, queueKeyOf(Call.Stream));
  Device.Kernels.end(queueKeyOf(Call.Stream), *State.Begun);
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
  if (!Call.Bytes || !IsRecording.load() || !currentNode())
    return;
  CopyDirection Direction = directionOf(Call);
  if (Direction == CopyDirection::ToDevice)
    BytesForNextKernel += Call.Bytes;
  else if (Direction == CopyDirection::FromDevice && LastKernel)
    count<&format::Transfer::FromDevice>(*LastKernel, Call.Bytes);
}

/// Collects the kernels that \p Call may wait for, and shares \p WaitedNs among
/// them.
static void collectAwaited(const GpuCall &Call, Gpu &Device, uint64_t WaitedNs,
                           bool Reads) {
  if (Device.Kernels.empty() && !Reads)
    return;
  bool IsForStream = Call.Action == GpuAction::WaitForStream ||
                     Call.Action == GpuAction::AsyncCopy;
  const void *QueueKey = queueKeyOf(Call.Stream);
  Device.visit(*Call.Interface, [&](Vendor &Calls) {
    Device.noticeReset(Calls);
    if (IsForStream)
      Device.Kernels.collect(Calls, QueueKey);
    else
      Device.Kernels.collectAll(Calls);
    if (Reads)
      readIfIdle(Device, Calls);
    if (Reads && IsForStream)
      readBesideKernels(Device, Call.Stream);
  });
  Device.Kernels.credit(WaitedNs);
}

static bool mayBlock(const GpuCall &Call) {
  // Even an asynchronous copy blocks if it is to pageable memory.
  return Call.Action == GpuAction::AsyncCopy
             ? Call.Direction == CopyDirection::FromDevice ||
                   Call.Direction == CopyDirection::ByAddresses
             : Call.Action != GpuAction::Poll;
}

namespace {
class Devices final : public Part {
  /// A forked child can use none of its parent's devices.
  void restartInChild() override {
    DeviceLock::resetInChild();
    BytesForNextKernel = 0;
    LastKernel = nullptr;
    forgetGpus();
    forgetGpuCounters();
    forgetOpenMPUnits();
    forgetDeviceCounts();
  }
} AllDevices;
} // namespace

Part &DevicesPart = AllDevices;

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(before_gpu_call)(GpuCall *Call) {
  noticeFork();
  CallState &State = stateOf(*Call);
  if (layout::isLaunch(Call->Action))
    return beginLaunch(*Call, State);
  if (!mayBlock(*Call))
    return;
  DeviceLock Locked;
  Gpu *Device = Locked ? currentGpuIfUsed(*Call->Interface) : nullptr;
  if (Device && Call->Action == GpuAction::Reset)
    return prepareForReset(*Device, *Call->Interface);
  if (!Device)
    return;
  // The host does not wait for the kernels that have ended already.
  collectAwaited(*Call, *Device, 0, /*Reads=*/false);
  State.Device = Device;
  State.StartNs = monotonicNs();
}

void CYGNET_ENTRY(after_gpu_call)(GpuCall *Call, int Status) {
  CallState &State = stateOf(*Call);
  if (layout::isLaunch(Call->Action))
    return State.Device ? endLaunch(*Call, State, Status == Vendor::Success)
                        : void();
  bool IsCopyOnly = Call->Action == GpuAction::AsyncCopy;
  if (Status != Vendor::Success ||
      (IsCopyOnly && Vendor(*Call->Interface).isCapturing(Call->Stream)))
    return;
  uint64_t WaitedNs =
      State.StartNs ? lessOrZero(monotonicNs(), State.StartNs) : 0;
  DeviceLock Locked;
  if (!Locked)
    return;
  countCopy(*Call);
  if (Gpu *Device = Call->Action == GpuAction::Poll
                        ? currentGpuIfUsed(*Call->Interface)
                        : State.Device)
    collectAwaited(*Call, *Device, WaitedNs,
                   /*Reads=*/!IsCopyOnly && isReadDue(*Device));
}
