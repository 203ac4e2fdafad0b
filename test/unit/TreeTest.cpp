//===- TreeTest.cpp - The call tree against a plain model -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Tree.h"
#include "Random.h"
#include "host/tree/EdgeCache.h"
#include "host/tree/OverflowEdges.h"
#include <algorithm>
#include <gtest/gtest.h>
#include <map>
#include <set>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

using namespace cygnet;
using namespace cygnet::runtime;

using IdPath = std::vector<uint64_t>;

static IdPath pathOf(const Node &Innermost) {
  IdPath Path;
  for (const Node *Frame = &Innermost; Frame->Parent; Frame = Frame->Parent)
    Path.insert(Path.begin(), Frame->Id);
  return Path;
}

static std::set<uint64_t> functionsOf(const IdPath &Path) {
  return {Path.begin(), Path.end()};
}

/// A call goes back to the innermost frame of its function unless the path
/// would lose a function by that.
static IdPath modelCall(IdPath Path, uint64_t Id) {
  IdPath Shorter(Path.begin(),
                 std::find(Path.rbegin(), Path.rend(), Id).base());
  if (!Shorter.empty() && functionsOf(Shorter) == functionsOf(Path))
    return Shorter;
  Path.push_back(Id);
  return Path;
}

namespace {
/// Makes random calls as a probe would, and counts them in the model too.
struct Walker {
  Walker(unsigned Seed, size_t Functions)
      : Choose(Seed), Paths(*create<Tree>(Priority::Essential)) {
    live::start(/*Outlives=*/false);
    auto &Owner = *live::append<live::Thread>(Priority::Essential);
    Owner.Number = Seed;
    plantTree(Paths, *live::list(&Owner));
    Sites.resize(Functions, NamelessSite(format::SiteKind::Function));
    // The ids have few low bits, so that tables collide.
    for (NamelessSite &Function : Sites)
      Function.Site.Id = Choose.word() << Choose.below(12);
  }

  layout::Edge *call(layout::Edge *&CallerRow, const layout::Site &Site) {
    layout::Edge &Edge = CallerRow[layout::placeOf(Site.Id)];
    if (Edge.Key == layout::keyOf(Site.Id)) {
      ++Edge.Calls, ++Hits;
      return Edge.Child;
    }
    Node &Caller = *static_cast<Node *>(CallerRow->RowOwner);
    if (const OverflowTable *Table = CallersOverflow)
      if (layout::Edge *Other = Table->find(&Caller, Site.Id)) {
        ++Other->Calls, ++OverflowHits;
        return Other->Child;
      }
    Node &Callee = findCallee(Caller, Site);
    countMiss(Caller, Callee, /*Calls=*/1, MayUseRows);
    CallerRow = Caller.Row.load();
    return Callee.Row.load();
  }

  const layout::Site &anySite() {
    return Sites[Choose.below(1 + Choose.below(Sites.size()))].Site;
  }

  void walk(layout::Edge *Row, const IdPath &Path, int Depth) {
    for (size_t Calls = Depth ? Choose.below(12) : 0; Calls--;) {
      const layout::Site &Site = anySite();
      IdPath CalleePath = modelCall(Path, Site.Id);
      // A call is counted beneath its caller, even if it goes back.
      IdPath Counted = Path;
      Counted.push_back(Site.Id);
      ++Expected[Counted];
      walk(call(Row, Site), CalleePath, Depth - 1);
    }
  }

  std::map<IdPath, uint64_t> recorded() const {
    std::map<IdPath, uint64_t> Calls;
    Paths.forEachNode([&](Node &Path) {
      if (uint64_t Count = Path.slowCalls().load() + countEdgeCalls(Path))
        Calls[pathOf(Path)] += Count;
    });
    return Calls;
  }

  uint64_t Hits = 0, OverflowHits = 0;
  bool MayUseRows = true;
  ::Random Choose;
  Tree &Paths;
  std::vector<NamelessSite> Sites;
  std::map<IdPath, uint64_t> Expected;
};
} // namespace

TEST(Tree, CountsEachPathExactly) {
  Walker Calls(8, 60);
  for (int Round = 0; Round < 3000; ++Round)
    Calls.walk(Calls.Paths.Top.Row.load(), {}, 3);
  EXPECT_TRUE(Calls.recorded() == Calls.Expected);
  EXPECT_GT(Calls.Hits, 10000U);
}

TEST(Tree, ClosedEdgesOpenAgainAndLoseNoCall) {
  static ::Random Closes(15);
  Walker Calls(16, 60);
  for (int Round = 0; Round < 3000; ++Round) {
    Calls.walk(Calls.Paths.Top.Row.load(), {}, 2);
    if (Round % 100 == 0)
      keepEdgesIf(Calls.Paths, [](Node &) { return Closes.below(2) == 0; });
  }
  EXPECT_TRUE(Calls.recorded() == Calls.Expected);
  EXPECT_GT(Calls.Hits, 10000U);

  // Each open edge is listed, so closing all that are listed leaves none.
  keepEdgesIf(Calls.Paths, [](Node &) { return false; });
  Calls.Paths.forEachNode([](Node &Path) {
    if (Path.Parent) {
      EXPECT_NE(Path.Parent->Row.load()[layout::placeOf(Path.Id)].Key,
                layout::keyOf(Path.Id));
    }
  });
}

TEST(Tree, APathHasExactlyTheFunctionsOnTheStack) {
  Walker Calls(11, 6);
  for (int Round = 0; Round < 300; ++Round) {
    layout::Edge *Row = Calls.Paths.Top.Row.load();
    std::set<uint64_t> OnStack;
    for (int Depth = 0; Depth < 200; ++Depth) {
      const layout::Site &Site = Calls.anySite();
      OnStack.insert(Site.Id);
      Row = Calls.call(Row, Site);
      IdPath Path = pathOf(*static_cast<Node *>(Row->RowOwner));
      ASSERT_EQ(Path.back(), Site.Id);
      ASSERT_EQ(functionsOf(Path), OnStack);
      // After the Nth new function, at most N - 1 old ones can follow.
      ASSERT_LE(Path.size(), OnStack.size() * (OnStack.size() + 1) / 2);
    }
  }
}

TEST(Tree, VeryManyHotPathsSoonHaveEdges) {
  Walker Calls(12, 40);
  for (NamelessSite &Function : Calls.Sites)
    Function.Site.Id = Calls.Choose.word();
  uint64_t CallsInRound = 0;
  for (int Round = 0; Round < 8; ++Round) {
    Calls.Choose = ::Random(13);
    Calls.Hits = 0;
    Calls.Expected.clear();
    Calls.walk(Calls.Paths.Top.Row.load(), {}, 6);
  }
  for (const auto &[Path, Count] : Calls.Expected)
    CallsInRound += Count;
  EXPECT_GT(Calls.Expected.size(), 10000U);
  EXPECT_GT(Calls.Hits, CallsInRound * 0.97);
}

TEST(Tree, EachOfThousandsOfCalleesGetsAnEdge) {
  for (bool MayUseRows : {true, false}) {
    Walker Calls(18 + MayUseRows, 5000);
    Calls.MayUseRows = MayUseRows;
    for (NamelessSite &Function : Calls.Sites)
      Function.Site.Id = Calls.Choose.word();
    for (int Round = 0; Round < 200; ++Round) {
      if (Round == 100)
        keepEdgesIf(Calls.Paths, [](Node &) { return false; });
      Calls.Hits = Calls.OverflowHits = 0;
      for (const NamelessSite &Function : Calls.Sites) {
        layout::Edge *Row = Calls.Paths.Top.Row.load();
        Row = Calls.call(Row, Function.Site);
        ASSERT_EQ(static_cast<Node *>(Row->RowOwner)->Id, Function.Site.Id);
        ++Calls.Expected[{Function.Site.Id}];
      }
    }
    EXPECT_TRUE(Calls.recorded() == Calls.Expected);
    EXPECT_EQ(Calls.Hits + Calls.OverflowHits, Calls.Sites.size());
    EXPECT_EQ(Calls.Hits > 0, MayUseRows);
  }
}

static bool isResident(const void *Address) {
  auto Page = reinterpret_cast<uintptr_t>(Address) & -sysconf(_SC_PAGESIZE);
  unsigned char State = 0;
  return mincore(reinterpret_cast<void *>(Page), 1, &State) == 0 && (State & 1);
}

TEST(Tree, WhatProbesPrefetchIsResident) {
  Walker Calls(17, 2000);
  // With the first place, the callee's edges touch no page that lies ahead.
  layout::Site &Callee = Calls.Sites.back().Site;
  Callee.Id = Calls.Choose.word() * layout::RowLength;
  for (const NamelessSite &Caller : Calls.Sites) {
    layout::Edge *Row = findCallee(Calls.Paths.Top, Caller.Site).Row.load();
    for (uint64_t Hits = Calls.Hits; Hits == Calls.Hits;)
      Calls.call(Row, Callee);
    ASSERT_TRUE(isResident(Row + layout::FirstPrefetchedEdge));
    ASSERT_TRUE(isResident(Row + layout::EndOfPrefetchedEdges - 1));
  }
}

/// Threads interleave in all the ways that a signal handler can, and more.
TEST(Tree, GrowsFromTwoThreadsAtOnce) {
  Walker Calls(14, 200);
  auto Grow = [&](std::vector<Node *> &Found) {
    for (const NamelessSite &Outer : Calls.Sites)
      for (const NamelessSite &Inner : Calls.Sites) {
        Node &Caller = findCallee(Calls.Paths.Top, Outer.Site);
        Found.push_back(&findCallee(Caller, Inner.Site));
        countMiss(Caller, *Found.back());
        countMiss(Caller, *Found.back());
      }
  };
  std::vector<Node *> Mine, Others;
  std::thread Other(Grow, std::ref(Others));
  Grow(Mine);
  Other.join();

  std::set<Node *> Listed;
  Calls.Paths.forEachNode([&](Node &Path) {
    EXPECT_TRUE(!Path.Parent || Listed.count(Path.Parent));
    Listed.insert(&Path);
  });
  for (size_t Index = 0; Index < Mine.size(); ++Index) {
    Node &Callee = *Mine[Index];
    ASSERT_TRUE(Listed.count(&Callee) && Listed.count(Others[Index]));
    ASSERT_EQ(pathOf(Callee), pathOf(*Others[Index]));
    const layout::Edge &Call =
        Callee.Parent->Row.load()[layout::placeOf(Callee.Id)];
    if (Call.Key == layout::keyOf(Callee.Id)) {
      ASSERT_EQ(pathOf(*static_cast<Node *>(Call.Child->RowOwner)),
                modelCall(pathOf(*Callee.Parent), Callee.Id));
    }
  }
}

TEST(Tree, KeepsCountsPerFunctionAtTheLimit) {
  // The edges of earlier tests would raise the limit for paths.
  restartArenaInChild();
  Walker Calls(9, 60);
  uint64_t Limit = (memoryUsed() + (64 << 10)) / 3 * 4;
  setMemoryLimit(Limit);
  for (int Round = 0; Round < 100; ++Round)
    Calls.walk(Calls.Paths.Top.Row.load(), {}, 4);
  setMemoryLimit(DefaultMemoryLimit);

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
