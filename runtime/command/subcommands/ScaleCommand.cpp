//===- ScaleCommand.cpp - cygnet scale ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "scale/ScaleReport.h"
#include "selection/Quote.h"
#include "subcommands/OutputFile.h"
#include "subcommands/ScreenOptions.h"
#include "subcommands/Subcommand.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
class ScaleSubcommand final : public NarrowingSubcommand {
public:
  ScaleSubcommand()
      : NarrowingSubcommand("scale", "Show how each function grows over runs") {
  }
  Expected<ExitStatus> run() override;

private:
  Expected<std::vector<double>> readSizes() const;
  Expected<std::vector<SizedRun>> loadRuns() const;

  cl::list<std::string> Inputs{cl::Positional, cl::desc("RUN..."), InCommand,
                               InCategory};
  cl::opt<std::string> Sizes{
      "sizes", cl::desc("The size of each run; by default, its ranks"),
      cl::value_desc("A,B,..."), InCommand, InCategory};
  cl::opt<unsigned> Limit{"limit",
                          cl::desc("At most N rows; 0 for all"),
                          cl::value_desc("N"),
                          cl::init(15),
                          InCommand,
                          InCategory};
  ScreenOptions Text{InCommand, InCategory};
  cl::opt<std::string> PagePath{"html", cl::desc("Also write plots to FILE"),
                                cl::value_desc("FILE"), InCommand, InCategory};
};
} // namespace

Expected<std::vector<double>> ScaleSubcommand::readSizes() const {
  std::vector<double> Given;
  if (!ifGiven(Sizes))
    return Given;
  for (StringRef Text : split(StringRef(Sizes).trim().rtrim(','), ',')) {
    std::optional<double> Size = parseAmount(Text, "");
    if (!Size || *Size < 1e-100 || *Size > 1e100)
      return createStringError(
          "--sizes needs numbers above 0, such as 1000,2000,4000, and not " +
          quote(Text));
    Given.push_back(*Size);
  }
  if (Given.size() != Inputs.size())
    return createStringError("--sizes has " + counted(Given.size(), "number") +
                             " for " + counted(Inputs.size(), "run") +
                             "; each run is one file or one folder");
  return Given;
}

Expected<std::vector<SizedRun>> ScaleSubcommand::loadRuns() const {
  Expected<std::vector<double>> Given = readSizes();
  if (!Given)
    return Given.takeError();
  LoadOptions Loading;
  Loading.Level = DetailLevel::AllTime;
  Loading.HidesLibraryCalls = true;
  std::vector<std::vector<std::string>> Arguments;
  for (const std::string &Name : Inputs)
    Arguments.push_back({Name});
  auto Profiles = load(Arguments, Loading);
  if (!Profiles)
    return Profiles.takeError();
  std::vector<SizedRun> Runs;
  for (auto [Index, Run] : enumerate(*Profiles)) {
    uint64_t Ranks = Run.Processes.back().Header.JobSize;
    if (!Ranks)
      Ranks = Run.hasRanks() ? Run.Ranks.size() : 1;
    Runs.push_back(
        {Given->empty() ? double(Ranks) : (*Given)[Index], std::move(Run)});
  }
  std::sort(Runs.begin(), Runs.end(),
            [](const SizedRun &Left, const SizedRun &Right) {
              return Left.Size < Right.Size;
            });
  return Runs;
}

Expected<ExitStatus> ScaleSubcommand::run() {
  if (Inputs.size() < 2)
    return createStringError(
        "scale needs two or more runs of different sizes or rank counts; each "
        "is a file or a folder");
  if (ifGiven(PagePath) && PagePath.empty())
    return createStringError("--html needs a file name");
  Expected<std::vector<SizedRun>> Runs = loadRuns();
  if (!Runs)
    return Runs.takeError();
  Expected<std::vector<Grower>> Growers = findGrowers(*Runs);
  if (!Growers)
    return Growers.takeError();
  if (Runs->front().Size == Runs->back().Size)
    return createStringError(
        ifGiven(Sizes) ? "--sizes needs at least two different sizes"
                       : "all runs have the same number of ranks; give each "
                         "run's problem size, as in --sizes=1000,2000,4000");
  ScreenSettings Settings = Text.settings(OutputPath);
  ScaleReport Report(*Runs, *Growers,
                     {!ifGiven(Sizes), Limit, Settings.FullNames});
  if (ifGiven(PagePath))
    if (Error Failure = writeOutput(PagePath, [&](raw_ostream &OS) {
          writeScalePage(Report, *Runs, *Growers, OS);
          return Error::success();
        }))
      return Failure;
  if (Error Failure = writeOutput(OutputPath, [&](raw_ostream &OS) {
        Screen Out(OS, Settings);
        return Report.print(Out);
      }))
    return Failure;
  return ExitSuccess;
}

std::unique_ptr<Subcommand> makeScaleSubcommand() {
  return std::make_unique<ScaleSubcommand>();
}

} // namespace cygnet
