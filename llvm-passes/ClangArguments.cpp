//===- ClangArguments.cpp - Clang's arguments, without its frontend -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ClangArguments.h"
#include "options/ConfigFiles.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static char **ProcessArguments;

// glibc gives a library's constructors the arguments of `main`.
__attribute__((constructor(102))) static void keepArguments(int,
                                                            char **Arguments) {
  ProcessArguments = Arguments;
}

namespace cygnet {

/// Returns whether \p Argument may load the Clang plugin. A config file may
/// hold `-fplugin`.
static bool mayLoadFrontend(StringRef Argument) {
  return Argument.starts_with("--config") ||
         (Argument.contains("cygnet-clang") &&
          !Argument.starts_with("-fpass-plugin="));
}

static SmallVector<const char *> readArguments(BumpPtrAllocator &Memory) {
  SmallVector<const char *> Arguments;
  for (char **Next = ProcessArguments; Next && *Next; ++Next)
    Arguments.push_back(*Next);
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Arguments));
  return Arguments;
}

std::vector<std::string> findOptionsForIR() {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Arguments = readArguments(Memory);
  SmallVector<const char *> Line = readConfigFiles(Arguments, Memory);
  append_range(Line, Arguments);
  // Line has the driver's arguments if the driver has only one job, and
  // otherwise those of cc1.
  std::vector<std::string> Options;
  StringRef Previous;
  for (StringRef Word : Line) {
    StringRef Flag = std::exchange(Previous, Word);
    // In the second step of a split compile, the input is not the file that the
    // user named.
    if (Flag == "-main-file-name" && Word != sys::path::filename(Line.back()) &&
        !Word.ends_with(".ll") && !Word.ends_with(".bc"))
      return {};
    if (Flag == "-plugin-arg-cygnet" ||
        Word.consume_front("-fplugin-arg-cygnet-"))
      Options.emplace_back(Word);
    else if (Word.consume_front("-fprofile-list="))
      Options.push_back("list=" + Word.str());
  }
  if (!Arguments.empty() &&
      sys::path::filename(Arguments[0]).contains("clang") &&
      none_of(Line,
              [](StringRef Word) { return Word.contains("-fpass-plugin"); }))
    WithColor::warning(errs(), "cygnet")
        << "this file of IR is not profiled, as the config file cannot be "
           "found; name that by its path, or use 'cygnet cc'\n";
  if (!is_contained(Options, "profile"))
    Options.clear();
  return Options;
}

void warnOfIgnoredLists() {
  static bool HasLooked = false;
  if (std::exchange(HasLooked, true))
    return;
  BumpPtrAllocator Memory;
  SmallVector<const char *> Arguments = readArguments(Memory);
  if (Arguments.empty() || any_of(drop_begin(Arguments), mayLoadFrontend))
    return;
  // Clang by itself obeys `-fprofile-list` for PGO counters.
  bool HasHooks = any_of(Arguments, [](StringRef Argument) {
    return Argument.starts_with("-finstrument-function");
  });
  auto *Ignored = find_if(Arguments, [&](StringRef Argument) {
    return Argument.starts_with("-fplugin-arg-cygnet-") ||
           Argument == "-plugin-arg-cygnet" ||
           (HasHooks && Argument.starts_with("-fprofile-list="));
  });
  if (Ignored != Arguments.end())
    WithColor::warning(errs(), "cygnet")
        << quote(*Ignored)
        << " is ignored, as Cygnet's plugin for Clang is not loaded; add "
           "-fplugin=PREFIX/lib/cygnet-clang-"
        << LLVM_VERSION_MAJOR << ".so, or use 'cygnet cc'\n";
}

} // namespace cygnet
