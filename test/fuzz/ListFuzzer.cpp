//===- ListFuzzer.cpp - Fuzzing lists, filters, options and names ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first line of an input is a symbol and a path. The rest is read as a
// list, as a Score-P filter and as options.
//===----------------------------------------------------------------------===//

#include "options/Options.h"
#include "selection/Selection.h"

using namespace cygnet;

static void decideWith(const Options &Opts, std::vector<TextFile> Lists,
                       llvm::ArrayRef<TextFile> ScorepFilters,
                       llvm::StringRef Name) {
  auto Parsed = Selection::create(Opts.Filter, std::move(Lists), ScorepFilters);
  if (!Parsed)
    return consumeError(Parsed.takeError());
  Identity Function{{Name.str()}, Name.str(), {"(int)"},
                    {Name.str()}, "main.c",   "/none"};
  for (bool IsFortran : {false, true}) {
    Function.IsFortran = IsFortran;
    for (Section Sec : {Section::Hooks, Section::LLVM})
      (*Parsed)->decide(Function, Sec).reason();
  }
  (*Parsed)->takeWarnings();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto [Name, Text] =
      llvm::StringRef(reinterpret_cast<const char *>(Data), Size).split('\n');
  Options Opts;
  consumeError(Options::parse(splitArguments(Text)).moveInto(Opts));
  llvm::Expected<TextFile> File = TextFile::fromBytes("input", Text);
  if (!File) {
    consumeError(File.takeError());
    return 0;
  }
  decideWith(Opts, {*File}, {}, Name);
  decideWith(Opts, {}, *File, Name);
  return 0;
}
