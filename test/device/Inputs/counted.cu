// 2 launches of 96 threads, with a reset between: 192 calls of fill, 96 of
// even.
#include <cstdio>

__device__ int even(int Value) { return Value / 2; }
__global__ void fill(int *Sum) {
  if (threadIdx.x % 2 == 0)
    atomicAdd(Sum, even(threadIdx.x));
}

static void launch() {
  int *Sum = nullptr;
  cudaMalloc(&Sum, sizeof(int));
  fill<<<2, 48>>>(Sum);
}

int main() {
  launch();
  cudaDeviceReset();
  launch();
  std::printf("status=%d\n", cudaGetLastError());
}
