//===- Run.cpp - Running a compiler with Cygnet's flags -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Run.h"
#include "cc/Flags.h"
#include "selection/Quote.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <cstring>
#include <unistd.h>

using namespace llvm;

namespace cygnet {

static Error replaceProcess(const std::string &Program, Words &Command) {
  std::vector<char *> Pointers;
  for (std::string &Word : Command)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  execvp(Program.c_str(), Pointers.data());
  return createStringError("cannot run " + quote(Program) + ": " +
                           std::strerror(errno));
}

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

Expected<int> runCompiler(ArrayRef<const char *> Line) {
  Expected<Request> Asked = parseRequest(Line);
  if (!Asked)
    return Asked.takeError();
  Prefix Installed = Prefix::own();
  Expected<Compiler> Tool =
      identifyCompiler(*Asked, [&] { return Installed.adviseCompilers(); });
  if (!Tool)
    return Tool.takeError();
  Step Work = readStep(*Asked);
  Expected<std::string> Plugin = Installed.plugin(
      *Tool, /*IsForIR=*/Tool->IsFlang || Work.compilesOnlyIR());
  if (!Plugin)
    return Plugin.takeError();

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

} // namespace cygnet
