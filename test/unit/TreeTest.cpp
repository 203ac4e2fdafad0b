//===- TreeTest.cpp - The call tree against a plain model -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Tree.h"
#include "Random.h"
#include "host/Arena.h"
#include "host/Rows.h"
#include "host/Settings.h"
#include <algorithm>
#include <gtest/gtest.h>
#include <map>

using namespace cygnet;
using namespace cygnet::runtime;

namespace {
using IdPath = std::vector<uint64_t>;

/// Makes random calls as a probe would, and counts them by folded path too.
struct Walker {
  explicit Walker(unsigned Seed)
      : Choose(Seed), Paths(*create<Tree>(Need::Essential)) {
    plantTree(Paths);
    Sites.resize(60, NamelessSite(format::SiteKind::Function));
    // Few low bits, so that tables collide.
    for (NamelessSite &Each : Sites)
      Each.Site.Id = Choose.word() << Choose.below(12);
  }

  void walk(layout::Edge *Row, const IdPath &Path, int Depth) {
    for (size_t Calls = Depth ? Choose.below(12) : 0; Calls--;) {
      const layout::Site &Site = Sites[Choose.below(1 + Choose.below(60))].Site;
      layout::Edge &Edge = Row[layout::placeOf(Site.Id)], *Child = Edge.Child;
      if (Edge.Key == layout::keyOf(Site.Id)) {
        ++Edge.Calls, ++Hits;
      } else {
        Node &Found = findChild(*ownerOf(Row), Site);
        countMiss(*ownerOf(Row), Found);
        Row = ownerOf(Row)->Row;
        Child = Found.Row;
      }
      IdPath Next(Path.begin(), std::find(Path.begin(), Path.end(), Site.Id));
      Next.push_back(Site.Id);
      ++Expected[Next];
      walk(Child, Next, Depth - 1);
    }
  }

  std::map<IdPath, uint64_t> recorded() const {
    std::map<IdPath, uint64_t> Calls;
    for (Node *Each = firstNode(); Each; Each = Each->Next) {
      IdPath Path;
      for (Node *At = Each; At->Parent; At = At->Parent)
        Path.insert(Path.begin(), At->Id);
      if (Each->Owner == &Paths && countCalls(*Each))
        Calls[Path] += countCalls(*Each);
    }
    return Calls;
  }

  uint64_t Hits = 0;
  Random Choose;
  Tree &Paths;
  std::vector<NamelessSite> Sites;
  std::map<IdPath, uint64_t> Expected;
};
} // namespace

TEST(Tree, CountsEachFoldedPathExactly) {
  Walker Calls(8);
  for (int Round = 0; Round < 3000; ++Round)
    Calls.walk(Calls.Paths.Top.Row, {}, 3);
  EXPECT_TRUE(Calls.recorded() == Calls.Expected);
  EXPECT_GT(Calls.Hits, 10000U);
}

TEST(Tree, KeepsCountsPerFunctionAtTheLimit) {
  Walker Calls(9);
  uint64_t Limit = (memoryUsed() + (64 << 10)) / 3 * 4;
  uint64_t Before = std::exchange(Configured.MaxMemory, Limit);
  for (int Round = 0; Round < 100; ++Round)
    Calls.walk(Calls.Paths.Top.Row, {}, 4);
  Configured.MaxMemory = Before;

  auto ByFunction = [](const std::map<IdPath, uint64_t> &ByPath) {
    std::map<uint64_t, uint64_t> Sums;
    for (const auto &[Path, Count] : ByPath)
      Sums[Path.back()] += Count;
    return Sums;
  };
  EXPECT_LE(memoryUsed(), Limit);
  EXPECT_LT(Calls.recorded().size(), Calls.Expected.size());
  EXPECT_EQ(ByFunction(Calls.recorded()), ByFunction(Calls.Expected));
}
