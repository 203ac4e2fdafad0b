// A stand-in for CUDA's runtime; see Runtime.h.
#include <cuda_runtime_api.h>
#include <utility>

#define API(Name) cuda##Name
using PointerAttributes = cudaPointerAttributes;
// Since CUDA 11, memory that the runtime does not know is no error.
constexpr cudaError_t StatusOfHostPointer = cudaSuccess;
constexpr bool SuccessClearsError = false;

#include "Runtime.h"

extern "C" {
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
