// Without -g, a region still has the line of its directive, and the object has
// no debug information.

// DEFINE: %{compile} = clang -fplugin=%{plugin} %{arg}profile -fopenmp
// RUN: %{compile} -S -emit-llvm %s -o - | FileCheck %s
// RUN: %{compile} -c %s -o %t.o && llvm-objdump -h %t.o | not grep debug_

// The site holds the line, 14, and then the kind Parallel.
// CHECK: @cygnet.site.{{.*}}, i32 14, i8 1, {{.*}}c"solve\00

void step(void);

void solve(void) {
#pragma omp parallel
  step();
}
