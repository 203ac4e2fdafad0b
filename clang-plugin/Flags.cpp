//===- Flags.cpp - Taking over Clang's instrumentation flags --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "clang-plugin/Compat.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cygnet {

bool isDeviceCompile(const CompilerInstance &Compiler) {
  const LangOptions &Language = Compiler.getLangOpts();
  return Language.OpenMPIsTargetDevice || Language.CUDAIsDevice;
}

static HookRequest takeOverHooks(CodeGenOptions &Flags, bool AfterInlining) {
  HookRequest Hooks = HookRequest::None;
  if (Flags.InstrumentFunctions && !AfterInlining)
    Hooks = HookRequest::BeforeInlining;
  else if (Flags.InstrumentFunctions || Flags.InstrumentFunctionsAfterInlining)
    Hooks = HookRequest::AfterInlining;
  else if (Flags.InstrumentFunctionEntryBare)
    Hooks = HookRequest::Bare;
  Flags.InstrumentFunctions = false;
  Flags.InstrumentFunctionsAfterInlining = false;
  Flags.InstrumentFunctionEntryBare = false;
  return Hooks;
}

llvm::Expected<Request> takeOverFlags(CompilerInstance &Compiler,
                                      ArrayRef<std::string> Arguments) {
  Request Wanted;
  Options &Settings = Wanted.Settings;
  if (llvm::Error Failure = Options::parse(Arguments).moveInto(Settings))
    return Failure;
  const LangOptions &Language = Compiler.getLangOpts();
  bool Counts = Settings.deviceMode() == DeviceMode::Count;
  if (Counts && Language.HIP)
    return llvm::createStringError(
        "'device=count' does not support HIP; use 'device=off' or "
        "'device=hooks'");
  Settings.Lists.insert(Settings.Lists.begin(),
                        Language.ProfileListFiles.begin(),
                        Language.ProfileListFiles.end());

  CodeGenOptions &Flags = Compiler.getCodeGenOpts();
  Wanted.Hooks = takeOverHooks(Flags, Settings.AfterInlining);
  Wanted.Counters = counterSection(Flags);
  Wanted.DeviceApi =
      Language.CUDA ? layout::DeviceApi::Cuda : layout::DeviceApi::OpenMP;
  Wanted.RunsAfterInlining =
      !Flags.DisableLLVMPasses ||
      llvm::any_of(Flags.PassPlugins, [](StringRef Library) {
        return llvm::sys::path::filename(Library).contains("cygnet");
      });
  // The next step would overwrite this one's record, which has the verdicts.
  if (size_t Extension = Flags.OptRecordFile.rfind(".opt.");
      Flags.DisableLLVMPasses && Extension != std::string::npos)
    Flags.OptRecordFile.insert(Extension, ".source");
  // The lines of OpenMP's directives. As for -Rpass, no DWARF is written.
  if (Language.OpenMP &&
      (isDeviceCompile(Compiler) ? Counts : Settings.Profile) &&
      Flags.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    Flags.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  return Wanted;
}

} // namespace cygnet
