//===- Dependencies.cpp - Lists in dependency files -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/Dependencies.h"
#include "selection/Quote.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cygnet {

llvm::Error addDependency(CompilerInstance &Compiler, StringRef Path) {
  // A list that was a pipe is gone by now.
  OptionalFileEntryRef File =
      Compiler.getFileManager().getOptionalFileRef(Path);
  if (!File)
    return llvm::Error::success();
  // This extra collector gets the same callbacks as Clang's own, and so shows
  // whether they worked. The compiler keeps it alive.
  auto Witness = std::make_shared<DependencyCollector>();
  Compiler.addDependencyCollector(Witness);
  Preprocessor &PP = Compiler.getPreprocessor();
  Witness->attachToPreprocessor(PP);
  PP.getPPCallbacks()->HasInclude(SourceLocation(), Path, /*IsAngled=*/false,
                                  File, SrcMgr::C_User);
  if (Witness->getDependencies().empty() &&
      !Compiler.getDependencyOutputOpts().OutputFile.empty())
    return llvm::createStringError("cannot add " + quote(Path) +
                                   " to this Clang's dependency file");
  return llvm::Error::success();
}

} // namespace cygnet
