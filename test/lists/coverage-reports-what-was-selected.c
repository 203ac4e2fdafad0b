// llvm-cov has right counts for selected functions, and does not show the
// others as uncovered.

// RUN: %{scratch}
// RUN: echo 'function:left*=skip # by a rule that Clang drops' > app.list
// RUN: clang -fplugin=%{plugin} -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc \
// RUN:   -fprofile-list=app.list %s -o app
// RUN: ./app && llvm-profdata merge default.profraw -o app.profdata
// RUN: llvm-cov export -format=lcov -instr-profile=app.profdata app | FileCheck %s --implicit-check-not=left

// CHECK-DAG: FNDA:3,kept{{$}}
// CHECK-DAG: FNDA:1,main{{$}}

int kept(int N) { return N; }
static int leftOut(int N) { return N > 0 && kept(N); }
static inline int leftUnused(void) { return 0; }
int main(void) { return leftOut(1) + leftOut(2) + kept(-2); }
