// A function whose only landing pads are its probe's lets the runtime skip
// them, and keeps its caller's row on the stack, where the unwinder need not
// restore it. One whose callers are all known and probed needs no pad.

// clang-format off
// DEFINE: %{compile} = clang++ --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -S -emit-llvm %s -o -
// RUN: %{compile} | FileCheck %s
// RUN: echo function:outer=skip > %t.list
// RUN: %{compile} %{arg}list=%t.list | FileCheck %s --check-prefix=SKIPPED

// CHECK-LABEL: define {{.*}} @outer(
// CHECK-SAME:  personality ptr [[ROUTINE:@__cygnet_personality_layout[0-9]+__gxx_personality_v0]]
// CHECK:       [[SLOT:%[0-9]+]] = alloca ptr
// CHECK:       store volatile ptr {{.*}}, ptr [[SLOT]]
// CHECK:       landingpad
// CHECK:       load volatile ptr, ptr [[SLOT]]
// CHECK-LABEL: define internal {{.*}}inner
// CHECK-NOT:   {{personality|invoke|alloca}}
// CHECK-LABEL: define {{.*}} @guarded(
// CHECK-SAME:  personality ptr @__gxx_personality_v0
// CHECK:       define linkonce_odr hidden i32 [[ROUTINE]]
// CHECK:       call i8 @__cygnet_skips_landing_layout{{[0-9]+}}
// CHECK:       call i32 @__gxx_personality_v0

// SKIPPED: define internal {{.*}}inner{{.*}} personality ptr @__cygnet_personality
// clang-format on

int step();
struct Guard {
  ~Guard();
};

__attribute__((noinline)) static int inner() { return step() + 1; }
extern "C" int outer() { return inner() + 1; }
extern "C" void guarded() {
  Guard Held;
  step();
}
