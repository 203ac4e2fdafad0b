//===- ScreenOptions.cpp - The options of all text reports ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "subcommands/ScreenOptions.h"
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace cygnet {

ScreenOptions::ScreenOptions(const cl::sub &InCommand,
                             const cl::cat &InCategory)
    : Columns(
          "columns",
          cl::desc("The columns of the tables; all for every one, +A to add A"),
          cl::value_desc("A,B,..."), cl::CommaSeparated, InCommand, InCategory),
      FullNames("full-names", cl::desc("Do not shorten long names and paths"),
                InCommand, InCategory),
      Method("method", cl::desc("Also say how the figures were taken"),
             InCommand, InCategory) {}

ScreenSettings ScreenOptions::settings(StringRef OutputPath) const {
  constexpr size_t LeastWidth = 40;
  ScreenSettings Chosen;
  winsize Terminal{};
  Chosen.GroupsDigits =
      OutputPath == "-" && ioctl(STDOUT_FILENO, TIOCGWINSZ, &Terminal) == 0;
  if (Terminal.ws_col)
    Chosen.Width = Terminal.ws_col;
  if (size_t Given = 0;
      !StringRef(std::getenv("COLUMNS")).getAsInteger(10, Given) && Given)
    Chosen.Width = Given;
  Chosen.Width = std::max(Chosen.Width, LeastWidth);
  Chosen.FullNames = FullNames;
  Chosen.ShowsMethod = Method;
  for (StringRef Name : Columns)
    if (!Name.trim().empty())
      Chosen.Columns.push_back(Name.trim().lower());
  return Chosen;
}

} // namespace cygnet
