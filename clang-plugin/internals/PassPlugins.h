//===- PassPlugins.h - Whether a later step runs Cygnet -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first step of a split compile must know whether the second will run
// `cygnet-insert-late`, but Clang tells neither step of the other. Both get the
// same `-fpass-plugin` flags, so this loads each of those libraries, as Clang
// is about to, and asks for its name.
//
// If none is Cygnet, `profile` is an error and late hooks get a warning.
// Test: test/plugin/internals/pass-plugins.c
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_PASSPLUGINS_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_PASSPLUGINS_H

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace cygnet {

bool willRunLatePass(const clang::CodeGenOptions &CodeGen);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_PASSPLUGINS_H
