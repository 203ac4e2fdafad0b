// Clang emits an inline hook that nothing calls yet, and an empty destructor
// that it would replace by its base's. A destructor that gets no early probe is
// left to Clang.

// DEFINE: %{emit} = clang++ -O2 -S -emit-llvm -Xclang -disable-llvm-passes %s -o -
// RUN: %{emit} | FileCheck %s --check-prefix=REPLACED --implicit-check-not=__cyg
// RUN: %{emit} %{hooks} | FileCheck %s
// RUN: echo 'function:Derived::*=skip' > %t.list
// RUN: %{emit} %{hooks} -fprofile-list=%t.list | FileCheck %s --check-prefix=REPLACED
// RUN: echo 'function:Derived::~Derived=allow' > %t.list
// RUN: %{emit} -fplugin=%{plugin} -fpass-plugin=%{plugin} %{arg}profile -fprofile-list=%t.list \
// RUN:   | FileCheck %s --check-prefix=NAMED

// CHECK-DAG: define {{.*}}@{{.*}}__cyg_profile_func_enter(
// CHECK-DAG: call void @__cyg_profile_func_enter(ptr @_ZN7DerivedD2Ev,
// REPLACED: @_ZN7DerivedD2Ev = {{.*}}alias
// NAMED: define {{.*}}@_ZN7DerivedD2Ev(

extern "C" inline void __cyg_profile_func_enter(void *, void *) {}

struct Base {
  ~Base();
};
struct Derived : Base {
  ~Derived();
};
Base::~Base() {}
Derived::~Derived() {}
