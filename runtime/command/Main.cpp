//===- Main.cpp - The cygnet command --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This only picks a subcommand. docs/reference/command.md is the reference.
//===----------------------------------------------------------------------===//

#include "cc/Run.h"
#include "selection/Quote.h"
#include "subcommands/Subcommand.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;
using namespace cygnet;

static constexpr char Examples[] = R"(
  make CC="cygnet cc clang"                build with the profiler
  cygnet report                            one screen on the latest run
  cygnet report --source=solve             the text of solve, with each line's time
  cygnet report --tree --depth=4           the top of the call tree
  cygnet report --flat --sort=calls --limit=20 --filter='mesh::*'
  cygnet report --callers=solve results/   merge a folder; who calls solve?
  cygnet report --html=profile.html        a flame graph and tables
  cygnet report --heap                     the peak and leaks, after CYGNET_HEAP=on
  cygnet report --slowest                  why were some requests slow?
  cygnet report --from=2 --to=5 --hide='std::*'
  cygnet diff --fail-over=5 old/ new/      what changed? fail if work grew
  cygnet scale --sizes=1,2,4 a/ b/ c/      what grows fastest?
  cygnet export --format=trace -o app.json
  cygnet export --format=folded --weight=cpu | flamegraph.pl > flame.svg
  cygnet export --format=pprof -o app.pb && go tool pprof -top app.pb
  cygnet suggest --overhead=3% -o app.list
  cygnet suggest --for=hooks --cost=120 --extend=app.list -o app.list
  cygnet check app.list build/             mistaken rules, and dead ones)";

/// Returns the examples of the subcommand \p Name, or all if that is none.
static std::string examplesOf(StringRef Name) {
  std::string Own;
  for (StringRef Line : split(Examples, '\n'))
    if (Line.starts_with(("  cygnet " + Name + " ").str()))
      Own += "\n" + Line.str();
  return "\nWith no PROFILE, a command reads the latest run in the current "
         "folder.\n\nEXAMPLES:\n" +
         (Own.empty() ? Examples : Own) + "\n";
}

static constexpr char CompilerHelp[] =
    R"(USAGE: cygnet cc [--hooks] [--OPTION...] COMPILER ARG...

Runs Clang, Flang or a wrapper such as mpicc, with the flags that this step
needs for a profile.

  --hooks     Call the hooks of -finstrument-functions, in place of a profile
  --no-slots  Leave out cygnet-slots.o; probes are then a little slower
  --OPTION    Any option of the plugin, such as --list=FILE or --min-size=20

EXAMPLES:

  make CC="cygnet cc clang" CXX="cygnet cc clang++"
  make CC="cygnet cc --hooks --list=$PWD/app.list ccache clang"
)";

/// LLVM spreads a complaint over several lines, each with the program's name.
static std::string inOneLine(StringRef Complaint) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Complaint.trim(), '\n')) {
    Line.consume_front("cygnet: ");
    Lines.push_back(Line);
  }
  return join(Lines, " ");
}

static int fail(const Twine &Message) {
  WithColor::error(errs(), "cygnet") << printable(Message.str()) << '\n';
  return ExitError;
}

/// This handler must not allocate, since memory has run out.
static void failWithoutMemory(void *, const char *, bool) {
  WithColor::error(errs(), "cygnet")
      << "out of memory; raise the limit of 'ulimit -v', or read fewer "
         "profiles at once\n";
  // LLVM's interrupt handlers remove the temporary file of an unfinished
  // output.
  sys::RunInterruptHandlers();
  std::_Exit(ExitError);
}

/// The words after `cc` are mostly the compiler's, so LLVM must not parse them.
static int runCompilerSubcommand(ArrayRef<const char *> Line) {
  if (!Line.empty() && is_contained({"--help", "-h"}, StringRef(Line[0]))) {
    outs() << CompilerHelp;
    return ExitSuccess;
  }
  Expected<int> Status = runCompiler(Line);
  return Status ? *Status : fail(toString(Status.takeError()));
}

int main(int Count, char **Arguments) {
  if (Count && sys::path::filename(Arguments[0]).starts_with("clang-scan-deps"))
    return fail(toString(runScanner({Arguments, Arguments + Count})));
  if (Count > 1 && StringRef(Arguments[1]) == "cc")
    return runCompilerSubcommand({Arguments + 2, Arguments + Count});
  // sccache first runs its compiler with `-E`, to learn which compiler it is.
  if (Count > 1 && StringRef(Arguments[1]) == "-E")
    return fail("cygnet is no compiler; a cache goes after it, as in "
                "'cygnet cc sccache clang'");
  // This subcommand exists only so that the help lists `cc`.
  cl::SubCommand Compile("cc", "Run a compiler with Cygnet's flags");
  install_bad_alloc_error_handler(failWithoutMemory);
  install_out_of_memory_new_handler();
  // With SIGXFSZ ignored, a file-size limit is a write error, as a full disk
  // is.
  std::signal(SIGXFSZ, SIG_IGN);
  std::unique_ptr<Subcommand> Subcommands[] = {
      makeReportSubcommand(), makeDiffSubcommand(),    makeScaleSubcommand(),
      makeExportSubcommand(), makeSuggestSubcommand(), makeCheckSubcommand()};
  std::string Help = examplesOf(Count > 1 ? Arguments[1] : "");
  cl::extrahelp MoreHelp(Help);
  cl::HideUnrelatedOptions(optionCategory());
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "cygnet " CYGNET_VERSION "\n"; });
  std::string Complaint;
  raw_string_ostream ComplaintStream(Complaint);
  if (!cl::ParseCommandLineOptions(
          Count, Arguments,
          "Builds with Cygnet, and reads its profiles and lists\n",
          &ComplaintStream))
    // A bad value has been reported already.
    return Complaint.empty() ? ExitError : fail(inOneLine(Complaint));

  SmallVector<StringRef> Names{Compile.getName()};
  for (const std::unique_ptr<Subcommand> &Command : Subcommands) {
    Names.push_back(Command->name());
    if (!Command->wasNamed())
      continue;
    Expected<ExitStatus> Status = Command->run();
    return Status ? *Status : fail(toString(Status.takeError()));
  }
  return fail("name a command: " + join(ArrayRef(Names).drop_back(), ", ") +
              " or " + Names.back() + "; see 'cygnet --help'");
}
