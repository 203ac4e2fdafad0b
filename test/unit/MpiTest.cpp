//===- MpiTest.cpp - MPI's names, and the table of handles ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Random.h"
#include "host/mpi/Functions.h"
#include "host/mpi/HandleTable.h"
#include <gtest/gtest.h>
#include <map>
#include <string>

using namespace cygnet;
using namespace cygnet::runtime;

TEST(HandleTable, AgreesWithAMap) {
  for (unsigned Seed = 1; Seed <= 20; ++Seed) {
    ::Random Choose(Seed);
    HandleTable<int> Table;
    std::map<std::pair<uint64_t, int>, int> Model;
    for (int Step = 0; Step < 5000; ++Step) {
      HandleKey Key{Choose.below(5 * Seed) * 64,
                    static_cast<int>(Choose.below(3))};
      auto Known = Model.find({Key.Handle, Key.Rank});
      const int *Found = Table.find(Key);
      ASSERT_EQ(Found ? *Found : -1, Known == Model.end() ? -1 : Known->second);
      if (Choose.below(1000) == 0) {
        Table.clear();
        Model.clear();
      } else if (Choose.below(2)) {
        ASSERT_TRUE(Table.put(Key, Model[{Key.Handle, Key.Rank}] = Step));
      } else {
        Table.erase(Key);
        Model.erase({Key.Handle, Key.Rank});
      }
      ASSERT_EQ(Table.size(), Model.size());
    }
  }
}

TEST(MpiName, IsTheNameInC) {
  for (auto [Symbol, Name] : {std::pair("MPI_Send", "MPI_Send"),
                              {"PMPI_Send_c", "PMPI_Send_c"},
                              {"mpi_comm_rank_", "MPI_Comm_rank"},
                              {"mpi_send_f08_", "MPI_Send"},
                              {"pmpir_send_f08ts_large_", "PMPI_Send_c"},
                              {"mpi_send", ""},
                              {"mpi__", ""},
                              {"pMPI_Send", ""},
                              {"MPI_", ""},
                              {"malloc", ""}})
    EXPECT_STREQ(layout::MpiName(Symbol).inC(), Name) << Symbol;
}

TEST(MpiFunction, TakesAnySymbol) {
  const char *Pieces[] = {"MPI_", "mpi_",   "p",    "P", "_f08",
                          "ts",   "_large", "_",    "I", "_c",
                          "send", "Send",   "_init"};
  ::Random Choose(1);
  for (int Step = 0; Step < 20'000; ++Step) {
    std::string Symbol;
    for (uint64_t Left = Choose.below(uint64_t{2} << Choose.below(6)); Left--;)
      Symbol += Pieces[Choose.below(std::size(Pieces))];
    MpiFunction Described(Symbol.c_str());
    ASSERT_STREQ(Described.SiteStrings, Described.Name ? Symbol.c_str() : "");
    ASSERT_STREQ(layout::MpiName(Described.Name.inC()).inC(),
                 Described.Name.inC());
  }
}

TEST(MpiFunction, KnowsTheFormsOfOneFunction) {
  MpiFunction Blocks("MPI_Allreduce"), Immediate("mpi_iallreduce_"),
      Persistent("MPI_Allreduce_init_c");
  EXPECT_EQ(Blocks.Site.Kind, format::SiteKind::MpiWait);
  EXPECT_EQ(Immediate.Site.Kind, format::SiteKind::Mpi);
  EXPECT_EQ(Immediate.Mode, MpiMode::Immediate);
  EXPECT_EQ(Persistent.Mode, MpiMode::Persistent);
  EXPECT_TRUE(Persistent.HasLargeCounts);
  EXPECT_TRUE(Blocks.Form == Immediate.Form && Blocks.Form == Persistent.Form);
  EXPECT_EQ(MpiFunction("MPI_Init").Form->Action, MpiAction::Initialize);
  EXPECT_EQ(MpiFunction("MPI_Session_init").Form->Action, MpiAction::None);
  EXPECT_EQ(MpiFunction("MPI_File_iread_at").Mode, MpiMode::Immediate);
}
