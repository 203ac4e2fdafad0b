//===- ListFuzzer.cpp - Fuzzing lists, filters, options and names ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first line of an input is a symbol and a path. The rest is read as a
// list, as a Score-P filter and as options.
//===----------------------------------------------------------------------===//

#include "selection/Selection.h"

using namespace cygnet;

static void decideWith(const Options &Settings, std::vector<TextFile> Lists,
                       llvm::ArrayRef<TextFile> Filters, llvm::StringRef Name) {
  auto Made = Selection::create(Settings, std::move(Lists), Filters);
  if (!Made)
    return consumeError(Made.takeError());
  Identity Function{{Name.str()}, Name.str(), {"(int)"},
                    {Name.str()}, "main.c",   "/none"};
  for (bool IsFortran : {false, true}) {
    Function.IsFortran = IsFortran;
    for (Section Where : {Section::Hooks, Section::LLVM})
      (*Made)->decide(Function, Where).reason();
  }
  (*Made)->takeFindings();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto [Name, Text] =
      llvm::StringRef(reinterpret_cast<const char *>(Data), Size).split('\n');
  Options Settings;
  consumeError(Options::parseJoined(Text).moveInto(Settings));
  llvm::Expected<TextFile> File = TextFile::fromBytes("input", Text);
  if (!File) {
    consumeError(File.takeError());
    return 0;
  }
  decideWith(Settings, {*File}, {}, Name);
  decideWith(Settings, {}, *File, Name);
  return 0;
}
