//===- Flags.cpp - Taking over Clang's instrumentation flags --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/Flags.h"
#include "clang-plugin/Compat.h"
#include "clang-plugin/internals/OptimizationRecord.h"
#include "clang-plugin/internals/PassPlugins.h"
#include "clang-plugin/internals/SourceLines.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cygnet {

bool isDeviceCompile(const CompilerInstance &Compiler) {
  const LangOptions &Language = Compiler.getLangOpts();
  return Language.OpenMPIsTargetDevice || Language.CUDAIsDevice;
}

static HookFlag takeOverHooks(CodeGenOptions &CodeGen, bool AfterInlining) {
  HookFlag Hooks = HookFlag::None;
  if (CodeGen.InstrumentFunctions && !AfterInlining)
    Hooks = HookFlag::BeforeInlining;
  else if (CodeGen.InstrumentFunctions ||
           CodeGen.InstrumentFunctionsAfterInlining)
    Hooks = HookFlag::AfterInlining;
  else if (CodeGen.InstrumentFunctionEntryBare)
    Hooks = HookFlag::Bare;
  CodeGen.InstrumentFunctions = false;
  CodeGen.InstrumentFunctionsAfterInlining = false;
  CodeGen.InstrumentFunctionEntryBare = false;
  return Hooks;
}

/// Returns text such as `clang version 19.1.7 -O2 -DNDEBUG`.
static std::string describeBuild(const CompilerInstance &Compiler) {
  const CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  const LangOptions &Language = Compiler.getLangOpts();
  const TargetOptions &Target = Compiler.getTargetOpts();
  std::string Words = StringRef(getClangFullVersion()).split(" (").first.str();
  Words += " -O";
  Words += CodeGen.OptimizeSize ? "sz"[CodeGen.OptimizeSize - 1]
                                : "0123"[CodeGen.OptimizationLevel];
  if (Target.CPU != "x86-64" && Target.CPU != "generic")
    Words += " -march=" + Target.CPU;
  else if (Target.CPU == "x86-64")
    for (StringRef Feature : Target.FeaturesAsWritten)
      Words +=
          ((Feature[0] == '+' ? " -m" : " -mno-") + Feature.substr(1)).str();
  bool HasNoAssertions = false;
  for (const auto &[Macro, IsUndefined] : Compiler.getPreprocessorOpts().Macros)
    if (StringRef(Macro).split('=').first == "NDEBUG")
      HasNoAssertions = !IsUndefined;
  for (auto [IsOn, Flag] :
       {std::pair<bool, StringRef>(HasNoAssertions, " -DNDEBUG"),
        {Language.FastMath != 0, " -ffast-math"},
        {CodeGen.PrepareForLTO != 0, " -flto"},
        {CodeGen.OptimizationLevel &&
             CodeGen.getInlining() != CodeGenOptions::NormalInlining,
         " -fno-inline"},
        {!CodeGen.ProfileInstrumentUsePath.empty(), " -fprofile-use"},
        {!Language.Sanitize.empty(), " -fsanitize"}})
    Words += IsOn ? Flag : "";
  return Words;
}

llvm::Expected<CompileFlags> takeOverFlags(CompilerInstance &Compiler,
                                           ArrayRef<std::string> Arguments) {
  CompileFlags Flags;
  Options &Opts = Flags.Opts;
  if (llvm::Error Failure = Options::parse(Arguments).moveInto(Opts))
    return Failure;
  const LangOptions &Language = Compiler.getLangOpts();
  bool CountsOnDevice = Opts.deviceMode() == DeviceMode::Count;
  Opts.Filter.Lists.insert(Opts.Filter.Lists.begin(),
                           Language.ProfileListFiles.begin(),
                           Language.ProfileListFiles.end());

  CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  Flags.Hooks = takeOverHooks(CodeGen, Opts.AfterInlining);
  Flags.CounterSection = counterSection(CodeGen);
  if (Language.CUDA)
    Flags.DeviceApi =
        Language.HIP ? layout::DeviceApi::Hip : layout::DeviceApi::Cuda;
  Flags.HasLatePass = willRunLatePass(CodeGen);
  Flags.HasEmulatedTLS = CodeGen.EmulatedTLS;
  Flags.IsForLTO = CodeGen.PrepareForLTO && !CodeGen.FatLTO;
  Flags.Build = describeBuild(Compiler);
  keepFirstStepsRecord(CodeGen);
  if (Language.OpenMP &&
      (isDeviceCompile(Compiler) ? CountsOnDevice : Opts.Profile))
    trackSourceLines(CodeGen);
  return Flags;
}

} // namespace cygnet
