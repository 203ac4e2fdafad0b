//===- CacheBase.cpp - Lists under ccache's base folder -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/CacheBase.h"
#include "cc/Programs.h"
#include "selection/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Returns the base folders with colons between them, or nothing if the compile
/// does not go through ccache.
static std::string askForBaseFolders(const Request &Asked,
                                     const Compiler &Tool) {
  // The compiler's name may be a link to ccache.
  StringRef First = Asked.Launchers.empty() ? Tool.Path : Asked.Launchers[0];
  SmallString<256> Ccache;
  if (sys::fs::real_path(expectedToOptional(findProgram(First)).value_or(""),
                         Ccache) ||
      sys::path::filename(Ccache) != "ccache")
    return "";
  return StringRef(askOrEmpty(Ccache, {Ccache, "--get-config", "base_dir"}))
      .rtrim('\n')
      .str();
}

void makeListsRelativeForCcache(Request &Asked, const Compiler &Tool) {
  std::optional<std::string> BaseFolders;
  auto Rewrite = [&](std::string &Word, StringRef Prefix) {
    auto [Name, Path] = StringRef(Word).split('=');
    if (!Name.consume_front(Prefix) || !sys::path::is_absolute(Path) ||
        (Name != "list" && Name != "scorep-filter"))
      return;
    if (!BaseFolders)
      BaseFolders = askForBaseFolders(Asked, Tool);
    auto Holds = [List = Path](StringRef Folder) {
      return !Folder.empty() && List.starts_with(Folder.rtrim('/').str() + "/");
    };
    std::string Relative = relativePath(normalPath(Path), currentDirectory());
    // After a symbolic link, `..` may lead elsewhere.
    if (any_of(split(*BaseFolders, ':'), Holds) &&
        sys::fs::equivalent(Relative, Path))
      Word = (Prefix + Name + "=" + Relative).str();
  };
  for (std::string &Option : Asked.PluginOptions)
    Rewrite(Option, "");
  for (std::string &Argument : Asked.Arguments)
    Rewrite(Argument, "-fplugin-arg-cygnet-");
}

} // namespace cygnet
