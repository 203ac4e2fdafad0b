//===- Compiler.cpp - Which Clang or Flang a command runs -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Compiler.h"
#include "cc/Programs.h"
#include "selection/Quote.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

using namespace llvm;

namespace cygnet {

/// Clang keeps its own headers in lib/clang/VERSION, beside its bin folder.
static unsigned versionOfHeaders(StringRef Binary) {
  std::set<unsigned> Majors;
  std::error_code Failure;
  for (sys::fs::directory_iterator
           Entry(sys::path::parent_path(Binary) + "/../lib/clang", Failure),
       End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (unsigned Major = 0;
        !sys::path::filename(Entry->path()).consumeInteger(10, Major))
      Majors.insert(Major);
  return Majors.size() == 1 ? *Majors.begin() : 0;
}

/// Recognises an installed Clang or Flang without running it, which would take
/// half as long as a small compile.
static bool identifyByFiles(Compiler &Found) {
  SmallString<256> Binary;
  SmallVector<StringRef> Parts;
  file_magic Magic;
  // Clang takes its target from a name such as aarch64-linux-gnu-clang.
  if (Triple(sys::path::filename(Found.Path)).getArch() !=
          Triple::UnknownArch ||
      sys::fs::real_path(Found.Path, Binary) ||
      !Regex("^(clang|flang)(-new)?-?([0-9]*)$")
           .match(sys::path::filename(Binary), &Parts) ||
      identify_magic(Binary, Magic) || Magic == file_magic::unknown)
    return false;
  Found.IsFlang = Parts[1] == "flang";
  Found.Binary = Binary.str();
  if (Parts[3].getAsInteger(10, Found.Major))
    Found.Major = versionOfHeaders(Binary);
  return Found.Major != 0;
}

/// Returns all that the compiler prints for `--version`.
static Expected<std::string> askForVersion(const Request &Asked,
                                           StringRef Path) {
  SmallVector<StringRef> Line{Asked.Compiler};
  // These options of MPICH's wrappers choose the compiler that they run.
  for (StringRef Argument : Asked.Arguments)
    if (is_contained({"-cc", "-cxx", "-CC", "-fc", "-f77", "-f90", "-config"},
                     Argument.split('=').first) &&
        Argument.contains('='))
      Line.push_back(Argument);
  Line.push_back("--version");
  return ask(Path, Line);
}

Expected<Compiler> identifyCompiler(const Request &Asked,
                                    function_ref<std::string()> Advise) {
  Compiler Found;
  if (sys::fs::is_regular_file(Asked.Compiler) &&
      !sys::fs::can_execute(Asked.Compiler))
    return createStringError(quote(Asked.Compiler) +
                             " is no program; name the compiler first, as in "
                             "'cygnet cc clang app.c'");
  if (sys::path::filename(Asked.Compiler).starts_with("clang-cl"))
    return createStringError("clang-cl builds for Windows, and Cygnet needs "
                             "Linux; use clang");
  if (Error Failure = findProgram(Asked.Compiler).moveInto(Found.Path))
    return createStringError(toString(std::move(Failure)) + "; " + Advise());
  if (identifyByFiles(Found))
    return Found;

  std::string &Version = Found.Version;
  if (Error Failure = askForVersion(Asked, Found.Path).moveInto(Version))
    return Failure;
  SmallVector<StringRef> Parts;
  if (!Regex("(clang|flang)(-new)? version ([0-9]+)").match(Version, &Parts) ||
      Parts[3].getAsInteger(10, Found.Major)) {
    bool IsMpi = sys::path::filename(Asked.Compiler).starts_with("mpi");
    return createStringError(
        quote(Asked.Compiler) + " is not LLVM's Clang or Flang, but " +
        quote(StringRef(Version).trim().split('\n').first) + "; " + Advise() +
        (IsMpi ? ", through MPICH_CC, OMPI_CC or the like" : ""));
  }
  Found.IsFlang = Parts[1] == "flang";
  auto Field = [&](StringRef Label) {
    return StringRef(Version).split(Label).second.split('\n').first.str();
  };
  Found.Target = Field("\nTarget: ");
  Found.Binary = Field("\nInstalledDir: ") + "/clang";
  return Found;
}

/// Returns whether \p Binary has no dynamic symbol of Clang's, and false if it
/// cannot be read. A Clang that can load plugins exports its functions, or
/// imports them from a library.
static bool hidesClangsSymbols(StringRef Binary) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Binary));
  const auto *Elf =
      File ? dyn_cast<object::ELFObjectFileBase>(File->getBinary()) : nullptr;
  return Elf && none_of(Elf->getDynamicSymbolIterators(),
                        [](const object::SymbolRef &Symbol) {
                          return expectedToOptional(Symbol.getName())
                              .value_or("")
                              .starts_with("_ZN5clang");
                        });
}

Error checkPluginSupport(const Compiler &Tool, StringRef Plugin) {
  // A wrapper that is named `clang` has no such symbols either, so only trying
  // to load the plugin tells the two apart.
  if (Tool.IsFlang || !hidesClangsSymbols(Tool.Binary) ||
      !StringRef(askOrEmpty(Tool.Path, {Tool.Path, "-fplugin=" + Plugin.str(),
                                        "-fsyntax-only", "-xc", "/dev/null"}))
           .contains("unable to load plugin"))
    return Error::success();
  return createStringError(
      quote(Tool.Path) +
      " cannot load plugins, as it is fully static or was built with "
      "CLANG_PLUGIN_SUPPORT=OFF; use the Clang of a distribution or of "
      "conda-forge");
}

bool canLoadPlugin(const Request &Asked, const Compiler &Tool,
                   StringRef Linker) {
  std::string Question = "-print-prog-name=" + Linker.str();
  SmallVector<StringRef> Line{Asked.Compiler, Question};
  append_range(Line, Asked.Arguments);
  std::string Named = Linker.str();
  if (!Linker.contains('/')) {
    // With `-v`, other lines come first.
    std::string Lines = "\n" + askOrEmpty(Tool.Path, Line);
    Named = StringRef(Lines).rtrim().rsplit('\n').second;
  }
  // An lld that has LLVM built in may export none of it to a plugin.
  std::string Ldd = expectedToOptional(findProgram("ldd")).value_or("");
  return StringRef(askOrEmpty(Ldd, {Ldd, Named})).contains("libLLVM") &&
         StringRef(askOrEmpty(Named, {Named, "--version"}))
             .contains("LLD " + std::to_string(Tool.Major) + ".");
}

} // namespace cygnet
