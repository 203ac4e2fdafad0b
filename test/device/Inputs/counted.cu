// For CUDA and HIP. Three streams each run two blocks of 48 threads, so that
// half the warps are partial, and every second thread takes a branch. That
// happens before a reset and after it: 576 calls of fill, and 288 of even.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define API(Name) hip##Name
#else
#define API(Name) cuda##Name
#endif
#include <cstdio>

__device__ int even(int Value) { return Value / 2; }
__global__ void fill(int *Sum) {
  if (threadIdx.x % 2 == 0)
    atomicAdd(Sum, even(threadIdx.x));
}

static void launch() {
  int *Sum = nullptr;
  if (API(Malloc)(&Sum, sizeof(int)))
    return;
  for (int I = 0; I < 3; ++I)
    if (API(Stream_t) Stream; !API(StreamCreateWithFlags)(&Stream, I % 2))
      fill<<<2, 48, 0, Stream>>>(Sum);
}

int main() {
  launch();
  (void)API(DeviceReset)();
  launch();
  std::printf("status=%d\n", API(GetLastError)());
}
