//===- Internals.cpp - Each reach into Clang's internals ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Internals.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/ProfileList.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include <typeinfo>

using namespace clang;

namespace cygnet {

// The member is private, which an explicit instantiation may ignore.
using ConsumerList = std::vector<std::unique_ptr<ASTConsumer>>;
const ConsumerList &consumersOf(const MultiplexConsumer &Multiplex);
template <ConsumerList MultiplexConsumer::*Member> struct MultiplexAccess {
  friend const ConsumerList &consumersOf(const MultiplexConsumer &Multiplex) {
    return Multiplex.*Member;
  }
};
template struct MultiplexAccess<&MultiplexConsumer::Consumers>;

/// BackendConsumer's header is not installed, so only its name identifies it.
static ASTConsumer *findBackendConsumer(ASTConsumer &Consumer) {
  if (llvm::StringRef(typeid(Consumer).name()).contains("BackendConsumer"))
    return &Consumer;
  if (auto *Multiplex = dynamic_cast<MultiplexConsumer *>(&Consumer))
    for (const auto &Inner : consumersOf(*Multiplex))
      if (ASTConsumer *Found = findBackendConsumer(*Inner))
        return Found;
  return nullptr;
}

CodeGenerator *findCodeGenerator(CompilerInstance &Compiler) {
  ASTConsumer *Backend = findBackendConsumer(Compiler.getASTConsumer());
  if (!Backend)
    return nullptr;
  // Any action can ask a consumer for its generator; the real one is private.
  EmitLLVMOnlyAction Asker;
  Asker.BEConsumer = reinterpret_cast<BackendConsumer *>(Backend);
  return Asker.getCodeGenerator();
}

void emptyProfileList(CompilerInstance &Compiler) {
  auto *List =
      const_cast<ProfileList *>(&Compiler.getASTContext().getProfileList());
  List->~ProfileList();
  new (List) ProfileList({}, Compiler.getSourceManager());
}

void addDependency(CompilerInstance &Compiler, llvm::StringRef Path) {
  // The dependency collectors listen for `__has_include`.
  if (PPCallbacks *Listeners = Compiler.getPreprocessor().getPPCallbacks())
    Listeners->HasInclude(SourceLocation(), Path, /*IsAngled=*/false,
                          Compiler.getFileManager().getOptionalFileRef(Path),
                          SrcMgr::C_User);
}

void freeAST(CompilerInstance &Compiler) {
  Compiler.getASTContext().cleanup();
  Compiler.getASTContext().getAllocator().Reset();
}

} // namespace cygnet
