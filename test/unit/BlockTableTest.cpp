//===- BlockTableTest.cpp - The table of blocks against a map -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/BlockTable.h"
#include "Random.h"
#include <gtest/gtest.h>
#include <map>

using namespace cygnet::runtime;

using BlocksByAddress = std::map<uintptr_t, Block>;

static bool fitsBetween(const BlocksByAddress &Model, uintptr_t Address,
                        uint64_t Bytes, uint64_t LeastSpacing) {
  auto After = Model.lower_bound(Address);
  if (After != Model.end() &&
      After->first < Address + std::max(Bytes, LeastSpacing))
    return false;
  return After == Model.begin() ||
         std::prev(After)->first +
                 std::max(std::prev(After)->second.Bytes, LeastSpacing) <=
             Address;
}

static void compareWithModel(unsigned Seed, bool IsGlibc) {
  // The blocks lie around the borders of leaves and of a branch.
  constexpr uintptr_t Base = (uintptr_t{0x1fff} << 34) - 100'000;
  const uint64_t Alignment = IsGlibc ? 16 : 8, Spacing = IsGlibc ? 32 : 8;
  Random Choose(Seed);
  BlockTable Table;
  BlockTable::LeafSupply Leaves{};
  Table.start(IsGlibc, [](size_t) { return true; });
  BlocksByAddress Model;
  for (int Step = 0; Step < 50'000; ++Step) {
    uintptr_t Address = Base + Choose.below(200'000 / Alignment) * Alignment;
    Block Added{
        1 + static_cast<uint32_t>(Choose.below(BlockTable::OwnerLimit - 1)),
        Choose.below(uint64_t{8} << Choose.below(12))};
    auto Next = Model.lower_bound(Address);
    ASSERT_EQ(bool(Table.find(Address)), Model.count(Address) != 0);
    if (Next != Model.end() && Choose.below(4) == 0) {
      Block Taken;
      if (!Table.takeQuickly(Next->first,
                             [&](Block Small) { return bool(Taken = Small); }))
        Taken = Table.take(Next->first);
      ASSERT_EQ(Taken.Owner, Next->second.Owner);
      ASSERT_EQ(Taken.Bytes, Next->second.Bytes);
      Model.erase(Next);
    } else if (Block Replaced;
               fitsBetween(Model, Address, Added.Bytes, Spacing)) {
      ASSERT_TRUE(Table.putQuickly(Address, Added, [] { return true; }) ||
                  Table.put(Address, Added, Leaves, Replaced));
      ASSERT_FALSE(Replaced);
      Model[Address] = Added;
    }
  }
  ASSERT_GT(Model.size(), 100U);
  Table.clear();
  for (const auto &Held : Model)
    ASSERT_FALSE(Table.find(Held.first));
}

TEST(BlockTable, KnowsEachBlockOfAnyAllocator) {
  for (unsigned Seed = 0; Seed < 4; ++Seed)
    compareWithModel(Seed, /*IsGlibc=*/Seed % 2);
}

TEST(BlockTable, ReplacesABlockThatWasFreedUnseen) {
  constexpr uintptr_t Address = 0x7000'0000'0000;
  constexpr uint64_t Huge = (uint64_t{5} << 40) + 3;
  BlockTable Table;
  BlockTable::LeafSupply Leaves{};
  Table.start(/*AreBlocksFarApart=*/true, [](size_t) { return true; });
  Block Replaced;
  ASSERT_TRUE(Table.put(Address, {7, Huge}, Leaves, Replaced));
  ASSERT_FALSE(Table.putQuickly(Address + 16, {8, 24}, [] { return true; }));
  ASSERT_TRUE(Table.put(Address + 16, {8, 24}, Leaves, Replaced));
  EXPECT_EQ(Replaced.Bytes, Huge);
  EXPECT_FALSE(Table.find(Address));
}
