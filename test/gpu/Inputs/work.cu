#include <stdio.h>

#define DEVICE __device__
#define HOOK extern "C" __device__
#include "work.h"

__global__ void work(unsigned *Values) {
  unsigned Index = blockIdx.x * blockDim.x + threadIdx.x;
  Values[Index] = scramble(Index);
}

int main() {
  unsigned *Values, Last = 0, Entered = 0, Left = 0;
  cudaEvent_t Start, End;
  if (cudaMalloc(&Values, Items * sizeof(unsigned)) ||
      cudaEventCreate(&Start) || cudaEventCreate(&End))
    return puts(cudaGetErrorString(cudaGetLastError())), 1;
  float LeastMs = 1e9, Ms = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    cudaEventRecord(Start);
    work<<<Items / 256, 256>>>(Values);
    cudaEventRecord(End);
    cudaEventSynchronize(End);
    cudaEventElapsedTime(&Ms, Start, End);
    LeastMs = Ms < LeastMs ? Ms : LeastMs;
  }
  cudaMemcpy(&Last, Values + Items - 1, sizeof(Last), cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&Entered, Entries, sizeof(Entered));
  cudaMemcpyFromSymbol(&Left, Exits, sizeof(Left));
  printf("%u %u %u %.1f\n", Last, Entered, Left, LeastMs * 1e3);
  return cudaGetLastError();
}
