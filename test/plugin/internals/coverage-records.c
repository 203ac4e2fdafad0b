// An excluded function loses its coverage record, whether Clang emitted it or
// not, and the others keep theirs.

// DEFINE: %{records} = clang -fplugin=%{plugin} -fprofile-instr-generate -fcoverage-mapping -S -emit-llvm %s -o -
// RUN: %{records} | FileCheck %s --check-prefix=ALL --implicit-check-not='{{^}}@__covrec_'
// RUN: echo 'function:left*=skip' > %t.list
// RUN: %{records} -fprofile-list=%t.list | FileCheck %s --implicit-check-not='{{^}}@__covrec_'

// ALL-COUNT-4: {{^}}@__covrec_
// CHECK: {{^}}@__covrec_{{[0-9A-F]+}}u =
// CHECK: {{^}}@__covrec_{{[0-9A-F]+}} =

void kept(void) {}
void left(void) {}
static inline void keptUnused(void) {}
static inline void leftUnused(void) {}
