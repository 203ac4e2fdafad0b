//===- Vendor.cpp - Calling CUDA or HIP behind the program's back ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/Vendor.h"

namespace cygnet::runtime {

static constexpr void *DefaultStream = nullptr;

bool Vendor::hasError() const {
  return has(GpuFunction::PeekAtLastError) &&
         call(GpuFunction::PeekAtLastError) != Success;
}

Vendor::Vendor(const layout::GpuInterface &Interface)
    : Interface(Interface), HasPendingError(hasError()) {}

Vendor::~Vendor() {
  if (IsRelaxed)
    call(GpuFunction::ThreadExchangeStreamCaptureMode, &OtherCaptureMode);
  if (!HasPendingError && hasError())
    call(GpuFunction::GetLastError);
}

void Vendor::relaxCapture() {
  constexpr int Relaxed = 2;
  if (IsRelaxed)
    return;
  OtherCaptureMode = Relaxed;
  IsRelaxed = call(GpuFunction::ThreadExchangeStreamCaptureMode,
                   &OtherCaptureMode) == Success;
}

int Vendor::currentDevice() const {
  int Device = -1;
  return call(GpuFunction::GetDevice, &Device) == Success ? Device : -1;
}

bool Vendor::isCapturing(void *Stream) const {
  int CaptureStatus = 0;
  // The default stream returns an error while a stream that it waits for
  // captures.
  return call(GpuFunction::StreamIsCapturing, Stream, &CaptureStatus) ==
             CaptureImplicit ||
         CaptureStatus;
}

bool Vendor::canCopyAtOnce() {
  relaxCapture();
  return !isCapturing(DefaultStream) &&
         call(GpuFunction::StreamQuery, DefaultStream) != NotReady;
}

uint64_t Vendor::contextId() const {
  unsigned long long Id = 0;
  // Each context has a default stream of its own, and no id is used twice.
  return has(GpuFunction::StreamGetId) && !isCapturing(DefaultStream) &&
                 call(GpuFunction::StreamGetId, DefaultStream, &Id) == Success
             ? Id + 1
             : 0;
}

void *Vendor::createEvent() const {
  void *Event = nullptr;
  auto Create = [&](unsigned Flags) {
    return call(GpuFunction::EventCreateWithFlags, &Event, Flags) == Success;
  };
  // Without this flag, an event of HIP flushes the device's caches, which slows
  // the next kernel. Early versions of HIP 5 refuse the flag.
  constexpr unsigned DisableSystemFence = 0x20000000;
  bool IsHip = api() == layout::DeviceApi::Hip;
  return (IsHip && Create(DisableSystemFence)) || Create(0) ? Event : nullptr;
}

void Vendor::load(const void *Kernel) const {
  long Attributes[64];
  call(GpuFunction::FuncGetAttributes, Attributes, Kernel);
}

bool Vendor::isDeviceMemory(const void *Address) const {
  // The values of Type differ between versions, and later ones add fields.
  struct {
    int Type, Device;
    void *DevicePointer, *HostPointer;
    long Later[32];
  } Attributes{};
  return call(GpuFunction::PointerGetAttributes, &Attributes, Address) ==
             Success &&
         Attributes.DevicePointer && !Attributes.HostPointer;
}

} // namespace cygnet::runtime
