// On AArch64, a probe reads the thread pointer anew after a call, since a fiber
// may have moved to another thread. It loads an edge's key before the rest.

// RUN: echo function:yielding > %t.list
// DEFINE: %{compile} = clang --target=aarch64-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -S %s -o -
// RUN: %{compile} | FileCheck %s
// RUN: %{compile} %{arg}list=%t.list | FileCheck %s

// CHECK-LABEL: yielding:
// CHECK:      ldar w
// CHECK:      bl yield
// CHECK:      mrs [[THREAD:x[0-9]+]], TPIDR_EL0
// CHECK-NEXT: str x{{[0-9]+}}, [{{(x[0-9]+, )?}}[[THREAD]]{{(, x[0-9]+)?}}]

void yield(void);
void yielding(void) { yield(); }
