//===- SyscallFilter.cpp - What the program's seccomp filters allow -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/SyscallFilter.h"

#include "host/base/System.h"
#include "host/base/Text.h"

#include <linux/seccomp.h>
#include <new>

namespace cygnet::runtime {

static Shared<SyscallFilter *> NewestFilter;

SyscallFilter &SyscallFilter::copyOf(const sock_fprog &Program) {
  static SyscallFilter AllowsNothing(nullptr, 0);
  size_t CodeBytes = Program.len * sizeof(sock_filter);
  auto *Copy = static_cast<SyscallFilter *>(
      mapMemory(sizeof(SyscallFilter) + CodeBytes));
  if (!Copy)
    return AllowsNothing;
  copyBytes(Copy + 1, Program.filter, CodeBytes);
  return *new (Copy) SyscallFilter(
      reinterpret_cast<const sock_filter *>(Copy + 1), Program.len);
}

static uint32_t calculate(unsigned Operation, uint32_t Left, uint32_t Right) {
  switch (Operation) {
  case BPF_ADD:
    return Left + Right;
  case BPF_SUB:
    return Left - Right;
  case BPF_MUL:
    return Left * Right;
  case BPF_DIV:
    return Left / Right;
  case BPF_OR:
    return Left | Right;
  case BPF_AND:
    return Left & Right;
  case BPF_XOR:
    return Left ^ Right;
  case BPF_LSH:
    return Left << Right % 32;
  case BPF_RSH:
    return Left >> Right % 32;
  default:
    return -Left;
  }
}

/// The number of instructions that \p Jump skips.
static uint32_t distanceOf(const sock_filter &Jump, uint32_t Left,
                           uint32_t Right) {
  switch (BPF_OP(Jump.code)) {
  case BPF_JEQ:
    return Left == Right ? Jump.jt : Jump.jf;
  case BPF_JGT:
    return Left > Right ? Jump.jt : Jump.jf;
  case BPF_JGE:
    return Left >= Right ? Jump.jt : Jump.jf;
  case BPF_JSET:
    return Left & Right ? Jump.jt : Jump.jf;
  default:
    return Jump.k;
  }
}

/// The kernel has not checked the code yet, so no index is trusted.
uint32_t SyscallFilter::run(const SystemCall &Call) const {
  seccomp_data Input{static_cast<int>(Call.Number), SeccompArch,
                     reinterpret_cast<uintptr_t>(filteredSyscall)};
  copyBytes(Input.args, Call.Arguments, sizeof(Input.args));
  uint32_t Accumulator = 0, Index = 0, Memory[BPF_MEMWORDS] = {};
  auto Load = [&](const sock_filter &Step) -> uint32_t {
    switch (BPF_MODE(Step.code)) {
    case BPF_ABS:
      return reinterpret_cast<uint32_t *>(&Input)[Step.k % sizeof(Input) / 4];
    case BPF_MEM:
      return Memory[Step.k % BPF_MEMWORDS];
    case BPF_LEN:
      return sizeof(Input);
    default:
      return Step.k;
    }
  };
  for (size_t Next = 0; Next < Size; ++Next) {
    const sock_filter &Step = Code[Next];
    uint32_t Operand = BPF_SRC(Step.code) == BPF_X ? Index : Step.k;
    switch (BPF_CLASS(Step.code)) {
    case BPF_LD:
      Accumulator = Load(Step);
      break;
    case BPF_LDX:
      Index = Load(Step);
      break;
    case BPF_ST:
      Memory[Step.k % BPF_MEMWORDS] = Accumulator;
      break;
    case BPF_STX:
      Memory[Step.k % BPF_MEMWORDS] = Index;
      break;
    case BPF_ALU:
      if (BPF_OP(Step.code) == BPF_DIV && !Operand)
        return SECCOMP_RET_KILL;
      Accumulator = calculate(BPF_OP(Step.code), Accumulator, Operand);
      break;
    case BPF_JMP:
      Next += distanceOf(Step, Accumulator, Operand);
      break;
    case BPF_RET:
      return BPF_RVAL(Step.code) == BPF_A ? Accumulator : Step.k;
    default:
      if (BPF_MISCOP(Step.code) == BPF_TAX)
        Index = Accumulator;
      else
        Accumulator = Index;
    }
  }
  return SECCOMP_RET_KILL;
}

bool SyscallFilter::allows(const SystemCall &Call) const {
  uint32_t Action = run(Call) & SECCOMP_RET_ACTION_FULL;
  return Action == SECCOMP_RET_ALLOW || Action == SECCOMP_RET_LOG;
}

void SyscallFilter::obey() {
  IsInForce.store(true);
  if (IsListed.exchange(true))
    return;
  do
    Older = NewestFilter.load();
  while (!NewestFilter.exchangeIf(Older, this));
}

bool SyscallFilter::allAllow(const SystemCall &Call) {
  for (const SyscallFilter *Filter = NewestFilter.load(); Filter;
       Filter = Filter->Older)
    if (Filter->IsInForce.load() && !Filter->allows(Call))
      return false;
  return true;
}

} // namespace cygnet::runtime
