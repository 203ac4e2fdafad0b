//===- Options.cpp - Cygnet's options -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "options/Options.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// GCC separates words by commas, and writes a comma itself as `\,`.
static void appendGccWords(StringRef Text, std::vector<std::string> &Words) {
  while (!Text.empty()) {
    std::string Word;
    while (!Text.empty() && !Text.consume_front(",")) {
      if (Text.starts_with("\\,"))
        Text = Text.drop_front();
      Word += Text.front();
      Text = Text.drop_front();
    }
    // An empty word would be a substring of every name.
    if (StringRef Trimmed = StringRef(Word).trim(); !Trimmed.empty())
      Words.emplace_back(Trimmed);
  }
}

// Each setter stores a value. If the value is bad, the setter returns what to
// write instead.
using Advice = std::optional<std::string>;

template <std::vector<std::string> Filters::*Paths>
static Advice addPath(Options &Opts, StringRef Value) {
  (Opts.Filter.*Paths).emplace_back(Value);
  return std::nullopt;
}

template <std::vector<std::string> Filters::*Words>
static Advice addGccWords(Options &Opts, StringRef Value) {
  appendGccWords(Value, Opts.Filter.*Words);
  return std::nullopt;
}

template <bool Options::*Switch>
static Advice turnOn(Options &Opts, StringRef) {
  Opts.*Switch = true;
  return std::nullopt;
}

template <bool Filters::*Switch>
static Advice turnOnFilter(Options &Opts, StringRef) {
  Opts.Filter.*Switch = true;
  return std::nullopt;
}

/// A fingerprint is only there for compiler caches to see.
static Advice ignoreValue(Options &, StringRef) { return std::nullopt; }

static Advice setMinSize(Options &Opts, StringRef Value) {
  if (Value.getAsInteger(10, Opts.MinSize))
    return "a number of instructions";
  return std::nullopt;
}

static Advice setLibraryCalls(Options &Opts, StringRef Value) {
  if (Value != "on" && Value != "off")
    return "'on' or 'off'";
  Opts.HasLibraryCalls = Value == "on";
  return std::nullopt;
}

static Advice setDevice(Options &Opts, StringRef Value) {
  static constexpr std::pair<StringRef, DeviceMode> Modes[] = {
      {"stub", DeviceMode::Stub},
      {"hooks", DeviceMode::Hooks},
      {"count", DeviceMode::Count},
      {"off", DeviceMode::Off}};
  for (auto [Name, Device] : Modes) {
    if (Name == Value) {
      Opts.Device = Device;
      return std::nullopt;
    }
  }
  return "one of: " + join(make_first_range(Modes), ", ");
}

namespace {
enum class OptionForm : uint8_t { Switch, Value };

struct OptionSpec {
  StringRef Name;
  OptionForm Form;
  Advice (*Set)(Options &, StringRef Value);
};
} // namespace

/// Every option. docs/reference/options.md says what each one means.
static constexpr OptionSpec OptionTable[] = {
    {"list", OptionForm::Value, addPath<&Filters::Lists>},
    {"exclude-file-list", OptionForm::Value,
     addGccWords<&Filters::ExcludedFiles>},
    {"exclude-function-list", OptionForm::Value,
     addGccWords<&Filters::ExcludedFunctions>},
    {"device", OptionForm::Value, setDevice},
    {"scorep-filter", OptionForm::Value, addPath<&Filters::ScorepFilters>},
    {"min-size", OptionForm::Value, setMinSize},
    {"skip-system-headers", OptionForm::Switch,
     turnOnFilter<&Filters::SkipSystemHeaders>},
    {"guard", OptionForm::Switch, turnOn<&Options::Guard>},
    {"profile", OptionForm::Switch, turnOn<&Options::Profile>},
    {"work", OptionForm::Switch, turnOn<&Options::CountsWork>},
    {"after-inlining", OptionForm::Switch, turnOn<&Options::AfterInlining>},
    {"executable", OptionForm::Switch, turnOn<&Options::IsForExecutable>},
    {"library-calls", OptionForm::Value, setLibraryCalls},
    {"fingerprint", OptionForm::Value, ignoreValue},
};

static Error unknownOption(StringRef Name) {
  SmallVector<StringRef> Known;
  for (const OptionSpec &Spec : OptionTable)
    Known.push_back(Spec.Name);
  StringRef Closest = closestWord(Name, Known);
  return createStringError("unknown option " + quote(Name) + "; " +
                           (Closest.empty()
                                ? "the options are: " + join(Known, ", ")
                                : "did you mean " + quote(Closest) + "?"));
}

static Error setOption(Options &Opts, StringRef Argument) {
  auto [Name, Value] = Argument.split('=');
  const OptionSpec *Spec =
      find_if(OptionTable, [Name = Name](const OptionSpec &Candidate) {
        return Candidate.Name == Name;
      });
  if (Spec == std::end(OptionTable))
    return unknownOption(Name);
  if (Spec->Form == OptionForm::Value && Value.empty())
    return createStringError("option " + quote(Name) +
                             " needs a value after '='");
  if (Spec->Form == OptionForm::Switch && Name != Argument)
    return createStringError("option " + quote(Name) + " takes no value");
  if (Advice Instead = Spec->Set(Opts, Value))
    return createStringError("bad value " + quote(Value) + " for " +
                             quote(Name) + "; write " + *Instead);
  return Error::success();
}

Expected<Options> Options::parse(ArrayRef<std::string> Arguments) {
  Options Opts;
  for (const std::string &Argument : Arguments)
    if (Error Failure = setOption(Opts, Argument))
      return Failure;
  if (Opts.Guard && Opts.Profile)
    return createStringError("'guard' is for hooks, which 'profile' replaces; "
                             "give one of the two");
  if (Opts.CountsWork && !Opts.Profile)
    return createStringError(
        "'work' is counted in a profile, and not with hooks");
  Opts.Filter.IgnoreRoots = !Opts.Profile;
  return Opts;
}

std::vector<std::string> splitArguments(StringRef Joined) {
  std::vector<std::string> Arguments;
  for (StringRef Argument : split(Joined, ';'))
    if (!Argument.empty())
      Arguments.emplace_back(Argument);
  return Arguments;
}

} // namespace cygnet
