//===- MovedFunctions.c - A libpthread to link the runtime with -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// glibc 2.34 moved these functions from libpthread and libdl into libc, and
// gave them a new symbol version. A runtime that asked for that version would
// not load on an older system. Linked with this file in place of libpthread, it
// asks for no version, and needs libpthread.so.0, which every glibc has.
//
// Even a weak reference would ask for the version of `_dl_find_object`, so that
// is here too. Nothing here is ever installed or run.
//===----------------------------------------------------------------------===//

// NOLINTBEGIN(readability-identifier-naming): the names are libc's.
void _dl_find_object(void) {}
void dladdr(void) {}
void dlclose(void) {}
void dlerror(void) {}
void dlmopen(void) {}
void dlopen(void) {}
void dlsym(void) {}
void pthread_attr_getstacksize(void) {}
void pthread_create(void) {}
void pthread_getspecific(void) {}
void pthread_join(void) {}
void pthread_key_create(void) {}
void pthread_setspecific(void) {}
// NOLINTEND(readability-identifier-naming)
