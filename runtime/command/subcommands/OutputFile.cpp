//===- OutputFile.cpp - Output that is whole or not there -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "subcommands/OutputFile.h"
#include "cygnet/Format.h"
#include "cygnet/HeldFormat.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cstdlib>

using namespace llvm;

namespace cygnet {

static Error cannotWrite(StringRef Path, const Twine &Why) {
  return createStringError("cannot write " +
                           (Path == "-" ? "standard output" : quote(Path)) +
                           ": " + Why);
}

static bool holdsProfile(StringRef Path) {
  constexpr size_t Size = sizeof(format::Magic);
  auto Start = MemoryBuffer::getFileSlice(Path, Size, 0, true);
  return Start && is_contained({StringRef(format::Magic, Size),
                                StringRef(format::HeldMagic, Size)},
                               (*Start)->getBuffer());
}

static Error writeStream(StringRef Path, raw_fd_ostream &OS,
                         function_ref<Error(raw_ostream &)> Write) {
  OS.enable_colors(OS.has_colors() && !std::getenv("NO_COLOR"));
  OS.SetBufferSize(64 << 10);
  Error Failure = Write(OS);
  OS.flush();
  std::error_code Lost = OS.error();
  OS.clear_error();
  if (Failure || !Lost)
    return Failure;
  return cannotWrite(Path, Lost.message());
}

Error writeOutput(StringRef Path, function_ref<Error(raw_ostream &)> Write) {
  // A device or a pipe cannot be replaced.
  if (Path == "-" ||
      (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))) {
    std::error_code Failure;
    raw_fd_ostream OS(Path, Failure);
    return Failure ? cannotWrite(Path, Failure.message())
                   : writeStream(Path, OS, Write);
  }
  if (holdsProfile(Path))
    return cannotWrite(Path, "it holds a profile");

  // Write through a symbolic link, not over it.
  SmallString<256> Target;
  if (sys::fs::real_path(Path, Target))
    Target = Path;
  Expected<sys::fs::TempFile> Draft =
      sys::fs::TempFile::create(Target + ".%%%%%%.tmp");
  if (!Draft)
    return cannotWrite(Path, toString(Draft.takeError()));
  raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
  if (Error Failure = writeStream(Path, OS, Write)) {
    consumeError(Draft->discard());
    return Failure;
  }
  if (Error Failure = Draft->keep(Target))
    return cannotWrite(Path, toString(std::move(Failure)));
  return Error::success();
}

} // namespace cygnet
