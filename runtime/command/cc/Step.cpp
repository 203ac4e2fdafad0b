//===- Step.cpp - What one run of the compiler does -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Step.h"
#include "command/Compat.h"
#include "options/ConfigFiles.h"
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
  bool IsStatic = Args.hasArg(OPT_static, OPT_static_pie);
  for (const Arg *ForLinker : Args.filtered(OPT_Wl_COMMA, OPT_Xlinker))
    for (StringRef Flag : ForLinker->getValues()) {
      // A config file of Cygnet's, or an outer `cygnet cc`, names the runtime.
      if (is_contained({"-r", "-i", "-Ur", "--relocatable", "-lcygnet"},
                       Flag) ||
          Flag.ends_with("/libcygnet.a"))
        return Linking::None;
      // The last of the linker's static and dynamic flags decides how libc is
      // linked.
      if (is_contained({"-static", "--static", "-Bstatic", "-dn"}, Flag))
        IsStatic = true;
      else if (is_contained({"-Bdynamic", "-dy", "--pop-state"}, Flag))
        IsStatic = Args.hasArg(OPT_static, OPT_static_pie);
    }
  return IsStatic && !Args.hasArg(OPT_shared) ? Linking::Static
                                              : Linking::Dynamic;
}

/// Returns whether the link surely makes an executable whose symbols libraries
/// can see. A script or a response file of the linker may hide symbols, or ask
/// for a shared library.
static bool linksOpenExecutable(const opt::ArgList &Args) {
  using namespace driver;
  auto IsScript = [](StringRef Path) {
    return is_contained({".ld", ".lds", ".map", ".ver", ".script"},
                        sys::path::extension(Path));
  };
  if (Args.hasArg(OPT_shared, OPT_T) ||
      any_of(Args.getAllArgValues(OPT_INPUT), IsScript))
    return false;
  for (const Arg *ForLinker : Args.filtered(OPT_Wl_COMMA, OPT_Xlinker))
    for (StringRef Flag : ForLinker->getValues())
      if (is_contained({"shared", "Bshareable"}, Flag.ltrim('-')) ||
          Flag.contains("-retain-symbols-file") || Flag.starts_with("@") ||
          Flag.starts_with("-T") || IsScript(Flag) ||
          (Flag.starts_with("-") && Flag.split('=').first.ends_with("script")))
        return false;
  return true;
}

static bool hasRpath(const opt::ArgList &Args) {
  using namespace driver;
  for (const Arg *ForLinker : Args.filtered(OPT_Wl_COMMA, OPT_Xlinker))
    for (StringRef Flag : ForLinker->getValues())
      if (Flag.ltrim('-').split('=').first == "rpath" || Flag.starts_with("-R"))
        return true;
  return Args.hasArg(OPT_rpath);
}

static std::string readLTOLinker(const opt::ArgList &Args) {
  using namespace driver;
  StringRef Kind = Args.getLastArgValue(OPT_fuse_ld_EQ);
  if (!Args.hasFlag(OPT_flto_EQ, OPT_fno_lto, /*Default=*/false))
    return "";
  if (Args.hasArg(OPT_ld_path_EQ))
    return Args.getLastArgValue(OPT_ld_path_EQ).str();
  return Kind.starts_with("lld") ? "ld." + Kind.str() : "";
}

static bool lacksLibc(const opt::ArgList &Args) {
  using namespace driver;
  return Args.hasArg(OPT_nostdlib, OPT_nodefaultlibs, OPT_nolibc) &&
         none_of(Args, [](const Arg *Argument) {
           return any_of(Argument->getValues(), [](StringRef Value) {
             return Value == "c" || Value == "-lc" || Value.ends_with("libc.a");
           });
         });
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

Step readStep(Request &Asked) {
  using namespace driver;
  Words &Arguments = Asked.Arguments;
  SmallVector<const char *> Expanded;
  for (const std::string &Argument : Arguments)
    Expanded.push_back(Argument.c_str());
  BumpPtrAllocator Memory;
  // The compiler reports a response file that cannot be read.
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Expanded));

  SmallVector<const char *> Line = readConfigFiles(Expanded, Memory);
  if (sys::path::filename(Asked.Compiler).contains("clang-cpp") ||
      is_contained(Expanded, StringRef("--driver-mode=cpp")))
    Line.push_back("-E");
  append_range(Line, Expanded);

  OptionTable Table;
  unsigned MissingIndex = 0, MissingValues = 0;
  InputArgList Args = Table.ParseArgs(Line, MissingIndex, MissingValues,
                                      Visibility(ClangOption | FlangOption));
  Step Result;
  // `-cc1` and its like run a tool inside the compiler, with other options.
  bool IsDriver =
      Expanded.empty() || !(StringRef(Expanded[0]).starts_with("-cc1") ||
                            StringRef(Expanded[0]) == "-fc1");
  // An option that lacks its value would take one of Cygnet's flags for it.
  if (IsDriver && !MissingValues && readInputs(Args, Result))
    Result.Link = readLinking(Args);
  if (Result.Link != Linking::None) {
    Result.LTOLinker = readLTOLinker(Args);
    Result.LinksCxx =
        (sys::path::filename(Asked.Compiler).contains("++") ||
         is_contained(Expanded, StringRef("--driver-mode=g++"))) &&
        !Args.hasArg(OPT_nostdlibxx, OPT_nostdlib, OPT_nodefaultlibs);
    Result.HasRpath = hasRpath(Args);
    Result.LinksOpenExecutable = linksOpenExecutable(Args);
  }
  Result.LacksLibc = Result.Link == Linking::Static && lacksLibc(Args);
  bool OnlyPreprocesses = Args.hasArg(OPT_E, OPT_M, OPT_MM);
  if (OnlyPreprocesses)
    Result.CompilesSource = Result.CompilesIR = false;
  Result.PrintsSource = OnlyPreprocesses && !Args.hasArg(OPT_M, OPT_MM);
  Result.ListsDependencies = Args.hasArg(OPT_M, OPT_MM, OPT_MD, OPT_MMD);
  Result.PreprocessesApart =
      OnlyPreprocesses ||
      Args.hasArg(OPT_save_temps_EQ, OPT_no_integrated_cpp) ||
      any_of(Asked.Launchers, [](StringRef Launcher) {
        return sys::path::filename(Launcher) != "ccache" &&
               !Launcher.contains('=');
      });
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
