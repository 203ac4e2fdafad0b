//===- Interposition.cpp - Intercepting libc in a dynamic program ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Text.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

/// Calls \p Use with libc's symbols and the table of interceptors. Before glibc
/// 2.34, some of the functions are in libdl or libpthread, and some in two
/// libraries.
template <typename Function> static bool withLibc(Function Use) {
  const Interposer Interposers[] = {
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  {#Name, reinterpret_cast<void *>(interceptor::Name),                         \
   reinterpret_cast<void **>(&real::Name)},
#include "host/libc/Wrapped.def"
  };
  bool HasLibc = false, AreAllUsed = true;
  for (const link_map *File = _r_debug.r_map; File; File = File->l_next) {
    SymbolTable Symbols(File->l_addr, File->l_ld);
    bool IsLibc = Symbols.hasSoname("libc.so.6");
    if (IsLibc || (Symbols.hasSoname("libdl.so.2") && Symbols.find("dlsym")) ||
        (Symbols.hasSoname("libpthread.so.0") &&
         Symbols.find("pthread_create")))
      AreAllUsed &=
          Use(Symbols, Interposers, sizeof(Interposers) / sizeof(Interposer));
    HasLibc |= IsLibc;
  }
  return HasLibc && AreAllUsed;
}

void interceptLibcsSymbols() {
  withLibc([](const SymbolTable &Libc, const Interposer *Table, size_t Count) {
    return Libc.redirectLookups(Table, Count);
  });
}

bool interceptLibc() { return isWrappedByLinker() || withLibc(interpose); }

} // namespace cygnet::runtime
