//===- empty-hooks.c - Hooks that do nothing ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

void __cyg_profile_func_enter(void *Function, void *CallSite) {}
void __cyg_profile_func_exit(void *Function, void *CallSite) {}
