//===- CheckCommand.cpp - cygnet check ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Check.h"
#include "subcommands/OutputFile.h"
#include "subcommands/Subcommand.h"

using namespace llvm;

namespace cygnet {

namespace {
class CheckSubcommand final : public Subcommand {
public:
  CheckSubcommand()
      : Subcommand("check", "Find a list's mistaken and dead rules") {}
  Expected<ExitStatus> run() override;

private:
  cl::list<std::string> Inputs{cl::Positional,
                               cl::desc("LIST [RECORD|FOLDER...]"), InCommand,
                               InCategory};
};
} // namespace

Expected<ExitStatus> CheckSubcommand::run() {
  if (Inputs.empty())
    return createStringError(
        "check needs a list: cygnet check LIST [RECORDS...]");
  bool IsClean = true;
  if (Error Failure = writeOutput("-", [&](raw_ostream &OS) {
        return checkList(Inputs[0], ArrayRef<std::string>(Inputs).drop_front(),
                         OS)
            .moveInto(IsClean);
      }))
    return Failure;
  return IsClean ? ExitSuccess : ExitFindings;
}

std::unique_ptr<Subcommand> makeCheckSubcommand() {
  return std::make_unique<CheckSubcommand>();
}

} // namespace cygnet
