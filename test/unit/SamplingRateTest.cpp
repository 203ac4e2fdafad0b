//===- SamplingRateTest.cpp - The event's period and the observer's pace --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/EventPeriod.h"
#include "host/sampling/Pace.h"
#include "host/sampling/TimeWithoutCore.h"
#include "host/sampling/WakeUps.h"
#include <gtest/gtest.h>
#include <set>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace cygnet::runtime;

/// The periods of a thread that runs for a minute. For each nanosecond of that,
/// it is also blocked and ready for as many as are given.
static std::vector<uint64_t> periodsOfRun(uint64_t Blocked, uint64_t Ready) {
  cygnet::runtime::Random Jitter(1);
  EventPeriod Period;
  std::vector<uint64_t> Periods;
  for (uint64_t CpuNs = 0; CpuNs < 60 * Second; CpuNs += Millisecond)
    if (Period.isOver(CpuNs))
      Periods.push_back(Period.draw(
          {(1 + Blocked + Ready) * CpuNs, CpuNs, Ready * CpuNs}, Jitter));
  return Periods;
}

TEST(EventPeriod, FollowsBlockedTimeAndIgnoresReadyTime) {
  for (auto [Blocked, ExpectedNs] :
       {std::pair(0, 3e6), {1, 1.5e6}, {2, 1e6}, {50, 1e6}}) {
    for (uint64_t Ready : {0, 3}) {
      std::vector<uint64_t> Periods = periodsOfRun(Blocked, Ready);
      EXPECT_NEAR(Periods[0], 1e6, 0.2e6);
      for (size_t Index = 1; Index < Periods.size(); ++Index)
        EXPECT_NEAR(Periods[Index], ExpectedNs, ExpectedNs / 5);
    }
  }
}

TEST(EventPeriod, ChangesOftenEnoughToEscapeALoop) {
  std::vector<uint64_t> Periods = periodsOfRun(0, 0);
  EXPECT_GT(std::set(Periods.begin(), Periods.end()).size(), 100U);
  EXPECT_LT(Periods.size(), 200U);
}

TEST(EventPeriod, GrowsFourfoldInALongMpiJob) {
  cygnet::runtime::Random Jitter(1);
  EventPeriod Period;
  Period.draw({}, Jitter, /*IsRank=*/true);
  for (auto [Seconds, ExpectedNs] :
       {std::pair(1, 3e6), {3, 6e6}, {6, 12e6}, {600, 12e6}})
    EXPECT_NEAR(
        Period.draw({Seconds * Second, Seconds * Second, 0}, Jitter, true),
        ExpectedNs, ExpectedNs / 5);
}

static int looksInAMinute(const LookResult &Found) {
  Pace Looks;
  int Count = 0;
  for (uint64_t Ns = 0; Ns < 60 * Second; Ns += Looks.intervalNs(), ++Count)
    Looks.adapt(Found);
  return Count;
}

TEST(Pace, SlowsDownWhileItLearnsNothing) {
  constexpr uint64_t CostNs = 5 * Microsecond;
  EXPECT_GT(looksInAMinute({/*HasChanged=*/true, Second, CostNs}), 12000);
  EXPECT_LT(looksInAMinute({/*HasChanged=*/true, 0, CostNs}), 2500);
  EXPECT_LT(looksInAMinute({/*HasChanged=*/false, Second, CostNs}), 350);
}

TEST(Pace, StaysQuickWhileRootsAreEntered) {
  LookResult Steady{/*HasChanged=*/false, Second, 50 * Microsecond,
                    /*HasNewEntry=*/true};
  EXPECT_GE(looksInAMinute(Steady), 4000);
  Steady.CostNs = 2 * Millisecond;
  EXPECT_LT(looksInAMinute(Steady), 700);
}

TEST(Pace, KeepsLookingAtManyThreadsCheap) {
  constexpr uint64_t CostNs = 2 * Millisecond;
  EXPECT_LT(looksInAMinute({/*HasChanged=*/true, Second, CostNs}) * CostNs,
            60 * Second / 80);
  EXPECT_LT(looksInAMinute({/*HasChanged=*/false, 0, CostNs}), 130);
}

TEST(TimeWithoutCore, IsTheTimeOffTheCpuBetweenSamplesWithNoBlock) {
  cygnet::runtime::Random Choose(2);
  TimeWithoutCore Gaps;
  TimeWithoutCore::Reading Now{Second, 0, 0};
  EXPECT_EQ(Gaps.advanceTo(Now), 0U);
  for (int Sample = 0; Sample < 1000; ++Sample) {
    uint64_t CpuNs = Choose.below(3 * Millisecond);
    uint64_t TakenNs = Choose.below(3) * Millisecond;
    uint64_t Sleeps = Choose.below(2), SkewNs = Choose.below(Microsecond);
    Now.WallNs += CpuNs + TakenNs + Sleeps * Millisecond + SkewNs;
    Now.CpuNs += CpuNs;
    Now.Blocks += Sleeps;
    EXPECT_EQ(Gaps.advanceTo(Now), Sleeps || !TakenNs ? 0 : TakenNs + SkewNs);
  }
}

TEST(WakeUps, NeedABlockAndNoPreemption) {
  cygnet::runtime::Random Choose(3);
  WakeUps WakeUp;
  ContextSwitches Now{};
  EXPECT_FALSE(WakeUp.isDuringLook(Now));
  for (int Look = 0; Look < 1000; ++Look) {
    uint64_t Blocks = Choose.below(2) * Choose.below(50);
    uint64_t Preemptions = Choose.below(2);
    Now.Blocks += Blocks;
    Now.Preemptions += Preemptions;
    Now.ReadyNs += Blocks * Choose.below(20 * Microsecond);
    EXPECT_EQ(WakeUp.isDuringLook(Now), Blocks && !Preemptions);
  }
}

TEST(WakeUps, AreDoubtedBetweenLongWaitsForTheCoreButNotForEver) {
  WakeUps WakeUp;
  ContextSwitches Now{};
  for (int Look = 0; Look < 10000; ++Look) {
    Now.Blocks += 10;
    Now.ReadyNs += Look % 4 ? 0 : 4 * Millisecond;
    EXPECT_FALSE(WakeUp.isDuringLook(Now));
  }
  Now.Blocks += 2000;
  EXPECT_TRUE(WakeUp.isDuringLook(Now));
}

TEST(WakeUps, TheKernelsCountsAreRead) {
  ContextSwitches Before = readContextSwitches(syscall(SYS_gettid));
  for (int Nap = 0; Nap < 5; ++Nap)
    usleep(2000);
  rusage Usage;
  ContextSwitches After = readContextSwitches(syscall(SYS_gettid));
  ASSERT_EQ(getrusage(RUSAGE_THREAD, &Usage), 0);
  EXPECT_GT(After.Blocks, Before.Blocks);
  EXPECT_LE(After.Blocks, static_cast<uint64_t>(Usage.ru_nvcsw));
  EXPECT_LE(After.Preemptions, static_cast<uint64_t>(Usage.ru_nivcsw));
}
