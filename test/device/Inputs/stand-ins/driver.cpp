// A stand-in for NVIDIA's driver, under the real libomptarget. It has two sm_90
// cards. Each kernel runs for KERNEL_MS, and adds 1 to all counters of its
// image. libomptarget wants every function that it may call, so driver.sh adds
// the others as functions that only succeed.
#include "DeviceImage.h"
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <thread>

using Clock = std::chrono::steady_clock;

struct CUstream_st {
  Clock::time_point BusyUntil;
};
struct CUmod_st : DeviceImage {
  using DeviceImage::DeviceImage;
};

template <typename Type, typename Value>
static CUresult give(Type *Place, Value Given) {
  *Place = (Type)Given;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *Count) { return give(Count, 2); }
CUresult cuDeviceGet(CUdevice *Device, int Number) {
  return give(Device, Number);
}
CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Attribute,
                              CUdevice) {
  switch (Attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return give(Value, 9);
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
    return give(Value, 0);
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
    return give(Value, 32);
  default:
    return give(Value, 1024);
  }
}
CUresult cuFuncGetAttribute(int *Value, CUfunction_attribute, CUfunction) {
  return give(Value, 1024);
}
CUresult cuCtxGetLimit(size_t *Value, CUlimit) { return give(Value, 1024); }
CUresult cuDeviceTotalMem(size_t *Bytes, CUdevice) {
  return give(Bytes, 1 << 30);
}
CUresult cuGetErrorString(CUresult, const char **Text) {
  return give(Text, "refused");
}
CUresult cuDevicePrimaryCtxGetState(CUdevice, unsigned *Flags, int *IsActive) {
  return give(Flags, *IsActive = 0);
}
CUresult cuDevicePrimaryCtxRetain(CUcontext *Context, CUdevice) {
  return give(Context, new char);
}
CUresult cuEventCreate(CUevent *Event, unsigned) {
  return give(Event, new char);
}

CUresult cuModuleLoadDataEx(CUmodule *Module, const void *Image, unsigned,
                            CUjit_option *, void **) {
  std::puts("image loaded");
  return give(Module, new CUmod_st(Image));
}
CUresult cuModuleGetFunction(CUfunction *Kernel, CUmodule Module,
                             const char *) {
  return give(Kernel, Module);
}
CUresult cuModuleGetGlobal(CUdeviceptr *Address, size_t *Bytes, CUmodule Module,
                           const char *Name) {
  auto Found = Module->Variables.find(Name);
  if (Found == Module->Variables.end())
    return CUDA_ERROR_NOT_FOUND;
  *Bytes = Found->second.Bytes;
  return give(Address, Found->second.Address);
}

CUresult cuStreamCreate(CUstream *Stream, unsigned Flags) {
  // The runtime relies on this when it reads a device that other threads use.
  if (Flags != CU_STREAM_NON_BLOCKING)
    std::abort();
  return give(Stream, new CUstream_st);
}
CUresult cuStreamQuery(CUstream Stream) {
  return Clock::now() < Stream->BusyUntil ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}
CUresult cuStreamSynchronize(CUstream Stream) {
  std::this_thread::sleep_until(Stream->BusyUntil);
  return CUDA_SUCCESS;
}
CUresult cuLaunchKernel(CUfunction Kernel, unsigned, unsigned, unsigned,
                        unsigned, unsigned, unsigned, unsigned, CUstream Stream,
                        void **, void **) {
  const char *Ms = std::getenv("KERNEL_MS");
  Stream->BusyUntil = std::max(Stream->BusyUntil, Clock::now()) +
                      std::chrono::milliseconds(Ms ? std::atoi(Ms) : 0);
  reinterpret_cast<CUmodule>(Kernel)->count("", 1);
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *Address, size_t Bytes) {
  return give(Address, std::calloc(1, Bytes));
}
CUresult cuMemAllocHost(void **Address, size_t Bytes) {
  return give(Address, std::calloc(1, Bytes));
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr To, const void *From, size_t Bytes,
                           CUstream) {
  std::memcpy(reinterpret_cast<void *>(To), From, Bytes);
  return CUDA_SUCCESS;
}
// A copy into pageable memory returns only when its stream has reached it.
CUresult cuMemcpyDtoHAsync(void *To, CUdeviceptr From, size_t Bytes,
                           CUstream Stream) {
  cuStreamSynchronize(Stream);
  std::memcpy(To, reinterpret_cast<void *>(From), Bytes);
  return CUDA_SUCCESS;
}
