// A stand-in for CUDA's runtime; see Runtime.h. Its own rules are:
//
//   DeviceReset         Events die with the context, and variables start anew.
//   EventCreateWithFlags
//                       It refuses a flag that it does not know.
#include <cuda_runtime_api.h>
#include <utility>

#define API(Name) cuda##Name
using PointerAttributes = cudaPointerAttributes;
// Since CUDA 11, memory that the runtime does not know is no error.
constexpr cudaError_t StatusOfHostPointer = cudaSuccess;
constexpr bool SuccessClearsError = false;

#include "Runtime.h"

static Status reset(Gpu &Device) {
  // Threads still point to their own streams.
  std::list<Stream> Old = std::move(Device.Streams);
  Device = {};
  Device.Streams = std::move(Old);
  for (Stream &Destroyed : Device.Streams)
    Destroyed = {0, false, false, /*IsDestroyed=*/true};
  return Ok;
}

static bool takesEventFlags(unsigned Flags) {
  return !(Flags & ~(cudaEventBlockingSync | cudaEventDisableTiming |
                     cudaEventInterprocess));
}

static void beforeBlockingCopy() {}

extern "C" {
Status cudaEventRecord(EventHandle Handle, StreamHandle Queue) {
  return serve([&](Gpu &Device) { return record(Device, Handle, Queue); });
}
Status cudaEventQuery(EventHandle Handle) {
  return serve(
      [&](Gpu &Device) { return query(Device, eventOf(Device, Handle).AtMs); });
}
Status cudaLaunchKernel_ptsz(const void *Handle, dim3 Grid, dim3 Block,
                             void **Arguments, size_t Shared,
                             StreamHandle Queue) {
  return cudaLaunchKernel(Handle, Grid, Block, Arguments, Shared,
                          Queue ? Queue : cudaStreamPerThread);
}
Status cudaStreamGetId(StreamHandle Queue, unsigned long long *Id) {
  return serve([&](Gpu &Device) {
    *Id =
        reinterpret_cast<uintptr_t>(&streamOf(Device, Queue)) + Device.Context;
    return Ok;
  });
}

// Clang's generated code calls these.
void **__cudaRegisterFatBinary(void *Wrapper) { return registerImage(Wrapper); }
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
void __cudaRegisterFunction(void **Image, void *Stub, char *, char *Name) {
  registerName(Image, Stub, Name);
}
void __cudaRegisterVar(void **Image, void *Shadow, char *, char *Name) {
  registerName(Image, Shadow, Name);
}
Status __cudaPushCallConfiguration(dim3 Grid, dim3 Block, size_t Shared,
                                   StreamHandle Queue) {
  return Configuration = {Grid, Block, Shared, Queue}, Ok;
}
Status __cudaPopCallConfiguration(dim3 *Grid, dim3 *Block, size_t *Shared,
                                  StreamHandle *Queue) {
  return popConfiguration(Grid, Block, Shared, Queue);
}
}
