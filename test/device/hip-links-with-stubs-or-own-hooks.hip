// HIP device code links with lld, with hooks before or after inlining. A user's
// inline hook is called, and a hook with a C++ symbol gets a warning.

// DEFINE: %{hip-clang} = clang++ --offload-arch=gfx90a -nogpuinc -nogpulib --offload-device-only %s
// RUN: %{hip-clang} %{hooks} -c -o %t
// RUN: %{hip-clang} %{hooks} -O2 -c -o %t
// RUN: %{hip-clang} %{late-hooks} -O2 -c -o %t
// RUN: %{hip-clang} %{late-hooks} -O2 -DOWN=extern -w -c -o %t
// RUN: %{hip-clang} %{hooks} -S -emit-llvm -o - | FileCheck %s --check-prefix=STUB
// RUN: %{hip-clang} %{late-hooks} -O2 -DOWN=inline -S -o - | FileCheck %s --check-prefix=OWN
// RUN: %{hip-clang} %{hooks} -DMANGLED -c -o %t 2>&1 | FileCheck %s --check-prefix=MANGLED

// STUB: call void @__cyg_profile_func_enter(ptr null, ptr null)
// OWN-LABEL: {{^}}_Z3tagPj:
// OWN: __cyg_profile_func_enter{{.*}}@rel32
// MANGLED: warning: cygnet: '__cyg_profile_func_enter' has a C++ symbol

#define DEVICE __attribute__((device))

extern "C" int hipLaunchKernel(const void *, ...);
DEVICE void *volatile Seen;

#ifdef OWN
extern "C" {
OWN DEVICE void __cyg_profile_func_enter(void *Function, void *) {
  Seen = Function;
}
}
#endif
#ifdef MANGLED
DEVICE void __cyg_profile_func_enter(void *Function, void *) {
  Seen = Function;
}
#endif

DEVICE __attribute__((noinline)) int parity(unsigned Bits) {
  return __builtin_popcount(Bits) & 1;
}
__attribute__((global)) void tag(unsigned *Values) {
  *Values = parity(*Values);
}
