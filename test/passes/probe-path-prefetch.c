// Only a function that may be on very many paths prefetches rows: one that
// calls through a pointer, or that calls many different functions.

// clang-format off
// RUN: clang --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='call void @llvm.prefetch'

// CHECK-LABEL: define {{.*}} @indirect(
// CHECK-COUNT-3: call void @llvm.prefetch
// CHECK-LABEL: define {{.*}} @wide(
// CHECK-COUNT-3: call void @llvm.prefetch
// CHECK-LABEL: define {{.*}} @narrow(
// clang-format on

void a(void), b(void), c(void), d(void), e(void), f(void), g(void), h(void);

void indirect(void (*Next)(void)) { Next(); }
void wide(int All) {
  if (All)
    a(), b(), c(), d(), e(), f(), g(), h();
}
void narrow(int All) {
  if (All)
    a(), b(), a(), b(), a(), b(), a(), b();
}
