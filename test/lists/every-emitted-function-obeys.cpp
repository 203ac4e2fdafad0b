// Templates, lambdas, implicit members, clones, thunks and outlined regions
// lose their counters with the rest, and noprofile appears only when counters
// are on.

// RUN: echo 'function:*=forbid' > %t.all
// RUN: printf '!fun:Pipe::*\n!fun:twice\n!fun:use\n!fun:use::*\n!fun:kernel\n!fun:*er::*\n!fun:__clang*\n' > %t.named
// RUN: for list in %t.all %t.named; do for kind in -fprofile-generate -fprofile-instr-generate; do \
// RUN:   clang++ %{hooks} $kind -fprofile-list=$list -fopenmp -funique-internal-linkage-names \
// RUN:     -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=@__profc --implicit-check-not=@__cyg \
// RUN:   || exit 1; done; done
// RUN: clang++ %{hooks} -fprofile-list=%t.all -S -emit-llvm %s -o - | not grep noprofile

// CHECK: noprofile

struct Reader {
  virtual void read() {}
};
struct Writer {
  virtual void write() {}
};
struct Pipe : Reader, Writer {
  void write() override {}
};
template <typename Number> static Number twice(Number N) { return N + N; }
__attribute__((target_clones("avx2", "default"))) void kernel() {}

void use(Pipe &First) {
  Pipe Copy = First;
  [] { twice(1); }();
#pragma omp parallel
#pragma omp task
  kernel();
}
