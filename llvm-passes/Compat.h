//===- Compat.h - Differences between LLVM versions -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMPAT_H
#define CYGNET_COMPAT_H

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace cygnet {

/// Returns an SCEVExpander that does not keep loops in LCSSA form.
template <typename Expander, typename Analysis>
Expander makeExpander(Analysis &Evolution) {
#if LLVM_VERSION_MAJOR >= 22
  return Expander(Evolution, "", /*PreserveLCSSA=*/false);
#else
  return Expander(Evolution, Evolution.getDataLayout(), "",
                  /*PreserveLCSSA=*/false);
#endif
}

} // namespace cygnet

// LLVM 19 added these helpers. For 18, the build includes this header in every
// source.
#if LLVM_VERSION_MAJOR < 19
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"
#include <algorithm>

namespace llvm {

inline Error createStringError(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

template <typename Type>
inline constexpr auto IsaPred = [](const auto &Any) { return isa<Type>(Any); };

template <typename Range, typename Compare>
auto max_element(Range &&Values, Compare IsLess) {
  return std::max_element(Values.begin(), Values.end(), IsLess);
}

} // namespace llvm
#endif

#endif // CYGNET_COMPAT_H
