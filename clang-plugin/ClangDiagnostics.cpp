//===- ClangDiagnostics.cpp - Cygnet's messages as Clang's own ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/ClangDiagnostics.h"
#include "clang/AST/DeclBase.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Function.h"

using namespace clang;

namespace cygnet {

ClangDiagnostics::ClangDiagnostics(CompilerInstance &Compiler,
                                   CodeGenerator *Generator,
                                   const RuleSet &Rules)
    : Compiler(Compiler), Generator(Generator) {
  for (const TextFile &List : Rules.lists())
    ListTexts[List.Name] = List.Text;
}

SourceLocation ClangDiagnostics::locate(const ListWarning &Warning) {
  assert(ListTexts.contains(Warning.File) && "not a list of this compile");
  SourceManager &Sources = Compiler.getSourceManager();
  FileID &List = ListFiles[Warning.File];
  if (List.isInvalid())
    List = Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
        ListTexts.lookup(Warning.File), Warning.File));
  return Sources.translateLineCol(List, Warning.Line, Warning.Column);
}

void ClangDiagnostics::warn(const ListWarning &Warning) {
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  Engine.Report(locate(Warning), diag::warn_fe_backend_plugin)
      << Warning.Message;
  Engine.Report(diag::note_fe_backend_plugin) << Warning.Fix;
}

void ClangDiagnostics::warn(const llvm::Function *F, const Twine &Message) {
  assert((!F || Generator) && "a function comes from a code generator");
  const Decl *Written =
      F ? Generator->GetDeclForMangledName(F->getName()) : nullptr;
  Compiler.getDiagnostics().Report(Written ? Written->getLocation()
                                           : SourceLocation(),
                                   diag::warn_fe_backend_plugin)
      << ("cygnet: " + Message).str();
}

void reportIfError(CompilerInstance &Compiler, llvm::Error Failure) {
  if (Failure)
    Compiler.getDiagnostics().Report(diag::err_fe_backend_plugin)
        << "cygnet: " + toString(std::move(Failure));
}

} // namespace cygnet
