//===- ProfileFilesTest.cpp - Writing and summing against a model ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Random.h"
#include "host/files/HeldFile.h"
#include "host/files/ProfileSum.h"
#include "host/files/Writer.h"
#include "host/live/Memory.h"
#include "host/tree/Tree.h"
#include <gtest/gtest.h>
#include <map>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace cygnet;
using namespace cygnet::runtime;

/// The calls of each path, which is its functions' names joined.
using Calls = std::map<std::string, uint64_t>;

static Sink sinkOfString(std::string &Bytes) {
  return {[](void *Target, const char *Data, size_t Size) {
            static_cast<std::string *>(Target)->append(Data, Size);
            return 0;
          },
          &Bytes};
}

static format::Text textOfString(const std::string &Bytes) {
  return {Bytes.data(), Bytes.size()};
}

/// Puts a random profile, and adds its calls to \p Expected.
static void putRandomProfile(Encoder &Out, ::Random &Choose, Calls &Expected) {
  Out.put(format::Process{});
  std::vector<std::string> Names(1 + Choose.below(6)), Paths{""};
  for (std::string &Name : Names) {
    Name = Choose.text({"a", "b", "c"}, 2);
    format::Site Function;
    Function.Symbol = textOfString(Name);
    Out.put(Function);
  }
  Out.put(format::Thread{/*Number=*/7});
  for (size_t Count = Choose.below(40); Count--;) {
    format::Path Added{Paths.size(), Choose.below(Paths.size()),
                       1 + Choose.below(Names.size()), 7, Choose.below(1000)};
    Paths.push_back(Paths[Added.Parent] + ';' + Names[Added.Site - 1]);
    Expected[Paths.back()] += Added.Calls;
    Out.put(Added);
  }
}

static std::string randomProfile(::Random &Choose, Calls &Expected) {
  std::string Bytes;
  Encoder Out(sinkOfString(Bytes));
  putRandomProfile(Out, Choose, Expected);
  Out.finish();
  return Bytes;
}

static void addCallsOf(format::Text Profile, Calls &Found) {
  std::vector<std::string> Names;
  std::map<uint64_t, std::string> Paths;
  Decoder In = Decoder::ofProfile(Profile);
  while (auto Kind = In.next<uint64_t>()) {
    Decoder Fields(In.next<format::Text>());
    if (Kind == static_cast<uint64_t>(format::Tag::Site)) {
      format::Text Name = Fields.record<format::Site>().Symbol;
      Names.emplace_back(Name.Data, Name.Size);
    } else if (Kind == static_cast<uint64_t>(format::Tag::Path)) {
      auto Path = Fields.record<format::Path>();
      Paths[Path.Number] = Paths[Path.Parent] + ';' + Names.at(Path.Site - 1);
      Found[Paths[Path.Number]] += Path.Calls;
    }
  }
}

/// Reads the latest save of each writer, as format.md says.
static Calls callsInHeldFile(const HeldFile &Held) {
  std::map<uint64_t, const format::HeldRegion *> Latest;
  uintptr_t Start = Held.range().Start;
  uint64_t End = reinterpret_cast<format::HeldHeader *>(Start)->UsedBytes;
  for (uint64_t Offset = format::HeldAlignment; Offset < End;) {
    const auto *Region = reinterpret_cast<format::HeldRegion *>(Start + Offset);
    if (Region->ProfileBytes)
      if (auto *&Known = Latest[Region->Writer];
          !Known || Known->Serial < Region->Serial)
        Known = Region;
    Offset += Region->Bytes;
  }
  Calls Found;
  auto Sum = Latest.find(format::SumWriter);
  uint64_t SumSerial = Sum == Latest.end() ? 0 : Sum->second->Serial;
  for (const auto &[Writer, Region] : Latest)
    if (!format::isInSum(Region->Serial, SumSerial))
      addCallsOf(
          {reinterpret_cast<const char *>(Region + 1), Region->ProfileBytes},
          Found);
  return Found;
}

namespace {
TEST(ProfileSum, HasTheCallsOfAllItsInputs) {
  for (unsigned Seed = 0; Seed < 50; ++Seed) {
    ::Random Choose(Seed);
    Calls Expected, Found;
    std::vector<std::string> Inputs(1 + Choose.below(20));
    ProfileSum Sum(Inputs.size() * 1000);
    for (std::string &Input : Inputs) {
      Input = randomProfile(Choose, Expected);
      ASSERT_TRUE(Sum.add(textOfString(Input)));
    }
    std::string Bytes;
    Encoder Out(sinkOfString(Bytes));
    Sum.put(Out);
    Out.finish();
    addCallsOf(textOfString(Bytes), Found);
    ASSERT_EQ(Found, Expected) << "seed " << Seed;
  }
}

TEST(ProfileSum, StaysInsideADamagedInput) {
  ::Random Choose(1);
  unsigned Refusals = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    Calls Unused;
    std::string Input = randomProfile(Choose, Unused);
    Input[Choose.below(Input.size())] = static_cast<char>(Choose.word());
    Input.resize(Input.size() - Choose.below(8));
    Refusals += !ProfileSum(Input.size()).add(textOfString(Input));
  }
  EXPECT_GT(Refusals, 0U);
}

TEST(HeldFile, KeepsEachWritersLastSaveInBoundedSpace) {
  ::Random Choose(2);
  Descriptor File(memfd_create("held", 0));
  HeldFile Held;
  ASSERT_EQ(Held.create(File.number(), {}), 0);
  struct Process {
    uint64_t Writer = 0;
    Calls Saved;
  } Running[5];
  Calls Expected;
  for (int Round = 0; Round < 5000; ++Round) {
    Process &Saver = Running[Choose.below(std::size(Running))];
    Calls Saved;
    {
      Encoder Out(Held.beginSave(Saver.Writer));
      putRandomProfile(Out, Choose, Saved);
      ASSERT_EQ(Out.finish(), 0);
    }
    // A save that is cut short leaves the one before.
    if (!Choose.below(10))
      continue;
    bool HasEnded = Choose.below(2);
    Held.endSave(HasEnded);
    Saver.Saved = Saved;
    if (!HasEnded)
      continue;
    for (const auto &[Path, Count] : Saved)
      Expected[Path] += Count;
    Saver = {};
    Held.addUpEnded();
  }
  for (const Process &Saver : Running)
    for (const auto &[Path, Count] : Saver.Saved)
      Expected[Path] += Count;
  EXPECT_EQ(callsInHeldFile(Held), Expected);
  EXPECT_LT(
      reinterpret_cast<format::HeldHeader *>(Held.range().Start)->UsedBytes,
      uint64_t{4} << 20);
  Held.unmap();
}

TEST(HeldFile, CountsEachSaveOnceWheneverItsWriterIsKilled) {
  Descriptor File(memfd_create("held", 0));
  HeldFile Held;
  format::Process Maker;
  Maker.MemoryLimit = DefaultMemoryLimit;
  ASSERT_EQ(Held.create(File.number(), Maker), 0);
  auto &Header = *reinterpret_cast<format::HeldHeader *>(Held.range().Start);
  ::Random Choose(4);
  Calls Expected;
  for (int Round = 0; Round < 150; ++Round) {
    for (int Ended = 0; Ended < 130; ++Ended) {
      uint64_t Writer = 0;
      Encoder Out(Held.beginSave(Writer));
      putRandomProfile(Out, Choose, Expected);
      ASSERT_EQ(Out.finish(), 0);
      Held.endSave(/*HasEnded=*/true);
    }
    Header.SummingSinceNs = 0;
    pid_t Child = fork();
    if (!Child) {
      ualarm(1 + Choose.below(100 + 60 * Round), 0);
      Held.addUpEnded();
      _exit(0);
    }
    Choose.word();
    waitpid(Child, nullptr, 0);
    if (Round % 30 == 29) {
      ASSERT_EQ(callsInHeldFile(Held), Expected);
    }
  }
  Held.unmap();
}

/// A program that crashes may first have written anywhere.
TEST(Writer, StaysInsideADamagedLiveProfile) {
  ASSERT_TRUE(live::start(/*Outlives=*/false));
  Tree &Paths = *create<Tree>(Priority::Essential);
  auto &Owner = *live::append<live::Thread>(Priority::Essential);
  Owner.Number = 1000;
  plantTree(Paths, *live::list(&Owner));
  static std::vector<NamelessSite> Sites(
      30, NamelessSite(format::SiteKind::Function));
  ::Random Choose(3);
  Node *Path = &Paths.Top;
  for (NamelessSite &Function : Sites) {
    Function.Site.Id = Choose.word();
    Path = &findCallee(*Path, Function.Site);
  }

  // Inaccessible pages follow the copy.
  size_t Bytes = roundUp(live::own().usedBytes(), LargestPageBytes);
  auto *Copy =
      static_cast<char *>(mmap(nullptr, Bytes + (size_t{1} << 37), PROT_NONE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(Copy, Bytes, PROT_READ | PROT_WRITE), 0);
  unsigned Refusals = 0;
  for (int Round = 0; Round < 3000; ++Round) {
    uint64_t UsedBytes = live::own().usedBytes();
    memcpy(Copy, live::OwnStart.load(), UsedBytes);
    for (int Hit = 0; Hit < Round % 50; ++Hit)
      Copy[Choose.below(UsedBytes)] = static_cast<char>(Choose.word());
    std::string Written;
    Encoder Out(sinkOfString(Written));
    bool IsWhole = putProfile(Out, {Copy, Bytes}, /*HasDied=*/true);
    ASSERT_TRUE(IsWhole || Round % 50);
    Refusals += !IsWhole;
  }
  EXPECT_GT(Refusals, 0U);
  munmap(Copy, Bytes + (size_t{1} << 37));
}
} // namespace
