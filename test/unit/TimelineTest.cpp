//===- TimelineTest.cpp - Thinning keeps time, in its place ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/timeline/Timeline.h"
#include "host/base/System.h"
#include <gtest/gtest.h>
#include <random>

using namespace cygnet::runtime;

static constexpr uint64_t RunStartNs = 1000 * Second;
static constexpr live::Ref<live::Path> Paths[] = {{2}, {4}};

static const live::Thread &owner() {
  static const auto *Cell =
      live::start(/*Outlives=*/false)
          ? live::append<live::Thread>(Priority::Essential)
          : nullptr;
  return *Cell;
}

/// A thread runs for \p RunNs in random steps, on path 1 with a chance of 1 in
/// 4 in the first half, and never in the second. Returns the weight of each
/// kind.
static std::array<uint64_t, 2> fillAtRandom(Timeline &Filled, uint64_t RunNs,
                                            unsigned Seed) {
  std::mt19937_64 Chance(Seed);
  std::array<uint64_t, 2> Weights = {};
  for (uint64_t Ns = 0; Ns < RunNs;) {
    bool IsBlocked = Chance() % 3 == 0;
    uint64_t LengthNs = Millisecond + Chance() % (5 * Millisecond);
    auto Path = Paths[Ns < RunNs / 2 && Chance() % 4 == 0];
    EXPECT_TRUE(Filled.add(
        owner(), {Path, RunStartNs + Ns, RunStartNs + Ns + LengthNs, LengthNs,
                  1, IsBlocked ? SampleKind::Blocked : SampleKind::Event}));
    Weights[IsBlocked] += LengthNs;
    Ns += LengthNs;
  }
  return Weights;
}

TEST(Timeline, KeepsEachKindsWeightAndEachPathsShareInItsPlace) {
  unsigned Seed = 0;
  for (uint64_t Seconds : {10, 30, 300, 3000}) {
    Timeline Filled{};
    uint64_t RunNs = Seconds * Second;
    std::array<uint64_t, 2> Added = fillAtRandom(Filled, RunNs, ++Seed),
                            Kept = {};
    double EarlyNs = 0;
    for (const Moment &Piece : Filled) {
      Kept[Piece.Kind == SampleKind::Blocked] += Piece.Weight;
      EXPECT_LT(Piece.EndNs - Piece.StartNs, RunNs / 200);
      if (!(Piece.Place == Paths[1]))
        continue;
      EarlyNs += Piece.Weight;
      EXPECT_LT(Piece.StartNs - RunStartNs, RunNs / 2);
    }
    EXPECT_EQ(Kept, Added);
    EXPECT_NEAR(EarlyNs / RunNs, 0.125, 0.025);
    EXPECT_LE(Filled.end() - Filled.begin(), Timeline::MostMoments);
    EXPECT_GT(Filled.end() - Filled.begin(), Timeline::MostMoments / 3);
  }
}

TEST(Timeline, ManyThreadsShareOneAllowance) {
  Timeline::restartInChild();
  uint64_t Before = memoryUsed();
  for (unsigned Thread = 0; Thread < 200; ++Thread) {
    Timeline Filled{};
    fillAtRandom(Filled, 20 * Second, Thread);
  }
  EXPECT_LT(memoryUsed() - Before, 3 * Timeline::BytesOfAll / 2);
  Timeline::restartInChild();
}

TEST(Timeline, ALongSleepIsOneMoment) {
  Timeline Filled{};
  for (uint64_t Ns = 0; Ns < 3600 * Second; Ns += Second / 4)
    Filled.add(owner(), {Paths[0], Ns, Ns + Second / 4, Second / 4, 1,
                         SampleKind::Blocked});
  ASSERT_EQ(Filled.end() - Filled.begin(), 1);
  EXPECT_EQ(Filled.begin()->Weight, 3600 * Second);
}
