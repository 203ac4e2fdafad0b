// The first step of a split compile recognises Cygnet among the pass plugins by
// what the library is, whatever its file is called.

// RUN: %{scratch}
// RUN: cp %{passes} renamed.so
// DEFINE: %{compile} = clang -fplugin=%{plugin} %{arg}profile -O2 -save-temps -S %s -o -
// RUN: %{compile} -fpass-plugin=./renamed.so | FileCheck %s
// CHECK: __cygnet_thread_layout{{[0-9]+}}

// RUN: not %{compile} 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: cygnet: 'profile' works after inlining

int solve(void) { return 0; }
