//===- Subcommand.cpp - What all subcommands have in common ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "subcommands/Subcommand.h"
#include "model/SiteNames.h"
#include "selection/Quote.h"
#include "subcommands/OutputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cygnet {

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory Category("Cygnet's options");
  return Category;
}

std::optional<double> parseAmount(StringRef Text, StringRef Unit) {
  double Amount = 0;
  Text = Text.trim();
  Text.consume_back(Unit);
  if (Text.empty() || !to_float(Text.rtrim(), Amount) ||
      !std::isfinite(Amount) || Amount < 0)
    return std::nullopt;
  return Amount;
}

Error NarrowingSubcommand::readSpan(LoadOptions &Options) const {
  TimeSpan Span;
  for (auto [Option, Ns] :
       {std::pair(&From, &Span.FromNs), {&To, &Span.ToNs}}) {
    if (!ifGiven(*Option))
      continue;
    Options.NeedsTimeline = ("--" + Option->ArgStr).str();
    std::optional<double> Seconds = parseAmount(*Option, "s");
    if (!Seconds)
      return createStringError(
          Options.NeedsTimeline +
          " needs the seconds since the run began, such as 1.5, and not " +
          quote(*Option));
    *Ns = toWhole(*Seconds * 1e9);
    Options.Span = Span;
  }
  if (Span.FromNs >= Span.ToNs)
    return createStringError(
        "the span is empty; --to must be later than --from");
  return Error::success();
}

/// Finds the sites that `--hide` names. A site's label depends on all the other
/// sites in its profile, so this loads each profile an extra time.
Error NarrowingSubcommand::findHidden(
    ArrayRef<std::vector<std::string>> Arguments, LoadOptions &Options) const {
  if (Hidden.empty())
    return Error::success();
  LoadOptions ForNames;
  ForNames.SkipsDamagedFiles = Options.SkipsDamagedFiles;
  ForNames.Level = std::max(Options.Level, DetailLevel::AllTime);
  ForNames.DebugFolders = Options.DebugFolders;
  std::set<StringRef> Unknown(Hidden.begin(), Hidden.end());
  for (const std::vector<std::string> &Files : Arguments) {
    if (any_of(Files, [](const std::string &File) {
          bool IsOther = false;
          return !sys::fs::is_other(File, IsOther) && IsOther;
        }))
      return createStringError(
          "--hide reads each profile twice, which a pipe does not allow");
    Expected<Profile> Run = loadProfiles(Files, ForNames);
    if (!Run)
      return Run.takeError();
    for (const std::string &Name : Hidden)
      for (auto [Named, IsHidden] : zip_equal(
               Run->Sites, sitesNamed(Run->Sites, Name, /*MayBePart=*/false)))
        if (IsHidden) {
          Options.Hidden.insert(siteKey(Named));
          Unknown.erase(Name);
        }
  }
  if (Unknown.empty())
    return Error::success();
  return createStringError("--hide needs a function's whole name or a glob, "
                           "and none in the profile matches " +
                           quote(*Unknown.begin()));
}

Expected<std::vector<Profile>>
NarrowingSubcommand::load(ArrayRef<std::vector<std::string>> Arguments,
                          LoadOptions Options) const {
  if (ifGiven(Thread) && Thread.empty())
    return createStringError("--thread needs a name, a glob or a thread's id");
  Options.Thread = Thread;
  Options.Rank = ifGiven(Rank);
  if (Error Failure = readSpan(Options))
    return Failure;
  if (Error Failure = findHidden(Arguments, Options))
    return Failure;
  std::vector<Profile> Runs(Arguments.size());
  for (auto [Files, Run] : zip_equal(Arguments, Runs))
    if (Error Failure = loadProfiles(Files, Options).moveInto(Run))
      return Failure;
  return Runs;
}

Expected<ExitStatus> ProfileSubcommand::withProfile(
    StringRef Path, LoadOptions Options,
    function_ref<Error(const Profile &, raw_ostream &)> Write) {
  if (ifGiven(Since) && Since.empty())
    return createStringError(
        "--since needs an earlier save: a file or a folder");
  for (const std::string &Folder : DebugFolders)
    if (!sys::fs::is_directory(Folder))
      return createStringError("--debug-dir needs a folder, and " +
                               quote(Folder) + " is none");
  Options.DebugFolders = DebugFolders;
  Options.Since = Since;
  auto Runs = load(inputs(), std::move(Options));
  if (!Runs)
    return Runs.takeError();
  if (Error Failure = writeOutput(
          Path, [&](raw_ostream &OS) { return Write(Runs->front(), OS); }))
    return Failure;
  return ExitSuccess;
}

} // namespace cygnet
