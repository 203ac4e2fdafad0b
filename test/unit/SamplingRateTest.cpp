//===- SamplingRateTest.cpp - The event's period and the observer's pace --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/observer/CpuPace.h"
#include "host/observer/Pace.h"
#include "host/sampling/EventPeriod.h"
#include "host/sampling/TimeWithoutCore.h"
#include <gtest/gtest.h>
#include <set>

using namespace cygnet::runtime;

/// The periods of a thread that runs for \p Seconds. For each nanosecond of
/// that, it is also blocked and ready for as many as are given.
static std::vector<uint64_t> periodsOfRun(uint64_t Blocked, uint64_t Ready,
                                          uint64_t Seconds) {
  cygnet::runtime::Random Jitter(1);
  EventPeriod Period;
  std::vector<uint64_t> Periods;
  for (uint64_t CpuNs = 0; CpuNs < Seconds * Second; CpuNs += Millisecond)
    if (Period.isOver(CpuNs))
      Periods.push_back(Period.draw(
          {(1 + Blocked + Ready) * CpuNs, CpuNs, Ready * CpuNs}, Jitter));
  return Periods;
}

TEST(EventPeriod, FollowsBlockedTimeAndIgnoresReadyTime) {
  for (auto [Blocked, ExpectedNs] :
       {std::pair(0, 3e6), {1, 1.5e6}, {2, 1e6}, {50, 1e6}}) {
    for (uint64_t Ready : {0, 3}) {
      std::vector<uint64_t> Periods = periodsOfRun(Blocked, Ready, 4);
      EXPECT_NEAR(Periods[0], 1e6, 0.2e6);
      for (size_t Index = 1; Index < Periods.size(); ++Index)
        EXPECT_NEAR(Periods[Index], ExpectedNs, ExpectedNs / 5);
    }
  }
}

TEST(EventPeriod, ChangesOftenEnoughToEscapeALoop) {
  std::vector<uint64_t> Periods = periodsOfRun(0, 0, 60);
  EXPECT_GT(std::set(Periods.begin(), Periods.end()).size(), 50U);
  EXPECT_LT(Periods.size(), 200U);
}

TEST(EventPeriod, GrowsWithTheRun) {
  cygnet::runtime::Random Jitter(1);
  EventPeriod Period;
  Period.draw({}, Jitter);
  for (auto [Seconds, ExpectedNs] :
       {std::pair(1, 3e6), {4, 3e6}, {9, 6e6}, {24, 16e6}, {600, 16e6}})
    EXPECT_NEAR(Period.draw({Seconds * Second, Seconds * Second, 0}, Jitter),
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

/// Returns the interval after \p Seconds in which the threads have used \p
/// Cores.
static double cpuIntervalAfter(double Seconds, double Cores,
                               bool IsReady = false) {
  CpuPace Looks;
  for (uint64_t Ms = 0; Ms < Seconds * 1000; ++Ms)
    Looks.noteCpuTime(Cores * Millisecond, Millisecond,
                      IsReady || Ms % 10 < 10 * Cores);
  return Looks.intervalNs();
}

TEST(CpuPace, SlowsDownAsTheRunGrows) {
  EXPECT_NEAR(cpuIntervalAfter(0, 1), 0.2e6, 1);
  EXPECT_NEAR(cpuIntervalAfter(1, 1), 3e6, 1e3);
  EXPECT_NEAR(cpuIntervalAfter(1, 0.5), 1.5e6, 3e4);
  EXPECT_NEAR(cpuIntervalAfter(1, 0.5, /*IsReady=*/true), 3e6, 1e3);
  EXPECT_NEAR(cpuIntervalAfter(9, 1), 6e6, 1e4);
  EXPECT_NEAR(cpuIntervalAfter(60, 1), 16e6, 1e3);
}

TEST(CpuPace, CostsAFixedPartOfTheTimeThatItPlaces) {
  EXPECT_NEAR(cpuIntervalAfter(3, 0.1), 2e6, 1e4);
  EXPECT_NEAR(cpuIntervalAfter(3, 0.02), 10e6, 1e5);
  EXPECT_EQ(cpuIntervalAfter(3, 0.01), 0);
  EXPECT_EQ(cpuIntervalAfter(0.02, 0), 0);
}

TEST(CpuPace, KeepsLookingAtManyThreadsCheap) {
  CpuPace Looks;
  for (int Look = 0; Look < 100; ++Look)
    Looks.noteCost(500 * Microsecond);
  EXPECT_NEAR(Looks.intervalNs(), 20e6, 1e5);
}
