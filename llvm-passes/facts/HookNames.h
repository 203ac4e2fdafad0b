//===- HookNames.h - The hooks, and Clang's attributes for them -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_HOOKNAMES_H
#define CYGNET_FACTS_HOOKNAMES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

inline constexpr llvm::StringRef HookPrefix = "__cyg_profile_func_";
inline constexpr llvm::StringRef EnterHook = "__cyg_profile_func_enter";
inline constexpr llvm::StringRef ExitHook = "__cyg_profile_func_exit";
inline constexpr llvm::StringRef BareHook = "__cyg_profile_func_enter_bare";
inline constexpr llvm::StringRef HookNames[] = {EnterHook, ExitHook, BareHook};

inline bool isHookName(llvm::StringRef Symbol) {
  return llvm::is_contained(HookNames, Symbol);
}

// These attributes ask LLVM's own passes to insert a call, of a hook or of
// `mcount`. Their value is the callee's name.
inline constexpr llvm::StringRef StockEarlyEntry = "instrument-function-entry";
inline constexpr llvm::StringRef StockEarlyExit = "instrument-function-exit";
inline constexpr llvm::StringRef StockLateEntry =
    "instrument-function-entry-inlined";
inline constexpr llvm::StringRef StockLateExit =
    "instrument-function-exit-inlined";

// Every function that Cygnet has decided on has one of these two attributes,
// which is why a second run changes nothing.
inline constexpr llvm::StringRef ExcludedAttribute = "no_instrument_function";
inline constexpr llvm::StringRef SelectedAttribute = "cygnet-selected";

/// A function with this attribute has a layout::FunctionMark as its prefix
/// data.
inline constexpr llvm::StringRef MarkedAttribute = "cygnet-marked";

} // namespace cygnet

#endif // CYGNET_FACTS_HOOKNAMES_H
