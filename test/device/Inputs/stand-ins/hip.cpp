// A stand-in for the runtime of HIP 5; see Runtime.h.
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <utility>

#define API(Name) hip##Name
using PointerAttributes = hipPointerAttribute_t;
constexpr hipError_t StatusOfHostPointer = hipErrorInvalidValue;
// hipGetLastError gives the result of the last call, whatever that was.
constexpr bool SuccessClearsError = true;

#include "Runtime.h"

// Clang's generated code calls these.
extern "C" {
void **__hipRegisterFatBinary(void *Wrapper) { return registerImage(Wrapper); }
void __hipUnregisterFatBinary(void **) {}
void __hipRegisterFunction(void **Image, void *Handle, char *, char *Name) {
  registerName(Image, Handle, Name);
}
void __hipRegisterVar(void **Image, void *Shadow, char *, char *Name) {
  registerName(Image, Shadow, Name);
}
Status __hipPushCallConfiguration(dim3 Grid, dim3 Block, size_t Shared,
                                  StreamHandle Queue) {
  return Configuration = {Grid, Block, Shared, Queue}, Ok;
}
Status __hipPopCallConfiguration(dim3 *Grid, dim3 *Block, size_t *Shared,
                                 StreamHandle *Queue) {
  return popConfiguration(Grid, Block, Shared, Queue);
}
}
