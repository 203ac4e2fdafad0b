//===- Gate.cpp - Whether a change passes `--fail-over` -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Gate.h"
#include "diff/DiffCells.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cygnet {

namespace {
class Gate {
public:
  Gate(const Diff &Both, double Percent, bool FullNames)
      : Both(Both), Percent(Percent), FullNames(FullNames) {
    raw_string_ostream(Limit) << llvm::format("%g%%", Percent);
  }

  void check(const Growth &Figure, StringRef Noun, double LeastGain = 1);
  void checkDevices();
  GateVerdict finish(StringRef Noun) &&;

private:
  bool isOver(Amounts Total, double LeastGain = 1) const {
    return Total.gain() >= LeastGain &&
           100 * Total.gain() > Percent * Total.Old;
  }
  std::string describe(PathId Scope) const {
    StringRef Kind = Both.New.Tree.Roots.count(Scope)
                         ? "root"
                         : infoOf(Both.New.siteOf(Scope).Kind).Name;
    return "the " + Kind.str() + " " +
           showName(Both, Both.New.Tree[Scope].Site, FullNames);
  }
  void fail(const Twine &What, Amounts Total) {
    Result.HasFailed = true;
    Result.Lines.push_back({("Failed: " + What + " grew by more than " + Limit +
                             ": " + showChange(Both, Total) + ".")
                                .str()});
  }

  const Diff &Both;
  double Percent;
  bool FullNames;
  std::string Limit;
  GateVerdict Result;
};
} // namespace

void Gate::check(const Growth &Figure, StringRef Noun, double LeastGain) {
  std::vector<PathId> Scopes = {Top};
  for (PathId Id = Top + 1; Id < Both.New.Tree.size(); ++Id)
    if (!Both.isNewPath(Id) &&
        (Both.New.Tree.Roots.count(Id) ||
         format::isRegionOrRequest(Both.New.siteOf(Id).Kind)))
      Scopes.push_back(Id);
  for (PathId Scope : Scopes) {
    if (!isOver(Figure.total(Scope), LeastGain))
      continue;
    fail(Scope == Top ? Noun.str() : Noun.str() + " beneath " + describe(Scope),
         Figure.total(Scope));
    if (std::vector<PathId> Starts = Figure.findStarts(Scope); !Starts.empty())
      Result.Lines.push_back(
          {"The growth starts at", showPath(Both, Starts.front(), FullNames)});
  }
}

void Gate::checkDevices() {
  Amounts All;
  const DeviceChange *Largest = nullptr;
  auto GainOf = [](const DeviceChange &Change) {
    return Amounts{Change.OldCalls, Change.NewCalls}.gain();
  };
  for (const DeviceChange &Change : Both.OnDevices) {
    addTo(All.Old, Change.OldCalls);
    addTo(All.New, Change.NewCalls);
    if (!Largest || GainOf(Change) > GainOf(*Largest))
      Largest = &Change;
  }
  if (!Largest || !isOver(All))
    return;
  fail("calls on devices", All);
  Result.Lines.push_back({"The growth is largest in", Largest->Name});
}

GateVerdict Gate::finish(StringRef Noun) && {
  if (!Result.HasFailed)
    Result.Lines.push_back(
        {("Passed: neither " + Noun +
          " nor the bytes allocated grew by more than " + Limit + ".")
             .str()});
  if (!Both.has(Metric::Work))
    Result.Lines.push_back(
        {std::string("Work inside functions was not judged, since ") +
         (Both.Old.has(Metric::Work)   ? "the new run has"
          : Both.New.has(Metric::Work) ? "the old run has"
                                       : "the runs have") +
         " none; build with 'cygnet cc --work'."});
  return std::move(Result);
}

GateVerdict judge(const Diff &Both, const Inlinings &Inlined, double Percent,
                  bool FullNames) {
  // A longer name in a string must not fail a program that hardly allocates.
  constexpr double LeastBytes = 4096;
  bool HasWork = Both.has(Metric::Work);
  StringRef Noun = HasWork ? "work" : "calls";
  Gate Judged(Both, Percent, FullNames);
  Judged.check(Growth(Both, Inlined, HasWork ? Metric::Work : Metric::Calls),
               Noun);
  Judged.check(Growth(Both, Inlined, Metric::Bytes), "the bytes allocated",
               LeastBytes);
  Judged.checkDevices();
  return std::move(Judged).finish(Noun);
}

} // namespace cygnet
