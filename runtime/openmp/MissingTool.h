//===- MissingTool.h - Saying when OpenMP's events were not seen ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The static runtime is no OMPT tool, so it needs this check too.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_MISSINGTOOL_H
#define CYGNET_OPENMP_MISSINGTOOL_H

namespace cygnet::runtime {

/// Cygnet's OMPT tool calls this once libomp has accepted it.
void noteToolStarted();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_MISSINGTOOL_H
