//===- Sites.h - The constants that name sites ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The names of functions would take more room than their probes, and they are
// mostly repetition: all functions of a file have its path, and the symbols of
// templates share long runs of text. So a path, and each piece of a long
// symbol, is a string of its own, which the linker merges with all equal ones:
//
//   Site{Id, Line}  "solve\0"  "\0"  <"/src/a.c"> "\0"
//   Site{Id, Line}  "_Z4findRK" <"NSt7__cxx1112basic_string...EEE"> "i\0"  ...
//
// A symbol is cut at the borders of its types, so that a type gives the same
// pieces wherever it stands.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_SITES_H
#define CYGNET_EMIT_SITES_H

#include "llvm/IR/Module.h"

namespace cygnet {

/// Returns a layout::Site for an encoded SiteName. If
/// \p IsShared, the linker keeps one copy for each library.
llvm::GlobalVariable *emitSite(llvm::Module &M, llvm::StringRef EncodedSite,
                               bool IsShared = false);

} // namespace cygnet

#endif // CYGNET_EMIT_SITES_H
