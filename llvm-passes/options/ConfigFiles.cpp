//===- ConfigFiles.cpp - The words of Clang's config files ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "options/ConfigFiles.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

SmallVector<const char *> readConfigFiles(ArrayRef<const char *> Line,
                                          BumpPtrAllocator &Memory) {
  SmallVector<const char *> Found;
  for (size_t Index = 0; Index < Line.size(); ++Index) {
    StringRef Path = Line[Index];
    if (Path == "--config" && Index + 1 < Line.size())
      Path = Line[++Index];
    else if (!Path.consume_front("--config="))
      continue;
    SmallVector<const char *> InFile;
    if (sys::path::has_parent_path(Path) && sys::fs::is_regular_file(Path))
      consumeError(cl::ExpansionContext(Memory, cl::tokenizeConfigFile)
                       .readConfigFile(Path, InFile));
    // A `$` marks an option that is only for links.
    for (const char *Word : InFile)
      Found.push_back(Word + (*Word == '$'));
  }
  return Found;
}

} // namespace cygnet
