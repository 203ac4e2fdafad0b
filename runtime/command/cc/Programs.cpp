//===- Programs.cpp - Finding and running other programs ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Programs.h"
#include "selection/Quote.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <cstring>
#include <unistd.h>

using namespace llvm;

namespace cygnet {

Expected<std::string> findProgram(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (Path && sys::fs::can_execute(*Path))
    return *Path;
  return createStringError("cannot find the program " + quote(Name));
}

Expected<std::string> ask(StringRef Path, ArrayRef<StringRef> Line) {
  SmallString<128> Answer;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("cygnet", "txt", Answer))
    return createStringError("cannot make a temporary file: " +
                             Failure.message());
  FileRemover Remover(Answer);
  sys::ExecuteAndWait(Path, Line, std::nullopt,
                      {StringRef(), Answer.str(), Answer.str()});
  auto Text = MemoryBuffer::getFile(Answer);
  return Text ? (*Text)->getBuffer().str() : "";
}

std::string askOrEmpty(StringRef Path, ArrayRef<StringRef> Line) {
  return expectedToOptional(ask(Path, Line)).value_or("");
}

Error replaceProcess(const std::string &Program, Words &Command) {
  std::vector<char *> Pointers;
  for (std::string &Word : Command)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  execvp(Program.c_str(), Pointers.data());
  return createStringError("cannot run " + quote(Program) + ": " +
                           std::strerror(errno));
}

} // namespace cygnet
