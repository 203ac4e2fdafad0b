//===- DeviceAnchor.h - The variable that leads to counters ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The host finds a file's device counters through a variable that both sides
// have; see llvm-passes/devices/DeviceCounters.h. Only for a variable that is
// declared in source does Clang emit the registration that this kind of compile
// needs. So this adds a declaration to the preprocessor's predefined text.
//
// If the device's module then lacks the variable, the plan has a warning.
// Test: test/plugin/internals/device-anchor.c
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_DEVICEANCHOR_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_DEVICEANCHOR_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Call this before parsing. It does nothing in a compile that does not
/// offload.
void declareDeviceAnchor(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_DEVICEANCHOR_H
