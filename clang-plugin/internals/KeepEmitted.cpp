//===- KeepEmitted.cpp - Functions that Clang would not emit --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/KeepEmitted.h"
#include "facts/HookNames.h"
#include "selection/Quote.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"

using namespace clang;

namespace cygnet {

void keepHook(FunctionDecl &Function) {
  if (Function.getIdentifier() && isHookName(Function.getName()) &&
      Function.doesThisDeclarationHaveABody() &&
      (Function.isInlined() || !Function.isExternallyVisible()))
    Function.addAttr(UsedAttr::CreateImplicit(Function.getASTContext()));
}

llvm::Error keepDestructor(CXXDestructorDecl &Destructor,
                           CodeGenerator &Generator,
                           llvm::function_ref<bool(StringRef)> IsProbedEarly) {
  if (!Destructor.doesThisDeclarationHaveABody() ||
      Destructor.isInvalidDecl() || Destructor.isTemplated() ||
      !Destructor.hasTrivialBody() || !Destructor.getParent()->getNumBases() ||
      // Mangling would settle the linkage of a class that a typedef may yet
      // name.
      !Destructor.getParent()->getIdentifier() ||
      !IsProbedEarly(Generator.GetMangledName({&Destructor, Dtor_Base})))
    return llvm::Error::success();
  ASTContext &Context = Destructor.getASTContext();
  SourceRange Braces = Destructor.getBody()->getSourceRange();
  Stmt *Nothing = new (Context) NullStmt(Braces.getBegin());
  Destructor.setBody(CompoundStmt::Create(Context, Nothing, FPOptionsOverride(),
                                          Braces.getBegin(), Braces.getEnd()));
  if (Destructor.hasTrivialBody())
    return llvm::createStringError(
        "cannot make this Clang emit " +
        quote(Destructor.getQualifiedNameAsString()) + "; skip it in a list");
  return llvm::Error::success();
}

} // namespace cygnet
