//===- hooks.c - Hooks that print each call -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

static _Thread_local int Depth;

/// A device image exports only its target regions, so the rest have no name.
static const char *nameOf(void *Function) {
  Dl_info Symbol;
  return dladdr(Function, &Symbol) && Symbol.dli_sname ? Symbol.dli_sname
                                                       : "[device function]";
}

void __cyg_profile_func_enter(void *Function, void *CallSite) {
  printf("%*senter %s\n", 2 * Depth++, "", nameOf(Function));
}

void __cyg_profile_func_exit(void *Function, void *CallSite) {
  printf("%*sexit %s\n", 2 * --Depth, "", nameOf(Function));
}
