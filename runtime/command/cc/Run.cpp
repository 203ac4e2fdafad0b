//===- Run.cpp - Running a compiler or CMake's scanner --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Run.h"
#include "cc/Fingerprint.h"
#include "cc/Flags.h"
#include "cc/Prefix.h"
#include "cc/Programs.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

static Expected<int> preprocessForCcache(StringRef Program,
                                         const Words &Command,
                                         const Compiler &Tool, const Step &Work,
                                         const Fingerprint &Print) {
  if (int Status = sys::ExecuteAndWait(
          Program, SmallVector<StringRef>(Command.begin(), Command.end())))
    return Status;
  std::error_code Failure;
  raw_fd_ostream Source(Work.Output, Failure, sys::fs::OF_Append);
  if (Failure)
    return createStringError("cannot write " + quote(Work.Output) + ": " +
                             Failure.message());
  writeCcacheTrailer(Print, Tool, Source);
  return 0;
}

static bool usesOtherLibc(const Compiler &Tool, const Step &Work) {
  Triple Target(
      Triple::normalize(Work.Target.empty() ? Tool.Target : Work.Target));
  // musl's own wrapper keeps the target of the Clang that it runs.
  return Target.isMusl() || Target.isAndroid() ||
         sys::path::filename(Tool.Path) == "musl-clang";
}

Expected<int> runCompiler(ArrayRef<const char *> Line) {
  Expected<Request> Asked = parseRequest(Line);
  if (!Asked)
    return Asked.takeError();
  Prefix Installed = Prefix::own();
  Expected<Compiler> Tool =
      identifyCompiler(*Asked, [&] { return Installed.adviseCompilers(); });
  if (!Tool)
    return Tool.takeError();
  makeListsRelativeForCcache(*Asked, *Tool);
  Step Work = readStep(*Asked);
  if (!Asked->WantsHooks && usesOtherLibc(*Tool, Work))
    return createStringError(
        "the profiler needs glibc 2.28 or later, and this "
        "target has another C library; only --hooks works there");
  Expected<std::string> Plugin = Installed.plugin(
      *Tool, /*IsForIR=*/Tool->IsFlang || Work.compilesOnlyIR());
  if (!Plugin)
    return Plugin.takeError();
  if (Work.CompilesSource)
    if (Error Failure = checkPluginSupport(*Tool, *Plugin))
      return Failure;

  Words AllOptions = Asked->PluginOptions;
  append_range(AllOptions, Work.PluginOptions);
  Expected<Fingerprint> Print =
      takeFingerprint(*Plugin, AllOptions, Work.HasRelativeSource);
  if (!Print)
    return Print.takeError();
  Expected<Words> Command =
      buildCommand(*Asked, *Tool, Work, Installed, *Print);
  if (!Command)
    return Command.takeError();
  Expected<std::string> Program = findProgram(Command->front());
  if (!Program)
    return Program.takeError();
  if (Work.PrintsSource && Work.Preprocesses && isRunByCcache())
    return preprocessForCcache(*Program, *Command, *Tool, Work, *Print);
  return replaceProcess(*Program, *Command);
}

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
