// Where there is no return address, the call site is null and the file
// compiles.

// RUN: for target in wasm32 bpf avr; do \
// RUN:   clang %{hooks} -w --target=$target -O1 -S %s -o - | FileCheck %s || exit 1; done

// CHECK: __cyg_profile_func_enter
// CHECK: __cyg_profile_func_exit

int twice(int Value) { return 2 * Value; }
