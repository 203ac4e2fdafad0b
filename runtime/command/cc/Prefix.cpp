//===- Prefix.cpp - The files of an installed Cygnet ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Prefix.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

using namespace llvm;

namespace cygnet {

Prefix Prefix::own() {
  // bin/cygnet is a symbolic link into libexec/cygnet, unless copying the
  // prefix has replaced the link by the file.
  std::string Command = sys::fs::getMainExecutable("cygnet", nullptr);
  StringRef Folder = sys::path::parent_path(Command);
  Folder.consume_back("/cygnet");
  return Prefix(sys::path::parent_path(Folder));
}

std::string Prefix::adviseCompilers() const {
  std::set<std::string> Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder + "/lib", Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (StringRef Name = sys::path::filename(Entry->path());
        Name.starts_with("cygnet-clang-") && Name.consume_back(".so"))
      Names.emplace(Name.split('-').second);
  if (Names.empty())
    return "install Clang, and Cygnet's plugin for it";
  return "install and use " + join(Names, " or ") + " (for Fortran, its Flang)";
}

Expected<std::string> Prefix::plugin(const Compiler &Tool, bool IsForIR) const {
  std::string Major = std::to_string(Tool.Major);
  std::string Path = Folder + "/lib/cygnet-" +
                     (IsForIR ? "passes-" : "clang-") + Major + ".so";
  if (sys::fs::exists(Path))
    return Path;
  constexpr unsigned OldestLLVM = 18;
  std::string Problem =
      quote(Tool.Path) + " is " + (Tool.IsFlang ? "Flang " : "Clang ") + Major;
  if (Tool.Major < OldestLLVM)
    return createStringError(Problem + ", and Cygnet needs " +
                             Twine(OldestLLVM) + " or later; " +
                             adviseCompilers());
  return createStringError(Problem + ", which has no plugin in " + Folder +
                           "/lib; " + adviseCompilers() +
                           ", or build Cygnet with -DLLVM_DIR=$(llvm-config-" +
                           Major + " --cmakedir) and install it in " + Folder);
}

Expected<std::string> Prefix::runtime(StringRef Library,
                                      StringRef Target) const {
  Triple::ArchType Processor = Triple(Target).getArch();
  bool IsNative =
      Target.empty() || Processor == Triple(sys::getProcessTriple()).getArch();
  std::string Foreign = Triple::getArchTypeName(Processor).str() + "-linux-gnu";
  std::string Path =
      Folder + "/lib/" + (IsNative ? "" : Foreign + "/") + Library.str();
  if (sys::fs::exists(Path))
    return Path;
  return createStringError(
      "the runtime " + Path + " is missing; " +
      (IsNative ? "install Cygnet again"
                : "build Cygnet with -DCYGNET_CROSS_TARGETS=" + Foreign));
}

} // namespace cygnet
