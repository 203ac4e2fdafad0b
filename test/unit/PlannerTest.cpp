//===- PlannerTest.cpp - Plans keep their promises ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The planner is pure, so these tests give it random facts and no IR.
//===----------------------------------------------------------------------===//

#include "plan/Planner.h"
#include "Random.h"
#include "plan/Mode.h"
#include "plan/SiteName.h"
#include <gtest/gtest.h>
#include <map>
#include <set>

using namespace cygnet;

namespace {
struct Compile {
  CompileFlags Flags;
  TargetFacts Target;
  Mode ModuleMode;
  ModuleFacts Facts;
  ModulePlan Planned;
};
} // namespace

static FunctionFacts randomFunction(Random &Choose, size_t Index, size_t Count,
                                    bool HasRoots) {
  auto Seldom = [&] { return Choose.below(10) == 0; };
  FunctionFacts Function;
  Function.Source.Id.Symbols.push_back("f" + std::to_string(Index));
  Verdict &Answer = Function.ProbeVerdict;
  Answer.Outcome = Choose.below(4) ? Action::Allow : Action::Skip;
  Answer.IsNamed = Answer.isAllowed() && !Choose.below(3);
  Answer.IsRoot = HasRoots && Answer.IsNamed && Choose.below(2);
  Function.MayRunForRequest = HasRoots && Seldom();
  Function.CounterVerdict.Outcome = Seldom() ? Action::Forbid : Action::Allow;
  for (size_t Calls = Choose.below(3); Calls--;)
    Function.Calls.Callees.push_back(Choose.below(Count));
  Function.Calls.CanCopy = !Seldom();
  Function.Size = {static_cast<unsigned>(Choose.below(20)), 0, Seldom()};
  if (Seldom())
    Function.Region = format::SiteKind::Parallel;
  if (Seldom())
    Function.Source.NeverBecause = "the compiler made it";
  Function.IsNaked = Seldom();
  Function.HasMcount = Seldom();
  Function.IsInlineOnly = Seldom();
  Function.IsDiscardable = Function.IsInlineOnly || Choose.below(2);
  return Function;
}

static CompileFlags randomFlags(Random &Choose) {
  std::string Arguments =
      Choose.oneOf({"", "guard", "profile"}) + ";" +
      Choose.oneOf({"", "min-size=10"}) + ";" +
      Choose.oneOf({"", "", "device=hooks", "device=count", "device=off"});
  CompileFlags Flags{llvm::cantFail(Options::parse(splitArguments(Arguments)))};
  Flags.Hooks = static_cast<HookFlag>(Choose.below(4));
  Flags.IsForLTO = !Choose.below(3);
  Flags.HasLatePass = Flags.Opts.Profile || Choose.below(3);
  if (!Choose.below(3))
    Flags.CounterSection = Section::LLVM;
  return Flags;
}

/// Calls \p Check with many random compiles, until it fails.
static void forRandomCompiles(llvm::function_ref<void(const Compile &)> Check) {
  std::set<ProbeKind> Kinds;
  for (unsigned Seed = 0; Seed < 3000 && !testing::Test::HasFailure(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Random Choose(Seed);
    Compile Run{randomFlags(Choose)};
    Run.Target.IsGpu = Run.Target.HasGpuRuntime = !Choose.below(3);
    Run.Target.IsOffloadDevice = Run.Target.IsGpu || !Choose.below(8);
    Run.Target.DefinesWorkingHook = Choose.below(2);
    Run.ModuleMode = llvm::cantFail(chooseMode(Run.Flags, Run.Target));

    Run.Facts.HasRoots = Run.Flags.Opts.Profile && Choose.below(2);
    size_t Count = 2 + Choose.below(10);
    for (size_t Index = 0; Index < Count; ++Index)
      Run.Facts.Functions.push_back(
          randomFunction(Choose, Index, Count, Run.Facts.HasRoots));
    if (Run.Target.DefinesWorkingHook)
      Run.Facts.Hooks = {0};
    if (!Choose.below(3))
      Run.Facts.Resolvers = {1};
    Run.Planned = planModule(Run.ModuleMode, Run.Facts);
    ASSERT_EQ(Run.Planned.Functions.size(), Count);
    for (const Plan &FunctionPlan : Run.Planned.Functions)
      Kinds.insert(FunctionPlan.Code.Kind);
    Check(Run);
  }
  EXPECT_EQ(Kinds.size(), static_cast<size_t>(ProbeKind::Last) + 1)
      << "the random compiles should reach every kind of probe";
}

/// Returns whether a probe can run while \p Start does, once the planned copies
/// are made. It does not use the planner's own graph.
static bool reachesProbe(const Compile &Run, FunctionIndex Start) {
  std::vector<std::vector<FunctionIndex>> Callees;
  Callees.reserve(Run.Facts.Functions.size());
  for (const FunctionFacts &Function : Run.Facts.Functions)
    Callees.emplace_back(Function.Calls.Callees.begin(),
                         Function.Calls.Callees.end());
  for (const PrivateCopies &Group : Run.Planned.Copies) {
    std::vector<FunctionIndex> Callers = Group.Callers;
    std::map<FunctionIndex, FunctionIndex> CopyOf;
    for (FunctionIndex Original : Group.Originals) {
      Callers.push_back(CopyOf[Original] = Callees.size());
      Callees.push_back(Callees[Original]);
    }
    for (FunctionIndex Caller : Callers)
      for (FunctionIndex &Callee : Callees[Caller])
        Callee = CopyOf.count(Callee) ? CopyOf[Callee] : Callee;
  }
  std::set<FunctionIndex> Seen;
  for (std::vector<FunctionIndex> Worklist{Start}; !Worklist.empty();) {
    FunctionIndex Index = Worklist.back();
    Worklist.pop_back();
    if (Index < Run.Planned.Functions.size() &&
        Run.Planned.Functions[Index].isSelected())
      return true;
    if (Seen.insert(Index).second)
      llvm::append_range(Worklist, Callees[Index]);
  }
  return false;
}

TEST(Planner, SelectsOnlyWhatIsAllowedAndSafe) {
  forRandomCompiles([](const Compile &Run) {
    for (auto [Function, Planned] :
         llvm::zip_equal(Run.Facts.Functions, Run.Planned.Functions)) {
      bool IsSmall = !Function.ProbeVerdict.IsNamed && !Function.Size.HasLoop &&
                     Function.Size.Instructions < Run.Flags.Opts.MinSize;
      bool IsEligible = Run.ModuleMode.Kind != ProbeKind::None &&
                        Function.ProbeVerdict.isAllowed() &&
                        !Function.IsNaked &&
                        Function.Source.NeverBecause.empty();
      if (Planned.isSelected()) {
        EXPECT_TRUE(IsEligible);
        EXPECT_TRUE(!IsSmall || Planned.Code.MinSize == Run.Flags.Opts.MinSize);
      } else if (Run.Facts.Hooks.empty() && Run.Facts.Resolvers.empty()) {
        EXPECT_TRUE(!IsEligible || IsSmall);
      }
      EXPECT_EQ(Planned.isSelected(), Planned.Mark == DecisionMark::Selected);
      EXPECT_EQ(Planned.ExcludesCounters,
                Run.Flags.CounterSection &&
                    (Function.IsNaked || !Function.CounterVerdict.isAllowed()));
    }
  });
}

TEST(Planner, NoProbeRunsInsideAResolverOrAnUnguardedHook) {
  forRandomCompiles([](const Compile &Run) {
    for (FunctionIndex Resolver : Run.Facts.Resolvers)
      EXPECT_FALSE(reachesProbe(Run, Resolver));
    if (!callsHooks(Run.ModuleMode.Kind) ||
        Run.ModuleMode.Kind == ProbeKind::GuardedHooks)
      return;
    for (FunctionIndex Hook : Run.Facts.Hooks)
      EXPECT_FALSE(reachesProbe(Run, Hook));
  });
}

TEST(Planner, ProbesComeWhenTheyCanAndMust) {
  forRandomCompiles([](const Compile &Run) {
    for (auto [Function, Planned] :
         llvm::zip_equal(Run.Facts.Functions, Run.Planned.Functions)) {
      if (!Planned.isSelected())
        continue;
      ProbeKind Kind = Planned.Code.Kind;
      bool IsEarly = Planned.When == Timing::BeforeInlining;
      EXPECT_TRUE(Run.Flags.HasLatePass ||
                  Planned.When != Timing::AfterInlining);
      EXPECT_TRUE(Planned.When != Timing::ByCodeGenerator ||
                  (!Function.HasMcount && !Run.Target.IsGpu &&
                   Kind != ProbeKind::GuardedHooks));
      EXPECT_TRUE(IsEarly ||
                  (Kind != ProbeKind::Root && Kind != ProbeKind::Coroutine &&
                   Kind != ProbeKind::StubHooks &&
                   Kind != ProbeKind::DeviceCounter));
      EXPECT_EQ(Planned.Code.Site.empty(), callsHooks(Kind));
      // The Clang plugin's forecast holds for an ordinary host function.
      if (!Run.Target.IsOffloadDevice && !Function.Region &&
          !Function.HasMcount && !Function.MayRunForRequest) {
        EXPECT_EQ(IsEarly, willBeProbedEarly(Run.Flags, Function.ProbeVerdict));
      }
      if (IsEarly && Function.IsInlineOnly && !Function.Region &&
          callsHooks(Kind) && Kind != ProbeKind::StubHooks) {
        EXPECT_TRUE(Planned.UsesStandIn && Planned.MustStayInlinable);
      }
    }
  });
}

TEST(Planner, ASecondRunSelectsNothing) {
  forRandomCompiles([](const Compile &Run) {
    ModuleFacts Marked = Run.Facts;
    for (auto [Function, Planned] :
         llvm::zip_equal(Marked.Functions, Run.Planned.Functions)) {
      Function.WasSelected = Planned.Mark == DecisionMark::Selected;
      Function.WasExcluded = Planned.Mark == DecisionMark::Excluded;
    }
    ModulePlan Second = planModule(Run.ModuleMode, Marked);
    EXPECT_TRUE(
        llvm::none_of(Second.Functions, std::mem_fn(&Plan::isSelected)));
    EXPECT_TRUE(Second.Copies.empty() && !Second.AnnouncesRoots);
  });
}

TEST(Planner, InliningCanStillTakeAProbeAway) {
  Probe Deferred{ProbeKind::Path, 10, SiteName().encode()};
  auto KindFor = [&](const OptimizedFacts &Facts) {
    return planAfterInlining(nullptr, Deferred, Facts).Code.Kind;
  };
  EXPECT_EQ(KindFor({{10}}), ProbeKind::Path);
  EXPECT_EQ(KindFor({{9}}), ProbeKind::None);
  EXPECT_EQ(KindFor({{9, 0, /*HasLoop=*/true}}), ProbeKind::Path);
  EXPECT_EQ(KindFor({{10}, /*IsAvailableExternally=*/true}), ProbeKind::None);
}

TEST(Planner, EachKindHasItsOwnName) {
  for (int Number = 0; Number <= static_cast<int>(ProbeKind::Last); ++Number) {
    auto Kind = static_cast<ProbeKind>(Number);
    Probe Code{Kind, 0, "", /*IsUnderRoots=*/Number % 2 != 0,
               /*IsProvisional=*/Number % 3 != 0};
    std::optional<Probe> Read = parseProbeName(probeName(Code));
    ASSERT_TRUE(Read);
    EXPECT_EQ(std::tie(Read->Kind, Read->IsUnderRoots, Read->IsProvisional),
              std::tie(Kind, Code.IsUnderRoots, Code.IsProvisional));
  }
}
