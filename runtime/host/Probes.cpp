//===- Probes.cpp - The probes' slow paths --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Recording.h"
#include "host/Settings.h"
#include "host/Threads.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::Edge *CYGNET_ENTRY(miss)(const layout::Site *Site) {
  Node *Parent = currentNode();
  if (!Parent)
    return uncollectedRow();
  Node &Child = findChild(*Parent, *Site);
  countMiss(*Parent, Child);
  setCurrentNode(Parent);
  return readShared(Child.Row);
}

#ifdef __x86_64__
// The unwinder is told that the caller's frame starts above its red zone.
static_assert(layout::RedZoneBytes == 128);
// clang-format off
asm(".pushsection .text\n"
    ".globl " CYGNET_ENTRY_NAME(miss_anywhere) "\n"
    ".type " CYGNET_ENTRY_NAME(miss_anywhere) ", @function\n"
    CYGNET_ENTRY_NAME(miss_anywhere) R"(:
  .cfi_startproc
  .cfi_def_cfa_offset 136
  .cfi_offset %rip, -136
  endbr64
  push %rbp
  .cfi_def_cfa_offset 144
  .cfi_offset %rbp, -144
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  and $-16, %rsp
  .irp saved, rdi, rsi, rdx, rcx, r8, r9, r10, r11
  push %\saved
  .endr
  mov %rax, %rdi
  call )" CYGNET_ENTRY_NAME(miss) R"(@PLT
  .irp saved, r11, r10, r9, r8, rcx, rdx, rsi, rdi
  pop %\saved
  .endr
  leave
  .cfi_def_cfa %rsp, 136
  .cfi_restore %rbp
  ret $128
  .cfi_endproc
  .size )" CYGNET_ENTRY_NAME(miss_anywhere) ", . - " CYGNET_ENTRY_NAME(miss_anywhere) "\n"
    ".popsection");
// clang-format on
#endif

static bool isInside(const layout::Edge *Row, const Node &Root) {
  const Node *At = isIdle(Row) ? nullptr : ownerOf(Row);
  while (At && At != &Root)
    At = At->Parent;
  return At;
}

/// A recursive entry goes with the outer one, so that it is seen whole. One
/// inside another root does not: each tree scales by its own counts.
static bool isCollected(DetailedNode &Root) {
  const layout::Edge *Row = threadSlots().Current;
  if (Row == skippedRow(Root))
    return false;
  if (isInside(Row, Root))
    return true;
  bool IsDue = Root.Countdown == 0;
  Root.Countdown = (IsDue ? Configured.SampleEvery : Root.Countdown) - 1;
  return IsDue;
}

layout::Edge *CYGNET_ENTRY(enter_root)(const layout::Site *Site) {
  Thread *Own = thisThread();
  if (!Own || !isRecording())
    return uncollectedRow();
  Node &Root = findChild(Own->Paths.Top, *Site);
  if (DetailedNode *Detailed = detailsOf(Root)) {
    record(Detailed->Counts.Entries);
    if (!isCollected(*Detailed))
      return skippedRow(Root);
  }
  ++Root.Calls;
  return readShared(Root.Row);
}

void CYGNET_ENTRY(use_roots)() {
  layout::Edge *&Row = threadSlots().Current;
  // A plugin with roots does not stop a program that collects everything.
  if (!isIdle(Row) && ownerOf(Row)->Parent)
    return;
  UsesRoots = true;
  // A library's constructor may have run probes already.
  if (!isIdle(Row))
    publish(Row, FirstRow);
}
