//===- DeviceAnchor.cpp - The variable that leads to counters -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/DeviceAnchor.h"
#include "cygnet/Layout.h"
#include "facts/Target.h"
#include "selection/Paths.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cygnet {

static std::string anchorFor(StringRef Fingerprint) {
  return layout::DeviceAnchorPrefix +
         llvm::utohexstr(llvm::xxh3_64bits(Fingerprint));
}

/// Returns a name that is the same on both sides of a compile, and different
/// for each object of a program.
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
  std::string Fingerprint =
      absolutePath(Main.getBufferIdentifier(), currentDirectory());
  if (!Language.CUDA) {
    // A program may have several objects from one source, with other macros or
    // headers. The predefined text has each -D and -include, and the target's
    // macros.
    Fingerprint += Main.getBuffer();
    Fingerprint += Compiler.getPreprocessor().getPredefines();
    for (const auto &Folder : Compiler.getHeaderSearchOpts().UserEntries)
      Fingerprint += absolutePath(Folder.Path, currentDirectory());
  }
  return anchorFor(Fingerprint);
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
  // The line marker makes the text a system header, so that no warning flag can
  // object to it. OpenMP needs the marker to name a file that exists.
  Preprocessor &PP = Compiler.getPreprocessor();
  PP.setPredefines("# 1 \"/dev/null\" 3\n" + Declaration +
                   "# 1 \"<built-in>\"\n" + PP.getPredefines());
}

} // namespace cygnet
