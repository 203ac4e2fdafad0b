//===- Step.cpp - What one run of the compiler does -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Step.h"
#include "command/Compat.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

namespace {
enum class InputKind : uint8_t {
  Header,
  Source,
  /// Source that needs no preprocessor, or a precompiled module.
  Preprocessed,
  IR,
  /// Assembly, or a file for the linker.
  MachineCode,
};
} // namespace

/// \p Language is the value of `-x`.
static InputKind kindOfLanguage(StringRef Language) {
  if (Language.contains("-header"))
    return InputKind::Header;
  if (Language.starts_with("assembler"))
    return InputKind::MachineCode;
  if (Language.ends_with("cpp-output") || Language == "pcm" ||
      Language == "ast")
    return InputKind::Preprocessed;
  return Language == "ir" ? InputKind::IR : InputKind::Source;
}

/// An unknown extension counts as source. A flag that is not needed does no
/// harm, but a missing one would leave code without probes.
static InputKind kindOfFile(StringRef Path) {
  StringRef Extension = sys::path::extension(Path);
  auto IsOneOf = [&](std::initializer_list<StringRef> Extensions) {
    return is_contained(Extensions, Extension);
  };
  if (IsOneOf({".h", ".H", ".hh", ".hpp", ".hxx", ".iih"}))
    return InputKind::Header;
  if (IsOneOf({".i", ".ii", ".iim", ".mi", ".mii", ".cui", ".hipi", ".pcm",
               ".pch", ".gch", ".ast"}))
    return InputKind::Preprocessed;
  if (IsOneOf({".ll", ".bc"}))
    return InputKind::IR;
  bool IsVersionedLibrary =
      sys::path::filename(Path).contains(".so.") &&
      Extension.find_first_not_of(".0123456789") == StringRef::npos;
  return IsVersionedLibrary || IsOneOf({".o", ".obj", ".lo", ".a", ".so", ".ld",
                                        ".s", ".S", ".sx", ".asm"})
             ? InputKind::MachineCode
             : InputKind::Source;
}

/// Notes what the inputs need, and returns whether any is for the linker.
static bool readInputs(const opt::ArgList &Args, Step &Result) {
  using namespace driver;
  bool ReachesLinker = false;
  StringRef Language = "none";
  for (const Arg *Argument : Args) {
    const Option &Kind = Argument->getOption();
    ReachesLinker |= Kind.hasFlag(LinkerInput);
    if (Kind.matches(OPT_x))
      Language = Argument->getValue();
    if (!Kind.matches(OPT_INPUT) && !Kind.matches(OPT__DASH_DASH))
      continue;
    for (StringRef Path : Argument->getValues()) {
      InputKind Input =
          Language == "none" ? kindOfFile(Path) : kindOfLanguage(Language);
      bool IsSource = Input <= InputKind::Preprocessed;
      ReachesLinker |= Input != InputKind::Header;
      Result.Preprocesses |= Input <= InputKind::Source;
      Result.CompilesSource |= IsSource;
      Result.CompilesIR |= Input == InputKind::IR;
      Result.HasRelativeSource |= IsSource && sys::path::is_relative(Path);
    }
  }
  return ReachesLinker;
}

static Linking readLinking(const opt::ArgList &Args) {
  using namespace driver;
  if (Args.hasArg(OPT_Action_Group, OPT__precompile, OPT__analyze, OPT_emit_ast,
                  OPT_M, OPT_MM, OPT_fmodule_header, OPT_fmodule_header_EQ,
                  OPT_offload_device_only, OPT_emit_static_lib, OPT_r))
    return Linking::None;
  for (const Arg *ForLinker : Args.filtered(OPT_Wl_COMMA, OPT_Xlinker))
    for (StringRef Flag : ForLinker->getValues())
      if (is_contained({"-r", "-i", "-Ur", "--relocatable"}, Flag))
        return Linking::None;
  return Args.hasArg(OPT_static, OPT_static_pie) && !Args.hasArg(OPT_shared)
             ? Linking::Static
             : Linking::Dynamic;
}

static Words readPluginOptions(const opt::ArgList &Args) {
  Words Found;
  for (StringRef List : Args.getAllArgValues(driver::OPT_fprofile_list_EQ))
    Found.push_back("list=" + List.str());
  for (StringRef Option : Args.getAllArgValues(driver::OPT_fplugin_arg))
    if (Option.consume_front("cygnet-"))
      Found.emplace_back(Option);
  return Found;
}

bool isPipe(StringRef Path) {
  return sys::fs::exists(Path) && !sys::fs::is_regular_file(Path) &&
         !sys::fs::is_directory(Path) && Path != "/dev/null";
}

Step readStep(Words &Arguments) {
  using namespace driver;
  SmallVector<const char *> Expanded;
  for (const std::string &Argument : Arguments)
    Expanded.push_back(Argument.c_str());
  BumpPtrAllocator Memory;
  // The compiler reports a response file that cannot be read.
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Expanded));

  OptionTable Table;
  unsigned MissingIndex = 0, MissingValues = 0;
  InputArgList Args = Table.ParseArgs(Expanded, MissingIndex, MissingValues,
                                      Visibility(ClangOption | FlangOption));
  Step Result;
  // `-cc1` and its like run a tool inside the compiler, with other options.
  bool IsDriver =
      Expanded.empty() || !(StringRef(Expanded[0]).starts_with("-cc1") ||
                            StringRef(Expanded[0]) == "-fc1");
  // An option that lacks its value would take one of Cygnet's flags for it.
  if (IsDriver && !MissingValues && readInputs(Args, Result))
    Result.Link = readLinking(Args);
  Result.PrintsDependencies = Args.hasArg(OPT_M, OPT_MM);
  Result.PrintsSource = Args.hasArg(OPT_E) && !Result.PrintsDependencies;
  if (Result.PrintsSource || Result.PrintsDependencies)
    Result.CompilesSource = Result.CompilesIR = false;
  Result.ChoosesHooks = Args.hasArg(OPT_finstrument_functions,
                                    OPT_finstrument_functions_after_inlining,
                                    OPT_finstrument_function_entry_bare);
  Result.EndsOptions = Args.hasArg(OPT__DASH_DASH);
  Result.Target = Args.getLastArgValue(OPT_target);
  Result.Output = Args.getLastArgValue(OPT_o, "-");
  Result.PluginOptions = readPluginOptions(Args);
  if (any_of(Arguments, [](StringRef Argument) {
        return Argument.consume_front("@") && isPipe(Argument);
      }))
    Arguments = Words(Expanded.begin(), Expanded.end());
  return Result;
}

} // namespace cygnet
