//===- DeviceAnchor.h - The variable that leads to device counters --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Declared in source, so that Clang registers it with the offloading runtime in
// whichever way this compile needs. See llvm-passes/probes/DeviceCounters.h.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_DEVICEANCHOR_H
#define CYGNET_CLANG_PLUGIN_DEVICEANCHOR_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Does nothing in a compile that does not offload. Call before parsing.
void declareDeviceAnchor(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_DEVICEANCHOR_H
