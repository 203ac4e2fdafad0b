//===- SuggestCommand.cpp - cygnet suggest --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Budget.h"
#include "lists/Suggest.h"
#include "selection/Quote.h"
#include "subcommands/Subcommand.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <cmath>

using namespace llvm;

namespace cygnet {

namespace {
enum class ListUse : uint8_t { Profile, Hooks };

class SuggestSubcommand final : public ProfileSubcommand {
public:
  SuggestSubcommand()
      : ProfileSubcommand("suggest", "Print a list that meets a budget") {}
  Expected<ExitStatus> run() override;

private:
  cl::opt<std::string> Overhead{"overhead",
                                cl::desc("The budget; 3% by default"),
                                cl::value_desc("PERCENT"),
                                cl::init("3%"),
                                InCommand,
                                InCategory};
  cl::opt<ListUse> Use{
      "for",
      cl::desc("What the list will select"),
      cl::init(ListUse::Profile),
      cl::values(
          clEnumValN(ListUse::Profile, "profile",
                     "Cygnet's probes, at their measured cost (the default)"),
          clEnumValN(ListUse::Hooks, "hooks", "Hooks for a tracer, at 100 ns")),
      InCommand,
      InCategory};
  cl::opt<std::string> Cost{"cost",
                            cl::desc("What one call costs, if not that"),
                            cl::value_desc("NS"), InCommand, InCategory};
  cl::opt<std::string> BaseList{"extend",
                                cl::desc("Print LIST, with new rules after it"),
                                cl::value_desc("LIST"), InCommand, InCategory};
};
} // namespace

/// Returns the value of \p Option, which may end in \p Unit.
static Expected<double> positiveNumber(const cl::opt<std::string> &Option,
                                       StringRef Unit, StringRef Example) {
  if (std::optional<double> Value = parseAmount(Option, Unit); Value > 0)
    return *Value;
  return createStringError("--" + Option.ArgStr +
                           " needs a number above 0, such as " + Example +
                           ", not " + quote(Option));
}

Expected<ExitStatus> SuggestSubcommand::run() {
  constexpr double TracerCostNs = 100;
  bool IsForHooks = Use == ListUse::Hooks;
  SuggestOptions Options{
      0, IsForHooks ? std::optional(TracerCostNs) : std::nullopt, IsForHooks,
      BaseList};
  if (Error Failure =
          positiveNumber(Overhead, "%", "3%").moveInto(Options.Overhead))
    return Failure;
  Options.Overhead /= 100;
  if (ifGiven(Cost))
    if (Error Failure =
            positiveNumber(Cost, "ns", "120").moveInto(Options.CostNs))
      return Failure;
  if (hidesOrCuts())
    return createStringError("suggest weighs all calls against all time, so it "
                             "takes no --hide, --from or --to");
  LoadOptions Loading;
  Loading.Level = IsForHooks ? DetailLevel::Plain : DetailLevel::Frames;
  return withProfile(
      OutputPath, Loading, [&](const Profile &Run, raw_ostream &OS) {
        Expected<Suggestion> Result = suggestList(Run, Options);
        if (Result)
          OS << Result->List;
        if (Result && !Result->Warning.empty())
          WithColor::warning(errs(), "cygnet") << Result->Warning << '\n';
        return Result.takeError();
      });
}

std::unique_ptr<Subcommand> makeSuggestSubcommand() {
  return std::make_unique<SuggestSubcommand>();
}

} // namespace cygnet
