//===- IgnoredLists.cpp - A warning for a wrongly loaded plugin -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "IgnoredLists.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static char **ProcessArguments;

// glibc gives a library's constructors the arguments of `main`.
__attribute__((constructor(102))) static void keepArguments(int,
                                                            char **Arguments) {
  ProcessArguments = Arguments;
}

namespace cygnet {

/// A config file may hold `-fplugin`.
static bool mayLoadFrontend(StringRef Argument) {
  return Argument.starts_with("--config") ||
         (Argument.contains("cygnet-clang") &&
          !Argument.starts_with("-fpass-plugin="));
}

void warnOfIgnoredLists() {
  SmallVector<const char *> Arguments;
  // Taking the arguments away makes this warn only once.
  for (char **Next = std::exchange(ProcessArguments, nullptr); Next && *Next;)
    Arguments.push_back(*Next++);
  BumpPtrAllocator Memory;
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Arguments));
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
