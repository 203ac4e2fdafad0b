//===- FunctionMarks.h - The probed function that holds an address --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function's first and last instructions run while the thread's place is
// still its caller's. In a short function they are much of its time, or all:
//
//   layout::FunctionMark       names the site of `solve`
//   solve: push, push, probe   the place is main
//          the body            the place is main;solve
//          pop, pop, ret       the place is main
//
// The unwinder's table gives the start of the function in which a sample fell,
// and the mark before that start gives its site.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_FUNCTIONMARKS_H
#define CYGNET_HOST_SAMPLING_FUNCTIONMARKS_H

#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

struct MarkedFunction {
  /// This is 0 or garbage if the function has no mark.
  uint64_t SiteId = 0;
  const uint8_t *Start = nullptr, *End = nullptr;
};

/// Finds the function that holds \p Address, which the calling thread was
/// executing. A signal handler may call this.
MarkedFunction findMarkedFunction(const LoadedImage &Image, uintptr_t Address);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_FUNCTIONMARKS_H
