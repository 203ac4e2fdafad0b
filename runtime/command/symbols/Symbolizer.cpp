//===- Symbolizer.cpp - From an address to its functions and line ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "symbols/Symbolizer.h"
#include "selection/Quote.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Object/BuildID.h"

using namespace llvm;

namespace cygnet {

Symbolizer::Symbolizer(std::vector<std::string> Folders)
    : DebugFolders(std::move(Folders)) {
  symbolize::LLVMSymbolizer::Options Options;
  Options.Demangle = false;
  Reader = std::make_unique<symbolize::LLVMSymbolizer>(Options);
  Reader->setBuildIDFetcher(std::make_unique<object::BuildIDFetcher>(
      withSystemDebugFolder(DebugFolders)));
}

Symbolizer::~Symbolizer() = default;

const ModuleFile *Symbolizer::open(const ModuleInfo &Module) {
  auto [Known, IsNew] = Files.try_emplace(Module);
  // The kernel's vDSO and a JIT's code never were in a file.
  if (IsNew && sys::path::is_absolute(Module.File))
    if (Error Failure =
            findModuleFile(Module, DebugFolders).moveInto(Known->second))
      Problems.push_back("'" + printable(Module.File) + "' " +
                         toString(std::move(Failure)));
  return Known->second ? &*Known->second : nullptr;
}

ArrayRef<DILineInfo> Symbolizer::framesAt(const ModuleFile &File,
                                          uint64_t Offset) {
  auto [Known, IsNew] = Frames.try_emplace({&File, Offset});
  std::vector<DILineInfo> &Found = Known->second;
  if (!IsNew)
    return Found;
  std::optional<DIInliningInfo> Inlining =
      expectedToOptional(Reader->symbolizeInlinedCode(
          File.Path, {Offset, object::SectionedAddress::UndefSection}));
  for (uint32_t I = 0; Inlining && I < Inlining->getNumberOfFrames(); ++I)
    Found.push_back(Inlining->getFrame(I));
  if (Found.empty())
    Found.emplace_back();

  DILineInfo &Outermost = Found.back();
  HasFoundLines |= File.HasProbes && Outermost.Line;
  if (!File.HasProbes || !Outermost.StartLine)
    Outermost.FunctionName = File.Names.correct(Outermost.FunctionName, Offset);
  if (Outermost.FunctionName == DILineInfo::BadString)
    Found.clear();
  return Found;
}

} // namespace cygnet
