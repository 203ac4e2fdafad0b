//===- Paths.cpp - The ways to write a file's path ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace cygnet {

std::string normalPath(StringRef Path) {
  SmallString<256> Normal(Path);
  sys::path::remove_dots(Normal, /*remove_dot_dot=*/true);
  return std::string(Normal);
}

std::string absolutePath(StringRef Path, StringRef Directory) {
  if (Path.empty() || Directory.empty() || sys::path::is_absolute(Path))
    return normalPath(Path);
  return normalPath((Directory + "/" + Path).str());
}

std::string currentDirectory() {
  SmallString<256> Directory;
  return sys::fs::current_path(Directory) ? "" : std::string(Directory);
}

std::string relativePath(StringRef Path, StringRef Directory) {
  return std::filesystem::path(Path.str()).lexically_relative(Directory.str());
}

Spellings pathSpellings(StringRef File, StringRef Directory,
                        ArrayRef<std::string> ListFolders) {
  Spellings Result;
  auto Add = [&](StringRef Path, bool IsDetailed) {
    if (!Path.empty() && none_of(Result, [&](const Spelling &Known) {
          return Known.Text == Path;
        }))
      Result.push_back({Path.str(), IsDetailed});
  };
  if (File.empty())
    return Result;
  Add(File, false);
  Add(normalPath(File), false);

  SmallVector<std::string, 2> Absolutes{absolutePath(File, Directory)};
  if (SmallString<256> Real; !sys::fs::real_path(Absolutes.front(), Real))
    Absolutes.emplace_back(Real);
  for (const std::string &Absolute : Absolutes) {
    std::string Relative = relativePath(Absolute, Directory);
    bool IsBelow = !StringRef(Relative).starts_with("../");
    Add(Relative, !IsBelow);
    if (IsBelow)
      Add("./" + Relative, true);
    Add(Absolute, true);
    for (const std::string &Folder : ListFolders)
      Add(relativePath(Absolute, Folder), true);
  }
  return Result;
}

} // namespace cygnet
