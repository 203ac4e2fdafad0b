// Templates, lambdas, implicit members, clones, thunks and outlined regions
// lose their counters with the rest, and noprofile appears only when counters
// are on.

// RUN: echo 'function:*=forbid' > %t.all
// RUN: printf '!fun:Pipe::*\n!fun:twice\n!fun:use\n!fun:use::*\n!fun:kernel\n!fun:*er::*\n!fun:__clang*\n' > %t.named
// DEFINE: %{emit-ir} = clang++ %{hooks} -fopenmp -funique-internal-linkage-names -S -emit-llvm %s -o -
// DEFINE: %{check} = FileCheck %s --implicit-check-not=@__profc --implicit-check-not=@__cyg
// RUN: %{emit-ir} -fprofile-generate -fprofile-list=%t.all | %{check}
// RUN: %{emit-ir} -fprofile-instr-generate -fprofile-list=%t.all | %{check}
// RUN: %{emit-ir} -fprofile-generate -fprofile-list=%t.named | %{check}
// RUN: %{emit-ir} -fprofile-instr-generate -fprofile-list=%t.named | %{check}
// CHECK: noprofile

// RUN: clang++ %{hooks} -fprofile-list=%t.all -S -emit-llvm %s -o - | not grep noprofile

// With no list, the same command gives both counters and hooks.
// RUN: %{emit-ir} -fprofile-generate | FileCheck %s --check-prefix=UNLISTED
// RUN: %{emit-ir} -fprofile-instr-generate | FileCheck %s --check-prefix=UNLISTED
// UNLISTED: @__profc
// UNLISTED: call void @__cyg_profile_func_enter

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

void use(Pipe &Original) {
  Pipe Copy = Original;
  [] { twice(1); }();
#pragma omp parallel
#pragma omp task
  kernel();
}
