//===- BoundedRead.cpp - Reading a file that may have no end --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/BoundedRead.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cygnet {

Error readUpTo(StringRef Path, uint64_t Limit, std::string &Bytes,
               function_ref<Error(StringRef)> CheckStart) {
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  auto ReadBlocks = [&]() -> Error {
    char Block[32768];
    while (Bytes.size() <= Limit) {
      Expected<size_t> Size = sys::fs::readNativeFile(*File, Block);
      if (!Size || *Size == 0)
        return Size.takeError();
      Bytes.append(Block, *Size);
      if (CheckStart && Bytes.size() >= sizeof(Block))
        if (Error Failure = CheckStart(Bytes))
          return Failure;
    }
    return Error::success();
  };
  Error Failure = ReadBlocks();
  (void)sys::fs::closeFile(*File);
  return Failure;
}

} // namespace cygnet
