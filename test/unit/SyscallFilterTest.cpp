//===- SyscallFilterTest.cpp - Filters against the kernel -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/SyscallFilter.h"
#include "Random.h"

#include <gtest/gtest.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using cygnet::runtime::rawSyscall;
using cygnet::runtime::SyscallFilter;
using cygnet::runtime::SystemCall;

static sock_filter statement(unsigned Code, uint32_t Value) {
  return {static_cast<uint16_t>(Code), 0, 0, Value};
}

/// \p StepsLeft follow it, and then a return that allows and one that refuses.
static sock_filter randomStep(::Random &Choose, size_t StepsLeft) {
  const unsigned Sums[] = {BPF_ADD, BPF_SUB, BPF_MUL, BPF_OR,
                           BPF_AND, BPF_XOR, BPF_LSH, BPF_RSH};
  const unsigned Tests[] = {BPF_JEQ, BPF_JGT, BPF_JGE, BPF_JSET};
  const unsigned Moves[] = {BPF_ST,
                            BPF_STX,
                            BPF_LD | BPF_MEM,
                            BPF_LDX | BPF_MEM,
                            BPF_LD | BPF_LEN,
                            BPF_LDX | BPF_IMM,
                            BPF_MISC | BPF_TAX,
                            BPF_MISC | BPF_TXA,
                            BPF_ALU | BPF_NEG};
  unsigned Source = Choose.below(2) ? BPF_X : BPF_K;
  switch (Choose.below(5)) {
  case 0:
    return statement(BPF_LD | BPF_W | BPF_ABS,
                     offsetof(seccomp_data, args) + 4 * Choose.below(12));
  case 1:
    return statement(BPF_ALU | Sums[Choose.below(8)] | Source,
                     Choose.below(32));
  case 2:
    return statement(Moves[Choose.below(std::size(Moves))], 0);
  default:
    return {static_cast<uint16_t>(BPF_JMP | Tests[Choose.below(4)] | Source),
            static_cast<uint8_t>(Choose.below(StepsLeft + 2)),
            static_cast<uint8_t>(Choose.below(StepsLeft + 2)),
            static_cast<uint32_t>(Choose.below(8))};
  }
}

/// It allows every call but getppid.
static std::vector<sock_filter> randomFilter(::Random &Choose) {
  std::vector<sock_filter> Code = {
      statement(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      statement(BPF_ST, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getppid, 1, 0),
      statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  for (size_t Steps = 1 + Choose.below(20); Steps--;)
    Code.push_back(randomStep(Choose, Steps));
  Code.push_back(statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  Code.push_back(statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EDOM));
  return Code;
}

/// Returns how many of 100 calls were allowed, or more if the two disagree.
static int compareWithKernel(std::vector<sock_filter> Code, ::Random &Choose) {
  sock_fprog Program{static_cast<uint16_t>(Code.size()), Code.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Program))
    return 200;
  SyscallFilter &Copy = SyscallFilter::copyOf(Program);
  int Allowed = 0;
  for (int Round = 0; Round < 100; ++Round) {
    SystemCall Call{SYS_getppid};
    long *Words = Call.Arguments;
    for (long &Argument : Call.Arguments)
      Argument = static_cast<long>(Choose.word() >> Choose.below(64));
    bool IsAllowed = rawSyscall(SYS_getppid, Words[0], Words[1], Words[2],
                                Words[3], Words[4], Words[5]) >= 0;
    if (IsAllowed != Copy.allows(Call))
      return 201;
    Allowed += IsAllowed;
  }
  return Allowed;
}

TEST(SyscallFilter, AgreesWithTheKernel) {
  int Mixed = 0;
  for (unsigned Seed = 0; Seed < 500; ++Seed) {
    ::Random Choose(Seed);
    if (!fork())
      _exit(compareWithKernel(randomFilter(Choose), Choose));
    int Status = 0;
    wait(&Status);
    ASSERT_TRUE(WIFEXITED(Status));
    ASSERT_LE(WEXITSTATUS(Status), 100) << "seed " << Seed;
    Mixed += WEXITSTATUS(Status) % 100 != 0;
  }
  EXPECT_GT(Mixed, 25);
}

TEST(SyscallFilter, CodeThatNeverReturnsAllowsNothing) {
  ::Random Choose(1);
  for (int Round = 0; Round < 10000; ++Round) {
    std::vector<sock_filter> Code(Choose.below(20));
    for (sock_filter &Step : Code)
      do
        Step = {static_cast<uint16_t>(Choose.word()),
                static_cast<uint8_t>(Choose.below(4)),
                static_cast<uint8_t>(Choose.word()),
                static_cast<uint32_t>(Choose.word() >> Choose.below(64))};
      while (BPF_CLASS(Step.code) == BPF_RET);
    ASSERT_FALSE(SyscallFilter(Code.data(), Code.size()).allows({SYS_getpid}));
  }
}
