//===- KeepEmitted.h - Functions that Clang would not emit ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_KEEPEMITTED_H
#define CYGNET_CLANG_PLUGIN_KEEPEMITTED_H

#include "placement/Frontend.h"
#include "selection/Selection.h"

namespace clang {
class CodeGenerator;
class CXXDestructorDecl;
class FunctionDecl;
} // namespace clang

namespace cygnet {

/// A `static` or `inline` hook has no caller yet, so it would be dropped, and
/// the stubs or libc's empty hooks would silently take its place.
void keepHook(clang::FunctionDecl &Function);

/// When optimising, Clang replaces an empty destructor by its base's, which
/// would lose an event that -O0 reports.
void keepDestructor(
    clang::CXXDestructorDecl &Destructor, clang::CodeGenerator &Generator,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsProbedBeforeInlining);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_KEEPEMITTED_H
