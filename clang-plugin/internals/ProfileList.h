//===- ProfileList.h - Making Clang forget -fprofile-list -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Clang reads its lists before a plugin gets control, and would leave out the
// counters of functions that only Cygnet's wider matching selects. The list is
// a constant of the ASTContext, so this destroys it and builds an empty one in
// its place.
//
// If Clang's list is not empty afterwards, it is an error.
// Test: test/plugin/internals/profile-list.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_PROFILELIST_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_PROFILELIST_H

#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

llvm::Error emptyProfileList(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_PROFILELIST_H
