//===- DeviceMemory.cpp - A device's memory, through OpenMP or CUDA -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/DeviceMemory.h"

namespace cygnet::runtime {

using layout::DeviceApi;
using layout::DeviceUnit;

namespace {
// In the order of layout::DeviceFunctionNames.
enum OpenMPFunction { NumDevices, InitialDevice, MappedPointer, TargetMemcpy };
enum CudaFunction { GetDevice, SetDevice, Synchronize, FromSymbol, Memcpy };
constexpr int CudaDeviceToHost = 2;
} // namespace

template <typename Result, typename... Types>
static Result call(const DeviceUnit &Unit, int Function, Types... Arguments) {
  return reinterpret_cast<Result (*)(Types...)>(Unit.Functions[Function])(
      Arguments...);
}

int openMPDeviceCount(const DeviceUnit &Unit) {
  return Unit.Functions[MappedPointer] && Unit.Functions[NumDevices]
             ? call<int>(Unit, NumDevices)
             : 0;
}

int currentCudaDevice(const DeviceUnit &Unit) {
  int Device = -1;
  return call<int>(Unit, GetDevice, &Device) == 0 ? Device : -1;
}

DeviceMemory::DeviceMemory(const DeviceUnit &Unit, int Device)
    : Unit(Unit), Device(Device) {
  if (Unit.Api != DeviceApi::Cuda)
    return;
  PreviousDevice = currentCudaDevice(Unit);
  if (PreviousDevice != Device)
    call<int>(Unit, SetDevice, Device);
}

DeviceMemory::~DeviceMemory() {
  if (PreviousDevice >= 0 && PreviousDevice != Device)
    call<int>(Unit, SetDevice, PreviousDevice);
}

bool DeviceMemory::findTable(char *&Table) const {
  if (Unit.Api == DeviceApi::Cuda)
    return call<int>(Unit, Synchronize) == 0 &&
           call<int>(Unit, FromSymbol, &Table, Unit.Anchor, sizeof(Table),
                     size_t{0}, CudaDeviceToHost) == 0;
  // A device that ran nothing has not loaded the image.
  void *Anchor = call<void *>(Unit, MappedPointer, Unit.Anchor, Device);
  return !Anchor || copy(&Table, Anchor, sizeof(Table));
}

bool DeviceMemory::copy(void *ToHost, const void *FromDevice,
                        size_t Bytes) const {
  if (Unit.Api == DeviceApi::Cuda)
    return call<int>(Unit, Memcpy, ToHost, FromDevice, Bytes,
                     CudaDeviceToHost) == 0;
  return call<int>(Unit, TargetMemcpy, ToHost, FromDevice, Bytes, size_t{0},
                   size_t{0}, call<int>(Unit, InitialDevice), Device) == 0;
}

} // namespace cygnet::runtime
