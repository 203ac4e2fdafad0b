//===- ProfileList.cpp - Making Clang forget -fprofile-list ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/ProfileList.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/ProfileList.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace cygnet {

llvm::Error emptyProfileList(CompilerInstance &Compiler) {
  ASTContext &Context = Compiler.getASTContext();
  auto *List = const_cast<ProfileList *>(&Context.getProfileList());
  List->~ProfileList();
  new (List) ProfileList({}, Compiler.getSourceManager());
  if (!Context.getProfileList().isEmpty())
    return llvm::createStringError(
        "cannot take -fprofile-list over from this Clang; give the list with "
        "-fplugin-arg-cygnet-list=");
  return llvm::Error::success();
}

} // namespace cygnet
