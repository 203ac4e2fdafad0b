//===- SaveScheduleTest.cpp - How often a job saves -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/SaveSchedule.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <vector>

namespace cygnet::runtime {

/// The saves of a whole job in each second of its run.
static std::vector<uint64_t> savesBySecond(Settings Given, uint64_t Ranks,
                                           uint64_t Seconds) {
  std::vector<uint64_t> Saves(Seconds);
  for (uint64_t Rank = 0; Rank < Ranks; ++Rank) {
    Given.Job = {Rank + 1, Ranks};
    Random Jitter(mixBits(Rank + 1));
    for (uint64_t AgeNs = 0;
         (AgeNs += pauseBeforeSave(Given, AgeNs, Jitter)) < Seconds * Second;)
      ++Saves[AgeNs / Second];
  }
  return Saves;
}

TEST(SaveSchedule, OneProcessSavesOnceASecond) {
  std::vector<uint64_t> Saves = savesBySecond({}, 1, 1000);
  EXPECT_EQ(Saves[0], 3U);
  EXPECT_EQ(std::count(Saves.begin(), Saves.end(), 1), 999);
}

TEST(SaveSchedule, SlowSavesAreRarerUnlessAPeriodIsGiven) {
  Settings Given;
  Random Jitter(1);
  EXPECT_EQ(pauseBeforeSave(Given, Second, Jitter, Millisecond), Second);
  EXPECT_EQ(pauseBeforeSave(Given, Second, Jitter, Second / 10), 5 * Second);
  Given.IsSavePeriodGiven = true;
  EXPECT_EQ(pauseBeforeSave(Given, Second, Jitter, Second / 10), Second);
}

TEST(SaveSchedule, NoJobSwampsTheFileSystem) {
  for (uint64_t Ranks : {30, 1000, 10000}) {
    std::vector<uint64_t> Saves = savesBySecond({}, Ranks, 3600);
    EXPECT_LE(*std::max_element(Saves.begin(), Saves.end()), 60U) << Ranks;
    EXPECT_GT(std::count_if(Saves.begin(), Saves.end(),
                            [](uint64_t Count) { return Count; }),
              500);
  }
}

TEST(SaveSchedule, ALongRunSavesLessOftenUnlessAPeriodIsGiven) {
  auto InLastHour = [](const Settings &Given) {
    std::vector<uint64_t> Saves = savesBySecond(Given, 10, 36000);
    uint64_t Sum = 0;
    std::for_each(Saves.end() - 3600, Saves.end(),
                  [&](uint64_t Count) { Sum += Count; });
    return static_cast<double>(Sum);
  };
  Settings Given;
  EXPECT_NEAR(InLastHour(Given), 10 * 6, 10);
  Given.SaveEveryNs = 10 * Second;
  Given.IsSavePeriodGiven = true;
  EXPECT_NEAR(InLastHour(Given), 10 * 360, 100);
}

} // namespace cygnet::runtime
