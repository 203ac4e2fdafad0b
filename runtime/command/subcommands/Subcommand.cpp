//===- Subcommand.cpp - What all subcommands have in common ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "subcommands/Subcommand.h"
#include "profile/Loader.h"
#include "subcommands/OutputFile.h"

using namespace llvm;

namespace cygnet {

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory Category("Cygnet's options");
  return Category;
}

Expected<ExitStatus> ProfileSubcommand::withProfile(
    StringRef Path, bool NeedsAddresses,
    function_ref<Error(const Profile &, raw_ostream &)> Write) {
  if (ifGiven(Thread) && Thread.empty())
    return createStringError("--thread needs a name, a glob or a thread's id");
  Expected<Profile> Run =
      loadProfiles(Inputs, {Thread, NeedsAddresses, mayBePartial(),
                            showsLibraryNodes(), ifGiven(Rank)});
  if (!Run)
    return Run.takeError();
  if (Error Failure =
          writeOutput(Path, [&](raw_ostream &OS) { return Write(*Run, OS); }))
    return Failure;
  return ExitSuccess;
}

} // namespace cygnet
