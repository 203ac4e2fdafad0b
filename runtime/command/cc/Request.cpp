//===- Request.cpp - The words after `cygnet cc` --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Request.h"
#include "options/Options.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// A launcher is a program that runs the compiler which is named after it.
static bool isLauncher(StringRef Word) {
  return is_contained({"ccache", "sccache", "buildcache", "distcc", "icecc"},
                      sys::path::filename(Word));
}

/// A shell leaves the tilde of `--list=~/app.list` as it is.
static std::string withHomeExpanded(StringRef Option) {
  auto [Name, Value] = Option.split('=');
  if (!Value.starts_with("~/"))
    return Option.str();
  SmallString<128> Path;
  sys::fs::expand_tilde(Value, Path);
  return (Name + "=" + Path).str();
}

/// Takes Cygnet's own options off the front of \p Line.
static Error takeOptions(ArrayRef<const char *> &Line, Request &Asked) {
  while (!Line.empty() && Line.front()[0] == '-') {
    StringRef Word = Line.front();
    Line = Line.drop_front();
    if (!Word.consume_front("--"))
      return createStringError("name the compiler before its option " +
                               quote(Word) + ", as in 'cygnet cc clang " +
                               printable(Word) + "'");
    if (Word.empty())
      break;
    if (Word == "hooks")
      Asked.WantsHooks = true;
    else if (Word == "no-slots")
      Asked.AllowsSlots = false;
    else if (closestWord(Word, {"hooks"}) == "hooks")
      return createStringError("unknown option " + quote(Word) +
                               "; did you mean 'hooks'?");
    else
      Asked.PluginOptions.push_back(withHomeExpanded(Word));
  }
  return Error::success();
}

static Error chooseProduct(Request &Asked) {
  if (!Asked.WantsHooks && is_contained(Asked.PluginOptions, "guard"))
    return createStringError("'guard' is for hooks; add --hooks");
  if (Asked.WantsHooks && is_contained(Asked.PluginOptions, "profile"))
    return createStringError("give either --hooks or --profile");
  if (!Asked.WantsHooks)
    Asked.PluginOptions.emplace_back("profile");
  return Options::parse(Asked.PluginOptions).takeError();
}

Expected<Request> parseRequest(ArrayRef<const char *> Line) {
  Request Asked;
  if (Error Failure = takeOptions(Line, Asked))
    return Failure;
  while (!Line.empty() && Line.front()[0] != '-' && Asked.Compiler.empty()) {
    StringRef Word = Line.front();
    Line = Line.drop_front();
    // A build may have `cygnet cc` both as its launcher and in its compiler.
    if (sys::path::filename(Word) == "cygnet" && !Line.empty() &&
        StringRef(Line.front()) == "cc") {
      Line = Line.drop_front();
      if (Error Failure = takeOptions(Line, Asked))
        return Failure;
    } else if (isLauncher(Word) || (!Asked.Launchers.empty() &&
                                    Word.split('/').first.contains('='))) {
      // ccache takes settings, as KEY=VALUE, before the compiler.
      Asked.Launchers.emplace_back(Word);
    } else {
      Asked.Compiler = Word;
    }
  }
  if (Error Failure = chooseProduct(Asked))
    return Failure;
  if (Asked.Compiler.empty())
    return createStringError(
        "cc needs a compiler, as in 'cygnet cc clang -O2 app.c'");
  Asked.Arguments.assign(Line.begin(), Line.end());
  return Asked;
}

} // namespace cygnet
