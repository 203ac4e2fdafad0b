// Both sides of an offloading compile get the same anchor, without a warning. A
// device that cannot have one says that its counts will be missing.

// RUN: %{scratch}
// DEFINE: %{compile} = clang -cc1 -load %{plugin} -plugin-arg-cygnet device=count \
// DEFINE:   -triple x86_64-pc-linux-gnu -fopenmp -Weverything -Wno-missing-prototypes %s
// DEFINE: %{host} = %{compile} -fopenmp-targets=x86_64-pc-linux-gnu -Werror -emit-llvm-bc -o host.bc
// DEFINE: %{device} = %{compile} -fopenmp-is-target-device -fopenmp-host-ir-file-path host.bc -emit-llvm -o device.ll
// RUN: %{host} && llvm-dis host.bc && %{device} -Werror
// RUN: cat host.ll device.ll | FileCheck %s

// CHECK: @[[ANCHOR:__cygnet_counts_[0-9A-F]+]] = weak protected global ptr null
// CHECK: @cygnet.unit = {{.*}} ptr @[[ANCHOR]],
// CHECK: @[[ANCHOR]] = weak protected global ptr @__cygnet_table

// RUN: clang -cc1 -triple x86_64-pc-linux-gnu -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu -emit-llvm-bc %s -o host.bc
// RUN: %{device} 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: warning: cygnet: the host cannot read this file's device counts

void solve(int *Data) {
#pragma omp target map(Data[0 : 1])
  Data[0] = 1;
}
