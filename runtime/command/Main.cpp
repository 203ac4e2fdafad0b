//===- Main.cpp - The cygnet command --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The command line and nothing else. docs/command.md is the reference.
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "lists/Budget.h"
#include "lists/Check.h"
#include "lists/Suggest.h"
#include "page/Page.h"
#include "profile/Loader.h"
#include "profile/Words.h"
#include "report/Report.h"
#include "selection/Finding.h"
#include "subcommands/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"
#include <cmath>
#include <csignal>

using namespace llvm;
using namespace cygnet;

namespace {

cl::OptionCategory Category("Cygnet's options");
cl::SubCommand ReportCommand("report", "Show where the time and calls went");
cl::SubCommand ExportCommand("export", "Write a profile for another viewer");
cl::SubCommand SuggestCommand("suggest", "Print a list that meets a budget");
cl::SubCommand CheckCommand("check", "Find a list's mistaken and dead rules");

const cl::cat InCategory(Category);
const cl::sub OfReport(ReportCommand), OfExport(ExportCommand),
    OfSuggest(SuggestCommand), OfCheck(CheckCommand);

cl::list<std::string> Inputs(cl::Positional, cl::desc("[PROFILE|FOLDER...]"),
                             OfReport, OfExport, OfSuggest, InCategory);
cl::opt<std::string> OutputPath("o", cl::desc("Write to FILE"),
                                cl::value_desc("FILE"), cl::init("-"), OfReport,
                                OfExport, OfSuggest, InCategory);

// The command comes first, since cl::values registers each flag at once.
cl::list<View>
    ChosenViews(OfReport, InCategory, cl::desc("Views (with none, a summary):"),
                cl::values(clEnumValN(View::Flat, "flat", "Each function"),
                           clEnumValN(View::Tree, "tree", "Each call path"),
                           clEnumValN(View::Roots, "roots",
                                      "Context roots and their entries"),
                           clEnumValN(View::Locks, "locks",
                                      "OpenMP locks, and who took them"),
                           clEnumValN(View::Device, "device",
                                      "Device functions, target regions")));
cl::opt<std::string> Callers("callers", cl::desc("Show who calls NAME"),
                             cl::value_desc("NAME"), OfReport, InCategory);
cl::opt<std::string>
    Filter("filter", cl::desc("Only names that contain TEXT or match the glob"),
           cl::value_desc("TEXT"), OfReport, InCategory);
cl::opt<SortKey>
    Sort("sort", cl::desc("The order of rows"),
         cl::values(clEnumValN(SortKey::Self, "self", "By self time"),
                    clEnumValN(SortKey::Total, "total", "By total time"),
                    clEnumValN(SortKey::Calls, "calls", "By calls"),
                    clEnumValN(SortKey::Name, "name", "By name")),
         OfReport, InCategory);
cl::opt<unsigned> Limit("limit", cl::desc("At most N rows a table; 0 for all"),
                        cl::value_desc("N"), OfReport, InCategory);
cl::opt<unsigned> Depth("depth", cl::desc("At most N levels of the tree"),
                        cl::value_desc("N"), OfReport, InCategory);
cl::opt<bool> FullNames("full-names", cl::desc("Do not shorten long names"),
                        OfReport, InCategory);
cl::opt<std::string>
    PagePath("html", cl::desc("Write a flame graph and tables to FILE"),
             cl::value_desc("FILE"), OfReport, InCategory);

enum class ExportFormat { Folded, Pprof, Json };
cl::opt<ExportFormat> ChosenFormat(
    "format", cl::desc("What to write"), cl::ValueRequired,
    cl::values(clEnumValN(ExportFormat::Folded, "folded",
                          "Stacks for flamegraph.pl and speedscope"),
               clEnumValN(ExportFormat::Pprof, "pprof", "For go tool pprof"),
               clEnumValN(ExportFormat::Json, "json", "Everything")),
    OfExport, InCategory);
cl::opt<Weight> ChosenWeight(
    "weight", cl::desc("What a stack's number is"), cl::init(Weight::Time),
    cl::values(clEnumValN(Weight::Time, "time", "Nanoseconds (the default)"),
               clEnumValN(Weight::Calls, "calls", "Calls")),
    OfExport, InCategory);

cl::opt<std::string> Overhead("overhead", cl::desc("The budget; 3% by default"),
                              cl::value_desc("PERCENT"), cl::init("3%"),
                              OfSuggest, InCategory);
enum class Consumer { Profile, Hooks };
cl::opt<Consumer> ChosenConsumer(
    "for", cl::desc("What the list will select"), cl::init(Consumer::Profile),
    cl::values(clEnumValN(Consumer::Profile, "profile",
                          "Cygnet's probes, at 1 ns (the default)"),
               clEnumValN(Consumer::Hooks, "hooks",
                          "Hooks for a tracer, at 100 ns")),
    OfSuggest, InCategory);
cl::opt<std::string> Cost("cost", cl::desc("What one call costs, if not that"),
                          cl::value_desc("NS"), OfSuggest, InCategory);
cl::opt<std::string> BaseList("extend",
                              cl::desc("Print LIST, with new rules after it"),
                              cl::value_desc("LIST"), OfSuggest, InCategory);

cl::list<std::string> CheckInputs(cl::Positional,
                                  cl::desc("LIST [RECORD|FOLDER...]"), OfCheck,
                                  InCategory);

constexpr char Examples[] = R"(
With no PROFILE, a command reads the latest run in the current folder.

EXAMPLES:

  cygnet report                            one screen on the latest run
  cygnet report --tree --depth=4           the top of the call tree
  cygnet report --flat --sort=calls --limit=20 --filter='mesh::*'
  cygnet report --callers=solve results/   merge a folder; who calls solve?
  cygnet report --html=profile.html        a flame graph and tables
  cygnet export --format=folded | flamegraph.pl > flame.svg
  cygnet export --format=pprof -o app.pb && go tool pprof -top app.pb
  cygnet suggest --overhead=3% -o app.list
  cygnet suggest --for=hooks --cost=120 --extend=app.list -o app.list
  cygnet check app.list build/             mistaken rules, and dead ones
)";

template <typename T> std::optional<T> ifGiven(const cl::opt<T> &Option) {
  return Option.getNumOccurrences() ? std::optional(Option.getValue())
                                    : std::nullopt;
}

/// Opens the output only once the profiles have been read.
Error withProfile(StringRef Path,
                  function_ref<Error(const Profile &, raw_ostream &)> Write) {
  Expected<Profile> Run = loadProfiles(Inputs);
  if (!Run)
    return Run.takeError();
  return writeOutput(Path, [&](raw_ostream &OS) { return Write(*Run, OS); });
}

Error report() {
  if (ifGiven(PagePath)) {
    if (PagePath.empty())
      return createStringError("--html needs a file name");
    if (!ChosenViews.empty() || ifGiven(Callers) || ifGiven(Filter) ||
        ifGiven(Sort) || ifGiven(Limit) || ifGiven(Depth) ||
        ifGiven(OutputPath))
      return createStringError("--html writes all views, and takes none of the "
                               "text report's options");
    return withProfile(PagePath, [](const Profile &Run, raw_ostream &OS) {
      writePage(Run, OS);
      return Error::success();
    });
  }
  ReportOptions Options{ChosenViews,    Callers, Filter,   ifGiven(Sort),
                        ifGiven(Limit), Depth,   FullNames};
  return withProfile(OutputPath, [&](const Profile &Run, raw_ostream &OS) {
    return printReport(Run, Options, OS);
  });
}

Error exportPprof([[maybe_unused]] const Profile &Run, raw_ostream &OS) {
  if (OS.is_displayed())
    return createStringError("pprof's format is binary; pass -o FILE");
#ifdef CYGNET_HAS_PPROF
  writePprof(Run, ChosenWeight, OS);
  return Error::success();
#else
  return createStringError(
      "this build lacks pprof's format; install protozero and build again");
#endif
}

Error exportProfile() {
  if (!ifGiven(ChosenFormat))
    return createStringError("export needs --format=folded, pprof or json");
  return withProfile(OutputPath,
                     [](const Profile &Run, raw_ostream &OS) -> Error {
                       if (ChosenFormat == ExportFormat::Folded)
                         writeFolded(Run, ChosenWeight, OS);
                       else if (ChosenFormat == ExportFormat::Json)
                         writeJson(Run, OS);
                       else
                         return exportPprof(Run, OS);
                       return Error::success();
                     });
}

/// The value of \p Option, which may end in \p Unit.
Expected<double> positiveNumber(const cl::opt<std::string> &Option,
                                StringRef Unit, StringRef Example) {
  StringRef Text = Option;
  Text.consume_back(Unit);
  double Value = 0;
  if (to_float(Text, Value) && Value > 0 && std::isfinite(Value))
    return Value;
  return createStringError("--" + Option.ArgStr +
                           " needs a number above 0, such as " + Example +
                           ", not " + quote(Option));
}

Error suggest() {
  constexpr double TracerCostNs = 100;
  bool ForHooks = ChosenConsumer == Consumer::Hooks;
  SuggestOptions Options{0, ForHooks ? TracerCostNs : ProbeCostNs, ForHooks,
                         BaseList};
  if (Error Failure =
          positiveNumber(Overhead, "%", "3%").moveInto(Options.Overhead))
    return Failure;
  Options.Overhead /= 100;
  if (ifGiven(Cost))
    if (Error Failure =
            positiveNumber(Cost, "ns", "120").moveInto(Options.CostNs))
      return Failure;
  return withProfile(OutputPath, [&](const Profile &Run, raw_ostream &OS) {
    Expected<Suggestion> Result = suggestList(Run, Options);
    if (Result)
      OS << Result->List;
    if (Result && !Result->Warning.empty())
      WithColor::warning(errs(), "cygnet") << Result->Warning << '\n';
    return Result.takeError();
  });
}

Error check(bool &IsClean) {
  if (CheckInputs.empty())
    return createStringError(
        "check needs a list: cygnet check LIST [RECORDS...]");
  return writeOutput("-", [&](raw_ostream &OS) {
    return checkList(CheckInputs[0],
                     ArrayRef<std::string>(CheckInputs).drop_front(), OS)
        .moveInto(IsClean);
  });
}

Error runCommand(bool &IsClean) {
  if (ReportCommand)
    return report();
  if (ExportCommand)
    return exportProfile();
  if (SuggestCommand)
    return suggest();
  if (CheckCommand)
    return check(IsClean);
  return createStringError(
      "name a command: report, export, suggest or check; see 'cygnet --help'");
}

/// LLVM spreads a complaint over several lines, each with the program's name.
std::string inOneLine(StringRef Complaint) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Complaint.trim(), '\n'))
    Lines.push_back(Line.drop_front(Line.starts_with("cygnet: ") ? 8 : 0));
  return join(Lines, " ");
}

enum { ExitFindings = 1, ExitError = 2 };

int fail(const Twine &Message) {
  WithColor::error(errs(), "cygnet") << printable(Message.str()) << '\n';
  return ExitError;
}

} // namespace

int main(int Count, char **Arguments) {
  // A file-size limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  cl::extrahelp MoreHelp(Examples);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "cygnet " CYGNET_VERSION "\n"; });
  std::string Complaint;
  raw_string_ostream ComplaintStream(Complaint);
  if (!cl::ParseCommandLineOptions(Count, Arguments,
                                   "Reads Cygnet's profiles and lists\n",
                                   &ComplaintStream))
    // A bad value has been reported already.
    return Complaint.empty() ? ExitError : fail(inOneLine(Complaint));

  bool IsClean = true;
  if (Error Failure = runCommand(IsClean))
    return fail(toString(std::move(Failure)));
  return IsClean ? 0 : ExitFindings;
}
