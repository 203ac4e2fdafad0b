//===- KeepEmitted.h - Functions that Clang would not emit ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cygnet decides on emitted functions, but Clang leaves out two kinds that it
// needs. Plugins have no say in what is emitted, so this edits the AST.
//
// If Clang still sees an edited destructor as empty, it is an error.
// Test: test/plugin/internals/keep-emitted.cpp
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_KEEPEMITTED_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_KEEPEMITTED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace clang {
class CodeGenerator;
class CXXDestructorDecl;
class FunctionDecl;
} // namespace clang

namespace cygnet {

/// Marks \p Function as used if it is a `static` or `inline` hook. Nothing
/// calls it yet, so Clang would drop it, and the stubs or libc's empty hooks
/// would silently take its place.
void keepHook(clang::FunctionDecl &Function);

/// Puts a null statement into \p Destructor if it is empty and gets a probe
/// before inlining. When optimising, Clang replaces an empty destructor by that
/// of its base, which would lose an event that -O0 reports.
llvm::Error
keepDestructor(clang::CXXDestructorDecl &Destructor,
               clang::CodeGenerator &Generator,
               llvm::function_ref<bool(llvm::StringRef Symbol)> IsProbedEarly);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_KEEPEMITTED_H
