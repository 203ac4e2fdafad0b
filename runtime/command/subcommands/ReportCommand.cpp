//===- ReportCommand.cpp - cygnet report ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "page/Page.h"
#include "report/ViewLists.h"
#include "subcommands/ScreenOptions.h"
#include "subcommands/Subcommand.h"

using namespace llvm;

namespace cygnet {

namespace {
class ReportSubcommand final : public ProfileSubcommand {
public:
  ReportSubcommand()
      : ProfileSubcommand("report", "Show where the time and calls went") {
    for (const View &Offered : allViews())
      ChosenViews.getParser().addLiteralOption(Offered.Flag, &Offered,
                                               Offered.Help);
  }
  Expected<ExitStatus> run() override;

private:
  Expected<ExitStatus> runForPage(LoadOptions Loading);
  /// Without a name, `--source` stands for all functions.
  std::optional<std::string> wantedSource() const {
    return ifGiven(Source) && Source.empty() ? "*" : ifGiven(Source);
  }

  cl::list<const View *> ChosenViews{InCommand, InCategory,
                                     cl::desc("Views (with none, a summary):")};
  cl::opt<std::string> Callers{"callers", cl::desc("Show who calls NAME"),
                               cl::value_desc("NAME"), InCommand, InCategory};
  cl::opt<std::string> Filter{
      "filter", cl::desc("Only names that contain TEXT or match the glob"),
      cl::value_desc("TEXT"), InCommand, InCategory};
  cl::opt<SortKey> Sort{
      "sort", cl::desc("The order of rows"),
      cl::values(
          clEnumValN(SortKey::Cpu, "cpu", "By CPU time (the default)"),
          clEnumValN(SortKey::OffCpu, "off-cpu", "By time off the CPU"),
          clEnumValN(SortKey::Self, "self", "By wall-clock self time"),
          clEnumValN(SortKey::Total, "total", "By wall-clock total time"),
          clEnumValN(SortKey::Calls, "calls", "By calls"),
          clEnumValN(SortKey::Work, "work", "By work"),
          clEnumValN(SortKey::Bytes, "bytes", "By bytes"),
          clEnumValN(SortKey::Peak, "peak",
                     "By the bytes held at the heap's peak"),
          clEnumValN(SortKey::Live, "live", "By the bytes held at the save"),
          clEnumValN(SortKey::Name, "name", "By name")),
      InCommand, InCategory};
  cl::opt<unsigned> Limit{"limit",
                          cl::desc("At most N rows a table; 0 for all"),
                          cl::value_desc("N"), InCommand, InCategory};
  cl::opt<unsigned> Depth{"depth", cl::desc("At most N levels of a path"),
                          cl::value_desc("N"), InCommand, InCategory};
  cl::opt<std::string> Source{
      "source",
      cl::ValueOptional,
      cl::desc("Show the text of NAME with each line's time; also in a page"),
      cl::value_desc("NAME"),
      InCommand,
      InCategory};
  ScreenOptions Text{InCommand, InCategory};
  cl::opt<std::string> Per{"per", cl::desc("Divide by the calls of NAME"),
                           cl::value_desc("NAME"), InCommand, InCategory};
  cl::opt<std::string> PagePath{
      "html", cl::desc("Write a flame graph and tables to FILE"),
      cl::value_desc("FILE"), InCommand, InCategory};
};
} // namespace

Expected<ExitStatus> ReportSubcommand::runForPage(LoadOptions Loading) {
  if (PagePath.empty())
    return createStringError("--html needs a file name");
  if (!ChosenViews.empty() || ifGiven(Callers) || ifGiven(Filter) ||
      ifGiven(Sort) || ifGiven(Limit) || ifGiven(Depth) ||
      ifGiven(OutputPath) || Text.choosesText())
    return createStringError("--html writes all views, and takes none of the "
                             "text report's options");
  Loading.KeepsAddresses = Loading.KeepsTimeline = true;
  return withProfile(
      PagePath, Loading, [&](const Profile &Run, raw_ostream &OS) -> Error {
        Expected<Iterations> Unit = countIterations(Run, ifGiven(Per));
        if (!Unit)
          return Unit.takeError();
        writePage(Run, *Unit, wantedSource(), OS);
        return Error::success();
      });
}

Expected<ExitStatus> ReportSubcommand::run() {
  LoadOptions Loading;
  // Only a report skips damaged files: a person can weigh its note about them,
  // but a script that reads an export would miss it.
  Loading.SkipsDamagedFiles = true;
  Loading.Level = DetailLevel::Frames;
  if (ifGiven(PagePath))
    return runForPage(Loading);
  for (const View *Chosen : ChosenViews) {
    Loading.KeepsAddresses |= Chosen->Flag == "lines";
    Loading.KeepsTimeline |= Chosen->Flag == "slowest";
  }
  Loading.KeepsAddresses |= wantedSource().has_value();
  Loading.KeepsRecursiveCalls = ChosenViews.empty() && !Callers.empty();
  ReportOptions Options{
      ChosenViews,    Callers, Filter,         ifGiven(Sort),
      ifGiven(Limit), Depth,   wantedSource(), Text.settings(OutputPath)};
  Options.Inputs = inputs();
  return withProfile(
      OutputPath, Loading, [&](const Profile &Run, raw_ostream &OS) {
        if (Error Failure =
                countIterations(Run, ifGiven(Per)).moveInto(Options.Per))
          return Failure;
        return printReport(Run, Options, OS);
      });
}

std::unique_ptr<Subcommand> makeReportSubcommand() {
  return std::make_unique<ReportSubcommand>();
}

} // namespace cygnet
