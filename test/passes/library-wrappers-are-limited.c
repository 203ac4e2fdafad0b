// A function with very many allocations in loops gets no inlined wrappers. Its
// wrappers restore the row themselves, so that a miss does not repeat.

// clang-format off
// RUN: clang --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s

// CHECK-LABEL: define {{.*}} @few(
// CHECK-NOT: @__cygnet_call
// CHECK-COUNT-32: call void @free(
// CHECK-LABEL: define {{.*}} @many(
// CHECK-NOT: call void @free(
// CHECK-LABEL: define {{.*}} @__cygnet_call_free.
// CHECK: call void @free(
// CHECK: store volatile {{.*}} !cygnet.row
// CHECK-NEXT: ret void
// clang-format on

void free(void *);
void *next(void);

#define TWICE(Call) (Call, Call)
#define FREE_32 TWICE(TWICE(TWICE(TWICE(TWICE(free(next()))))))

void few(void) {
  while (next())
    FREE_32;
}

void many(void) {
  while (next())
    FREE_32, free(next());
}
