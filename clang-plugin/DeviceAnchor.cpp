//===- DeviceAnchor.cpp - The variable that leads to device counters ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceAnchor.h"
#include "probes/DeviceCounters.h"
#include "selection/Paths.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cygnet {

static std::string anchorFor(StringRef Compile) {
  return layout::DeviceAnchorPrefix +
         llvm::utohexstr(llvm::xxh3_64bits(Compile));
}

/// The same on both sides, and different for each object of a program.
static std::string anchorName(CompilerInstance &Compiler) {
  const LangOptions &Language = Compiler.getLangOpts();
  if (Language.OpenMPIsTargetDevice) {
    llvm::LLVMContext Context;
    llvm::SMDiagnostic Ignored;
    auto Host =
        llvm::getLazyIRFileModule(Language.OMPHostIRFile, Ignored, Context);
    llvm::GlobalVariable *Anchor = Host ? findDeviceAnchor(*Host) : nullptr;
    return Anchor ? Anchor->getName().str() : "";
  }
  if (Language.CUDA && !Language.CUID.empty())
    return anchorFor(Language.CUID);

  const SourceManager &Sources = Compiler.getSourceManager();
  llvm::MemoryBufferRef Main = Sources.getBufferOrFake(Sources.getMainFileID());
  std::string Compile =
      absolutePath(Main.getBufferIdentifier(), currentDirectory());
  if (!Language.CUDA) {
    // One source may be compiled several ways.
    Compile += Main.getBuffer();
    for (const auto &[Macro, IsUndefined] :
         Compiler.getPreprocessorOpts().Macros)
      Compile += Macro;
  }
  return anchorFor(Compile);
}

void declareDeviceAnchor(CompilerInstance &Compiler) {
  const LangOptions &Language = Compiler.getLangOpts();
  if (!Language.CUDA && !Language.OpenMPIsTargetDevice &&
      Language.OMPTargetTriples.empty())
    return;
  std::string Name = anchorName(Compiler);
  if (Name.empty())
    return;
  std::string Declaration =
      Language.CUDA
          ? "__attribute__((device, used)) void *" + Name + " = 0;\n"
          : "#pragma omp begin declare target\n"
            "__attribute__((weak, visibility(\"protected\"))) void *" +
                Name + " = 0;\n#pragma omp end declare target\n";
  // As a system header, so that no warning flag can object. OpenMP wants
  // a file that exists.
  Preprocessor &Lexer = Compiler.getPreprocessor();
  Lexer.setPredefines("# 1 \"/dev/null\" 3\n" + Declaration +
                      "# 1 \"<built-in>\"\n" + Lexer.getPredefines());
}

} // namespace cygnet
