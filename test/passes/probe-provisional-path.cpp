// For LTO, a probe is calls of two helpers, with its plan on the first. The
// linker withdraws it with its landing pad, and then inserts the usual probe.

// RUN: clang++ --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -flto -S %s -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %{opt} -passes=cygnet-withdraw -S %t.ll | FileCheck %s --check-prefix=WITHDRAWN
// RUN: %{opt} -passes='lto<O2>' -S %t.ll | FileCheck %s --check-prefix=FINAL

// clang-format off
// CHECK-LABEL: define {{.*}} @solve()
// CHECK-NEXT:  [[ROWS:%.+]] = call { ptr, ptr } @__cygnet_provisional_enter_layout{{[0-9]+}}(ptr @cygnet.site.{{[0-9A-F]+}}, i64 {{[0-9]+}}, i32 {{-?[0-9]+}}) {{.*}} !__cygnet_plan_layout{{[0-9]+}}
// CHECK-NEXT:  [[PARENT:%.+]] = extractvalue { ptr, ptr } [[ROWS]], 0
// CHECK:       invoke void @step()
// CHECK:       call void @__cygnet_provisional_return_layout{{[0-9]+}}(ptr [[PARENT]])
// CHECK-NEXT:  ret void
// CHECK:       call void @__cygnet_provisional_return_layout{{[0-9]+}}(ptr [[PARENT]])
// CHECK-NEXT:  resume

// WITHDRAWN-LABEL: define {{.*}} @solve()
// WITHDRAWN-NOT:   personality
// WITHDRAWN-SAME:  !__cygnet_plan_layout{{[0-9]+}}
// WITHDRAWN-NOT:   {{invoke|landingpad|call .*@__cygnet}}
// WITHDRAWN:       {{^[}]$}}

// FINAL-LABEL: define {{.*}} @solve()
// FINAL-NEXT:  alloca ptr
// FINAL-NEXT:  @llvm.threadlocal.address.p0({{.*}} @__cygnet_thread_layout{{[0-9]+}})
// FINAL-NOT:   provisional
// clang-format on

extern "C" void step();
extern "C" void solve() { step(); }
