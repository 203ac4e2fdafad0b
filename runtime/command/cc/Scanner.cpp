//===- Scanner.cpp - CMake's scan for C++20 modules -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Scanner.h"
#include "cc/Prefix.h"
#include "cc/Programs.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

Error runScanner(ArrayRef<const char *> Line) {
  const auto *Dashes = find(Line, StringRef("--"));
  if (Dashes == Line.end())
    return createStringError(quote(Line[0]) + " is only for CMake's use");
  Expected<Request> Asked = parseRequest({Dashes + 1, Line.end()});
  if (!Asked)
    return Asked.takeError();
  Expected<std::string> Compiler = findProgram(Asked->Compiler);
  if (!Compiler)
    return Compiler.takeError();
  std::string Named =
      askOrEmpty(*Compiler, {*Compiler, "-print-prog-name=clang-scan-deps"});
  Expected<std::string> Scanner = findProgram(StringRef(Named).rtrim());
  if (!Scanner)
    return createStringError(
        toString(Scanner.takeError()) +
        ", which CMake needs for C++20; "
        "install it, or configure with -DCMAKE_CXX_SCAN_FOR_MODULES=OFF");

  Words Command(Line.begin(), Dashes + 1);
  Command.front() = *Scanner;
  append_range(Command,
               Words{*Compiler, "-idirafter", Prefix::own().headers()});
  append_range(Command, Asked->Arguments);
  return replaceProcess(*Scanner, Command);
}

} // namespace cygnet
