//===- DeviceStubs.c - Empty device hooks ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Device code has no libc to supply the hooks. The pass links these into each
// file that calls a hook and does not define it.
//===----------------------------------------------------------------------===//

#pragma omp begin declare target

void __cyg_profile_func_enter(void *Function, void *CallSite) {
  (void)Function;
  (void)CallSite;
}

void __cyg_profile_func_exit(void *Function, void *CallSite) {
  (void)Function;
  (void)CallSite;
}

void __cyg_profile_func_enter_bare(void) {}

#pragma omp end declare target
