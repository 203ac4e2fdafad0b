//===- Options.cpp - Cygnet's options -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Options.h"
#include "selection/Finding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef SwitchNames[] = {"skip-system-headers", "guard",
                                            "profile", "after-inlining"};
static constexpr StringRef ValueNames[] = {
    "list",   "exclude-file-list", "exclude-function-list",
    "device", "scorep-filter",     "min-size"};
static constexpr StringRef DeviceNames[] = {"stub", "hooks", "count", "off"};

/// GCC separates by commas, and writes a comma itself as `\,`.
static void appendGccWords(StringRef Text, std::vector<std::string> &Words) {
  while (!Text.empty()) {
    std::string Word;
    while (!Text.empty() && !Text.consume_front(",")) {
      if (Text.starts_with("\\,"))
        Text = Text.drop_front();
      Word += Text.front();
      Text = Text.drop_front();
    }
    // An empty word is part of every name.
    if (StringRef Trimmed = StringRef(Word).trim(); !Trimmed.empty())
      Words.emplace_back(Trimmed);
  }
}

static Error setValue(Options &Result, StringRef Name, StringRef Value) {
  if (Name == "list") {
    Result.Lists.emplace_back(Value);
  } else if (Name == "scorep-filter") {
    Result.ScorepFilters.emplace_back(Value);
  } else if (Name == "exclude-file-list") {
    appendGccWords(Value, Result.ExcludedFiles);
  } else if (Name == "exclude-function-list") {
    appendGccWords(Value, Result.ExcludedFunctions);
  } else if (Name == "min-size") {
    if (Value.getAsInteger(10, Result.MinSize))
      return createStringError("bad value " + quote(Value) +
                               " for 'min-size'; write a number of "
                               "instructions");
  } else {
    const auto *Known = find(DeviceNames, Value);
    if (Known == std::end(DeviceNames))
      return createStringError(
          "bad value " + quote(Value) +
          " for 'device'; write one of: " + join(ArrayRef(DeviceNames), ", "));
    Result.Device = static_cast<DeviceMode>(Known - DeviceNames);
  }
  return Error::success();
}

static Error unknownOption(StringRef Name) {
  SmallVector<StringRef> Known{ArrayRef(ValueNames)};
  append_range(Known, SwitchNames);
  StringRef Closest = closestWord(Name, Known);
  return createStringError("unknown option " + quote(Name) + "; " +
                           (Closest.empty()
                                ? "the options are: " + join(Known, ", ")
                                : "did you mean " + quote(Closest) + "?"));
}

static Error setOption(Options &Result, StringRef Argument) {
  auto [Name, Value] = Argument.split('=');
  if (is_contained(ValueNames, Name)) {
    if (Value.empty())
      return createStringError("option " + quote(Name) +
                               " needs a value after '='");
    return setValue(Result, Name, Value);
  }
  bool *Switch = StringSwitch<bool *>(Name)
                     .Case("skip-system-headers", &Result.SkipSystemHeaders)
                     .Case("guard", &Result.Guard)
                     .Case("profile", &Result.Profile)
                     .Case("after-inlining", &Result.AfterInlining)
                     .Default(nullptr);
  if (!Switch)
    return unknownOption(Name);
  if (Name != Argument)
    return createStringError("option " + quote(Name) + " takes no value");
  *Switch = true;
  return Error::success();
}

Expected<Options> Options::parse(ArrayRef<std::string> Arguments) {
  Options Result;
  for (const std::string &Argument : Arguments)
    if (Error Failure = setOption(Result, Argument))
      return Failure;
  if (Result.Guard && Result.Profile)
    return createStringError("'guard' is for hooks, which 'profile' replaces; "
                             "give one of the two");
  return Result;
}

Expected<Options> Options::parseJoined(StringRef Arguments) {
  std::vector<std::string> Each;
  for (StringRef Argument : split(Arguments, ';'))
    if (!Argument.empty())
      Each.emplace_back(Argument);
  return parse(Each);
}

} // namespace cygnet
