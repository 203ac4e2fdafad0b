// [hooks] and the counters' sections do not change each other's default, and
// each verdict says which line made it.

// RUN: %{scratch}
// RUN: printf '[hooks]\nfun:first\n[llvm]\nfunction:first=skip\n' > app.list
// RUN: clang %{hooks} -fprofile-generate -fprofile-list=app.list -Rpass=cygnet -Rpass-missed=cygnet \
// RUN:   -fsave-optimization-record -c %s -o f.o 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=RECORD < f.opt.yaml
// RUN: clang %{hooks} -fprofile-generate -fprofile-list=app.list -fsave-optimization-record -save-temps -c %s -o split.o
// RUN: FileCheck %s --check-prefix=RECORD < split.source.opt.yaml

// RECORD: Pass: cygnet
// RECORD: Reason: '''function:first=skip'' at app.list:4'

// CHECK-DAG: .c:[[@LINE+2]]:{{.*}}'first' gets no PGO counters: 'function:first=skip' at app.list:4 [
// CHECK-DAG: .c:[[@LINE+1]]:{{.*}}'first' gets hooks: 'fun:first' at app.list:2 [
void first(void) {}

// CHECK-DAG: 'second' gets PGO counters: no rule matches, and the default is 'allow'
// CHECK-DAG: 'second' gets no hooks: no rule matches, and the default is 'forbid' because of 'fun:first' at app.list:2 [
void second(void) {}

// CHECK-DAG: 'bare' gets no PGO counters: it is naked
// CHECK-DAG: 'bare' gets no hooks: it is naked
__attribute__((naked)) void bare(void) { __asm__("ret"); }
