//===- SourceChecksums.cpp - Which text was compiled ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/SourceChecksums.h"
#include "cygnet/EntryPoints.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Returns the bytes of the MD5 of \p File, or none if it cannot be read.
static std::string checksumOf(const DIFile &File) {
  if (auto Known = File.getChecksum(); Known && Known->Kind == DIFile::CSK_MD5)
    return fromHex(Known->Value);
  SmallString<256> Path(File.getFilename());
  if (sys::path::is_relative(Path)) {
    Path = File.getDirectory();
    sys::path::append(Path, File.getFilename());
  }
  // To read a pipe again could take for ever.
  if (!sys::fs::is_regular_file(Path))
    return "";
  ErrorOr<MD5::MD5Result> Computed = sys::fs::md5_contents(Path);
  return Computed ? std::string(Computed->begin(), Computed->end()) : "";
}

void recordSourceChecksums(Module &M) {
  SetVector<const DIFile *> Files;
  for (const Function &F : M)
    if (const DISubprogram *Source = F.getSubprogram();
        Source && Source->getFile() && !F.isDeclaration())
      Files.insert(Source->getFile());
  std::string Lines;
  for (const DIFile *File : Files)
    if (std::string Sum = checksumOf(*File); !Sum.empty())
      Lines += ".byte " +
               join(map_range(arrayRefFromStringRef(Sum),
                              [](uint8_t Byte) { return utostr(Byte); }),
                    ",") +
               "\n";
  // Only assembly can make a section that is not loaded. The linker merges its
  // equal entries.
  if (!Lines.empty())
    M.appendModuleInlineAsm(".pushsection " CYGNET_SOURCES_SECTION
                            ",\"M\",%progbits,16\n" +
                            Lines + ".popsection");
}

} // namespace cygnet
