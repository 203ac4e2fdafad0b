// Where there is no return address, the call site is null and the file
// compiles.

// DEFINE: %{compile} = clang %{hooks} -w -O1 -S %s -o -
// DEFINE: %{check-ir} = FileCheck %s --check-prefix=IR
// RUN: %{compile} --target=wasm32 | FileCheck %s
// RUN: %{compile} --target=wasm32 -emit-llvm | %{check-ir}
// RUN: %{compile} --target=bpf | FileCheck %s
// RUN: %{compile} --target=bpf -emit-llvm | %{check-ir}
// RUN: %{compile} --target=avr | FileCheck %s
// RUN: %{compile} --target=avr -emit-llvm | %{check-ir}

// CHECK: call {{.*}}__cyg_profile_func_enter
// CHECK: call {{.*}}__cyg_profile_func_exit
// IR: call {{.*}}@__cyg_profile_func_enter({{.*}}@twice{{.*}}, ptr null)
// IR: call {{.*}}@__cyg_profile_func_exit({{.*}}@twice{{.*}}, ptr null)

int twice(int Value) { return 2 * Value; }
