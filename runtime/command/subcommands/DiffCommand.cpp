//===- DiffCommand.cpp - cygnet diff --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/DiffReport.h"
#include "page/Page.h"
#include "selection/Quote.h"
#include "subcommands/OutputFile.h"
#include "subcommands/ScreenOptions.h"
#include "subcommands/Subcommand.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cygnet {

namespace {
class DiffSubcommand final : public NarrowingSubcommand {
public:
  DiffSubcommand() : NarrowingSubcommand("diff", "Compare two runs") {}
  Expected<ExitStatus> run() override;

private:
  Error write(const Diff &Both, const DiffReport &Report) const;

  cl::list<std::string> Inputs{cl::Positional, cl::desc("OLD NEW"), InCommand,
                               InCategory};
  cl::opt<std::string> FailOver{
      "fail-over", cl::desc("Exit with 1 if work, calls or bytes grew by more"),
      cl::value_desc("PERCENT"), InCommand, InCategory};
  cl::opt<unsigned> Limit{"limit",
                          cl::desc("At most N rows a table; 0 for all"),
                          cl::value_desc("N"),
                          cl::init(15),
                          InCommand,
                          InCategory};
  ScreenOptions Text{InCommand, InCategory};
  cl::opt<std::string> Per{"per", cl::desc("Divide by the calls of NAME"),
                           cl::value_desc("NAME"), InCommand, InCategory};
  cl::opt<std::string> MarkdownPath{
      "markdown", cl::desc("Also write Markdown for a pull request to FILE"),
      cl::value_desc("FILE"), InCommand, InCategory};
  cl::opt<std::string> PagePath{
      "html", cl::desc("Also write a differential flame graph to FILE"),
      cl::value_desc("FILE"), InCommand, InCategory};
};
} // namespace

Error DiffSubcommand::write(const Diff &Both, const DiffReport &Report) const {
  if (ifGiven(MarkdownPath))
    if (Error Failure = writeOutput(MarkdownPath, [&](raw_ostream &OS) {
          Report.printMarkdown(OS);
          return Error::success();
        }))
      return Failure;
  if (ifGiven(PagePath))
    if (Error Failure = writeOutput(PagePath, [&](raw_ostream &OS) {
          writeDiffPage(Both, OS);
          return Error::success();
        }))
      return Failure;
  // Standard output has only one of the two.
  if (MarkdownPath == "-" && OutputPath == "-")
    return Error::success();
  return writeOutput(OutputPath, [&](raw_ostream &OS) {
    ScreenSettings Settings = Text.settings(OutputPath);
    Screen Out(OS, Settings);
    return Report.print(Out);
  });
}

/// A folder that was used twice has twice the totals, which would decide the
/// verdict.
static Error requireAsManyRuns(ArrayRef<Profile> Both) {
  std::set<uint64_t> Runs[2];
  for (auto [Ids, Side] : zip_equal(Runs, Both))
    for (const ProcessInfo &Process : Side.Processes)
      Ids.insert(Side.hasRanks() ? 0 : Process.Header.RunId);
  size_t Old = Runs[0].size(), New = Runs[1].size();
  if (Old == New || std::max(Old, New) % std::min(Old, New))
    return Error::success();
  return createStringError("--fail-over cannot compare " +
                           counted(Old, "old run") + " with " +
                           counted(New, "new run") +
                           "; empty each folder before the run, or pass --per");
}

Expected<ExitStatus> DiffSubcommand::run() {
  if (Inputs.size() != 2)
    return createStringError(
        "diff needs two runs, OLD and NEW; each is a file or a folder");
  for (const cl::opt<std::string> *Path : {&PagePath, &MarkdownPath})
    if (ifGiven(*Path) && Path->empty())
      return createStringError("--" + Path->ArgStr + " needs a file name");
  std::optional<double> Percent = parseAmount(FailOver, "%");
  if (ifGiven(FailOver) && !Percent)
    return createStringError(
        "--fail-over needs a percentage, such as 5, and not " +
        quote(FailOver));
  LoadOptions Loading;
  // The older run's program has mostly been rebuilt, so it would have no
  // frames.
  Loading.Level = DetailLevel::AllTime;
  auto Runs = load({{Inputs[0]}, {Inputs[1]}}, Loading);
  if (!Runs)
    return Runs.takeError();
  if (Percent && !ifGiven(Per))
    if (Error Failure = requireAsManyRuns(*Runs))
      return Failure;
  Expected<Diff> Both =
      Diff::of(std::move(Runs->front()), std::move(Runs->back()), ifGiven(Per));
  if (!Both)
    return Both.takeError();
  DiffReport Report = describeDiff(
      *Both, {Limit, Text.settings(OutputPath).FullNames, Percent});
  if (Error Failure = write(*Both, Report))
    return Failure;
  if (!Report.Gate || !Report.Gate->HasFailed)
    return ExitSuccess;
  outs().flush();
  StringRef Verdict = Report.Gate->Lines.front().Sentence;
  WithColor::error(errs(), "cygnet") << Verdict.split(": ").second << '\n';
  return ExitFindings;
}

std::unique_ptr<Subcommand> makeDiffSubcommand() {
  return std::make_unique<DiffSubcommand>();
}

} // namespace cygnet
