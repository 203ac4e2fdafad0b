//===- SourceChecksums.cpp - Which text was compiled ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/SourceChecksums.h"
#include "cygnet/EntryPoints.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Returns the MD5 of \p File in hexadecimal, or nothing if it cannot be read.
static std::string checksumOf(const DIFile &File) {
  if (auto Known = File.getChecksum(); Known && Known->Kind == DIFile::CSK_MD5)
    return Known->Value.lower();
  SmallString<256> Path(File.getFilename());
  if (sys::path::is_relative(Path)) {
    Path = File.getDirectory();
    sys::path::append(Path, File.getFilename());
  }
  // To read a pipe again could take for ever.
  if (!sys::fs::is_regular_file(Path))
    return "";
  ErrorOr<MD5::MD5Result> Computed = sys::fs::md5_contents(Path);
  return Computed ? Computed->digest().str().str() : "";
}

void recordSourceChecksums(Module &M) {
  SetVector<const DIFile *> Files;
  for (const Function &F : M)
    if (const DISubprogram *Source = F.getSubprogram();
        Source && Source->getFile() && !F.isDeclaration())
      Files.insert(Source->getFile());
  // These strings go into the section .comment, as those of #ident do. It is
  // not loaded, and the linker keeps one copy of each.
  for (const DIFile *File : Files)
    if (std::string Sum = checksumOf(*File); !Sum.empty())
      M.getOrInsertNamedMetadata("llvm.ident")
          ->addOperand(MDNode::get(
              M.getContext(),
              MDString::get(M.getContext(), CYGNET_SOURCE_MARK + Sum)));
}

} // namespace cygnet
