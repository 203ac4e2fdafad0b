// CUDA programs link with stubs or hooks; accessors such as threadIdx and the
// device library get none; and at -O2 the stubs leave the PTX as it was.

// REQUIRES: cuda
// DEFINE: %{cuda-clang} = clang++ --offload-arch=sm_90 -Wno-unknown-cuda-version %s
// DEFINE: %{link} = %{cuda-clang} -Werror -L%{cuda} -l:libcudart.so.13 -o %t
// RUN: %{link} %{hooks}
// RUN: %{link} %{late-hooks} -O2
// RUN: %{link} %{hooks} -O2 %{arg}device=hooks
// RUN: %{cuda-clang} %{hooks} --offload-device-only -S -o - -Rpass=cygnet -fno-caret-diagnostics \
// RUN:   2> %t.log | FileCheck %s --check-prefix=PTX
// RUN: FileCheck %s --implicit-check-not=remark < %t.log
// RUN: %{cuda-clang} -O2 --offload-device-only -S -o %t.plain
// RUN: %{cuda-clang} -O2 --offload-device-only -S -o - %{hooks} | diff %t.plain -

// PTX: call{{.*}}{{[[:space:]]*}}__cyg_profile_func_enter
// CHECK-DAG: remark: 'wave' gets hooks
// CHECK-DAG: remark: 'fill' gets hooks

__device__ float wave(float Phase) { return sinf(Phase); }
__global__ void fill(float *Sum) { atomicAdd(Sum, wave(threadIdx.x)); }

int main() {
  float *Sum = nullptr;
  cudaMalloc(&Sum, sizeof(float));
  fill<<<1, 32>>>(Sum);
}
