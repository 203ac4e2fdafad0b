//===- LockTableTest.cpp - The lock table against a map -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/LockTable.h"
#include "Random.h"
#include "host/base/Arena.h"
#include <gtest/gtest.h>
#include <map>

using namespace cygnet::runtime;

TEST(LockTable, AgreesWithAMapAndReusesItsMemory) {
  ::Random Choose(10);
  std::vector<KnownSite> Sites(5);
  std::map<uint64_t, const KnownSite *> Expected;
  uint64_t Before = memoryUsed();
  for (int Round = 0; Round < 200000; ++Round) {
    // The window slides, so addresses never stop being new.
    uint64_t Address = 8 * (1 + Round / 10 + Choose.below(500));
    ASSERT_EQ(findLock(Address), Expected[Address]);
    if (Choose.below(2)) {
      addLock(Address, *(Expected[Address] = &Sites[Choose.below(5)]));
    } else {
      removeLock(Address);
      Expected[Address] = nullptr;
    }
    removeLock(8 * (Round / 10));
  }
  EXPECT_LT(memoryUsed() - Before, 40000U);
}
