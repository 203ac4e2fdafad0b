//===- Findings.cpp - What stands out, and what to look at next -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/Findings.h"
#include "model/Labels.h"
#include "notes/SlowRanks.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns \p Word as a shell takes it, or nothing if it is too long for a
/// line.
static std::optional<std::string> forShell(StringRef Word) {
  constexpr size_t MostBytes = 40;
  if (Word.empty() || Word.size() > MostBytes || Word != printable(Word))
    return std::nullopt;
  if (all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("_:./-").contains(C);
      }))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

namespace {
struct NextStep {
  std::string Options;
  StringRef Shows;
};

class FindingsWriter {
public:
  explicit FindingsWriter(const Profile &Run);

  std::string describe() const;
  NextStep chooseNext() const;

private:
  /// Returns a step with the option and the name of \p Named, or \p Otherwise.
  static NextStep about(StringRef Option, const Site &Named, StringRef Shows,
                        const NextStep &Otherwise);

  const Profile &Run;
  /// The site with most CPU time outside waits, and the one with most time
  /// blocked.
  const Site *Hottest = nullptr, *Blocked = nullptr;
  bool MostlyWaits = false, AreProbesHotter = false;
};
} // namespace

FindingsWriter::FindingsWriter(const Profile &Run) : Run(Run) {
  uint64_t MostNs = 0, MostBlockedNs = 0, ProbesNs = 0;
  for (const Site &Named : Run.Sites) {
    if (!Named.IsInTree || Named.Kind == SiteKind::Outside ||
        Named.Kind == SiteKind::Unsampled || Named.Kind == SiteKind::Idle)
      continue;
    SampledTime Time = Run.workingTime(Named.Self);
    if (Named.Kind == SiteKind::Probes)
      ProbesNs += Time.Ns;
    else if (!Named.isWait() && Time.Samples && Time.Ns > MostNs)
      std::tie(Hottest, MostNs) = std::pair(&Named, Time.Ns);
    if (Run.has(Metric::CpuNs) && Named.Self.blockedNs() > MostBlockedNs)
      std::tie(Blocked, MostBlockedNs) =
          std::pair(&Named, Named.Self.blockedNs());
  }
  AreProbesHotter = ProbesNs > MostNs;
  // While one thread works, those that wait for it are no finding.
  MostlyWaits = Blocked && 4 * Run.total().cpu().Ns < Run.wallNs() && !Run.Span;
}

std::string FindingsWriter::describe() const {
  if (MostlyWaits)
    return "The program mostly waits: " +
           showShare(Blocked->Self.blockedNs(), Run.total()[Metric::WallNs]) +
           " of its threads' time is blocked in " + Blocked->Short + ".";
  SampledTime Whole = Run.workingTime(Run.total());
  if (!Hottest || Whole.Samples < FewSamples)
    return "";
  return "The hottest code is " + Hottest->Short + ", with " +
         showShare(Run.workingTime(Hottest->Self).Ns, Whole.Ns) + " of the " +
         (Run.has(Metric::CpuNs) ? "CPU time." : "time.");
}

NextStep FindingsWriter::about(StringRef Option, const Site &Named,
                               StringRef Shows, const NextStep &Otherwise) {
  std::optional<std::string> Name = forShell(Named.Short);
  if (!Name && Named.is(Callable))
    Name = forShell(withoutTemplateArguments(tidyLabel(functionName(Named))));
  return Name ? NextStep{(Option + *Name).str(), Shows} : Otherwise;
}

NextStep FindingsWriter::chooseNext() const {
  NextStep Paths{"--tree --limit=25", "the call paths"},
      Callers{"--inverted --limit=25", "who calls the hottest code"};
  uint64_t AllNs = Run.total()[Metric::WallNs];
  if (std::optional<SlowRanks> Slow = findSlowRanks(Run))
    return {"--rank=" + Run.rankName(Run.Ranks[Slow->Ranks.front()]) + " " +
                Paths.Options,
            "what that rank does"};
  if (Run.has(Metric::PeakBytes))
    return {"--heap", "who holds the memory"};
  if (Run.sumOf(format::isLock)[Metric::WallNs] > AllNs / 10)
    return {"--locks", "who holds the locks"};
  if (!Run.Past.Entries.empty())
    return {"--slowest", "why the slowest entries were slow"};
  if (!Run.DeviceCalls.empty() || Run.sumOf(format::isTarget)[Metric::Calls])
    return {"--device", "the kernels and their transfers"};
  if (!Run.Messages.empty() &&
      Run.sumOf(format::isMpi)[Metric::WallNs] > AllNs / 10)
    return {"--messages", "who sends to whom"};
  if (MostlyWaits)
    return about("--callers=", *Blocked, "who waits there", Paths);
  if (!Hottest || !Run.HasThreads ||
      Run.total()[Metric::CpuSamples] < FewSamples)
    return Paths;
  if (AreProbesHotter)
    return {"", "a list that makes the probes cheaper"};
  bool IsOwnCode = !format::isLibraryCall(Hottest->Kind) &&
                   Hottest->Kind != SiteKind::InLibrary &&
                   !StringRef(Hottest->File).contains("/include/c++/");
  if (IsOwnCode && Run.Symbols && Run.Symbols->hasFoundLines())
    return about("--source=", *Hottest, "its hot lines",
                 {"--lines", "the hot lines"});
  return about("--callers=", *Hottest, "who calls it", Callers);
}

std::vector<std::string> describeFindings(const Profile &Run,
                                          ArrayRef<std::string> Inputs) {
  FindingsWriter Found(Run);
  std::vector<std::string> Sentences;
  if (std::string Chief = Found.describe(); !Chief.empty())
    Sentences.push_back(Chief);
  NextStep Next = Found.chooseNext();
  std::string Command =
      Next.Options.empty() ? "cygnet suggest" : "cygnet report " + Next.Options;
  if (!Inputs.empty())
    Command += " " + forShell(Inputs.size() == 1 ? Inputs.front() : "")
                         .value_or("PROFILE...");
  Sentences.push_back(("Next, for " + Next.Shows + ": " + Command).str());
  return Sentences;
}

} // namespace cygnet
