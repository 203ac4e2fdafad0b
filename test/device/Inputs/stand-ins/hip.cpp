// A stand-in for HIP's runtime; see Runtime.h. It has the prototypes of HIP 5,
// and these rules from the source of ROCm 6.2 and 6.3 (hipamd/src in clr):
//
//   EventQuery          It reads the stream in which the event was recorded,
//                       even a destroyed one, and spoils a capture in it.
//   EventElapsedTime    It reads only the events.
//   EventRecord         It dereferences hipStreamLegacy. The event flushes the
//                       caches unless it has hipEventDisableSystemFence.
//   Memcpy, MemcpyFromSymbol
//                       They spoil every capture, on any device and in any
//                       mode. Their forms for streams do not.
//   DeviceReset         It destroys streams, and keeps variables and events.
//   LaunchKernel_spt    Both null and hipStreamLegacy mean the thread's stream.
//
// If OLD_HIP is set, it refuses hipEventDisableSystemFence, as HIP 5.2 does.
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <utility>

#define API(Name) hip##Name
using PointerAttributes = hipPointerAttribute_t;
constexpr hipError_t StatusOfHostPointer = hipErrorInvalidValue;
// hipGetLastError gives the result of the last call, whatever that was.
constexpr bool SuccessClearsError = true;

#include "Runtime.h"

constexpr unsigned DisableSystemFence = 0x20000000;

static Status reset(Gpu &Device) {
  for (Stream &Destroyed : Device.Streams)
    Destroyed.IsCapturing = false, Destroyed.IsDestroyed = true;
  return Ok;
}

static bool takesEventFlags(unsigned Flags) {
  return !(Flags & DisableSystemFence) || !std::getenv("OLD_HIP");
}

static void beforeBlockingCopy() {
  std::lock_guard<std::mutex> Guard(All.Lock);
  for (const Gpu &Device : All.Gpus)
    if (Device.captures(/*OnlyBlocking=*/false))
      tell("a blocking copy spoiled a capture");
}

extern "C" {
Status hipEventRecord(EventHandle Handle, StreamHandle Queue) {
  return serve([&](Gpu &Device) {
    if (isLegacy(Queue))
      tell("hipStreamLegacy was dereferenced");
    if (!(eventOf(Device, Handle).Flags & DisableSystemFence))
      tell("an event flushed the caches");
    return record(Device, Handle, Queue);
  });
}
Status hipEventQuery(EventHandle Handle) {
  return serve([&](Gpu &Device) {
    const Event &Queried = eventOf(Device, Handle);
    if (Queried.RecordedIn && Queried.RecordedIn->IsDestroyed)
      tell("a query read a destroyed stream");
    if (Queried.RecordedIn && Queried.RecordedIn->IsCapturing)
      tell("a query spoiled the capture in its event's stream");
    return query(Device, Queried.AtMs);
  });
}
Status hipLaunchKernel_spt(const void *Handle, dim3 Grid, dim3 Block,
                           void **Arguments, size_t Shared,
                           StreamHandle Queue) {
  return hipLaunchKernel(Handle, Grid, Block, Arguments, Shared,
                         Queue && !isLegacy(Queue) ? Queue
                                                   : hipStreamPerThread);
}

// Clang's generated code calls these.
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
