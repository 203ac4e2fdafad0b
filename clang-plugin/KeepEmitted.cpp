//===- KeepEmitted.cpp - Functions that Clang would not emit --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KeepEmitted.h"
#include "placement/HookNames.h"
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

void keepDestructor(
    CXXDestructorDecl &Destructor, CodeGenerator &Generator,
    llvm::function_ref<bool(StringRef)> IsProbedBeforeInlining) {
  if (!Destructor.doesThisDeclarationHaveABody() ||
      Destructor.isInvalidDecl() || Destructor.isTemplated() ||
      !Destructor.hasTrivialBody() || !Destructor.getParent()->getNumBases() ||
      // Mangling would fix the linkage of a class that may yet get a name.
      !Destructor.getParent()->getIdentifier() ||
      !IsProbedBeforeInlining(
          Generator.GetMangledName({&Destructor, Dtor_Base})))
    return;
  ASTContext &Context = Destructor.getASTContext();
  SourceRange Braces = Destructor.getBody()->getSourceRange();
  Stmt *Nothing = new (Context) NullStmt(Braces.getBegin());
  Destructor.setBody(CompoundStmt::Create(Context, Nothing, FPOptionsOverride(),
                                          Braces.getBegin(), Braces.getEnd()));
}

} // namespace cygnet
