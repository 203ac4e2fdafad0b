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
  std::map<SiteId, std::vector<PathId>> findScopes() const;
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

/// Returns the outermost paths of each root, region and request that the old
/// run has too, wherever that has them.
std::map<SiteId, std::vector<PathId>> Gate::findScopes() const {
  const CallTree &Tree = Both.New.Tree;
  std::map<SiteId, std::vector<PathId>> Scopes;
  std::vector<uint32_t> TimesOnPath(Both.New.Sites.size());
  Tree.walk(
      [&](PathId Id) {
        SiteId Site = Tree[Id].Site;
        if (!TimesOnPath[Site]++ &&
            (Tree.Roots.count(Id)
                 ? !Both.isNewPath(Id)
                 : format::isRegionOrRequest(Both.New.Sites[Site].Kind) &&
                       !Both.isNewSite(Site)))
          Scopes[Site].push_back(Id);
      },
      [&](PathId Id) { --TimesOnPath[Tree[Id].Site]; });
  return Scopes;
}

void Gate::check(const Growth &Figure, StringRef Noun, double LeastGain) {
  auto Judge = [&](ArrayRef<PathId> Paths) {
    Amounts Sum;
    PathId Worst = Paths.front();
    for (PathId Id : Paths) {
      addTo(Sum.Old, Figure.total(Id).Old);
      addTo(Sum.New, Figure.total(Id).New);
      Worst = Figure.total(Id).gain() > Figure.total(Worst).gain() ? Id : Worst;
    }
    if (!isOver(Sum, LeastGain))
      return;
    fail(Worst == Top ? Noun.str() : Noun.str() + " beneath " + describe(Worst),
         Sum);
    if (std::vector<PathId> Starts = Figure.findStarts(Worst); !Starts.empty())
      Result.Lines.push_back(
          {"The growth starts at", showPath(Both, Starts.front(), FullNames)});
  };
  Judge(Top);
  for (const auto &[Site, Paths] : findScopes())
    Judge(Paths);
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
