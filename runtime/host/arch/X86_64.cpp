//===- X86_64.cpp - Assembly code for x86-64 ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include <stddef.h>
#include <sys/ucontext.h>

#ifdef __x86_64__
// clang-format off

using cygnet::layout::Edge;

#define CYGNET_BEGIN(Name)                                                     \
  ".pushsection .text\n"                                                       \
  ".p2align 4\n"                                                               \
  ".globl " CYGNET_ENTRY_NAME(Name) "\n"                                       \
  ".type " CYGNET_ENTRY_NAME(Name) ", @function\n"                             \
  CYGNET_ENTRY_NAME(Name) ":\n"                                                \
  ".cfi_startproc\n"
#define CYGNET_END(Name)                                                       \
  ".cfi_endproc\n"                                                             \
  ".size " CYGNET_ENTRY_NAME(Name) ", . - " CYGNET_ENTRY_NAME(Name) "\n"       \
  ".popsection\n"

// This calls an entry point with the value in r10, and keeps all general
// registers but rax. The return address is at the top of the stack, and the
// caller's frame starts `above` bytes higher.
asm(R"(.macro cygnet_call_preserving entry, above
  push %rbp
  .cfi_def_cfa_offset \above + 8
  .cfi_offset %rbp, -\above - 8
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  and $-16, %rsp
  .irp saved, rdi, rsi, rdx, rcx, r8, r9, r10, r11
  push %\saved
  .endr
  mov %r10, %rdi
  call \entry@PLT
  .irp saved, r11, r10, r9, r8, rcx, rdx, rsi, rdi
  pop %\saved
  .endr
  leave
  .cfi_def_cfa %rsp, \above
  .cfi_restore %rbp
.endm)");

// `count_anywhere` and `enter_preserving` follow an edge that exists without
// saving the registers that C++ would need. They take the site in r10, and its
// key from the upper half of its id.
static_assert(cygnet::layout::RowLength == 1024 && sizeof(Edge) == 32 &&
              offsetof(Edge, Key) == 0 && offsetof(Edge, Calls) == 8 &&
              offsetof(Edge, Child) == 16 && offsetof(Edge, RowOwner) == 24);

// These macros search as OverflowTable::find does (host/tree/OverflowEdges.h),
// and change r11. `follow` counts the call, and falls through with the callee's
// row in rax. It goes to `other` if the edge that it tried is another. It goes
// to `missing` if the thread has no table, or if a signal handler has just
// forked, which wipes the edge. At `other`, `try_next` goes back into the
// search, or falls through at its end. A search that would wrap around ends at
// the table's spare edge, and is left to C++.
asm(R"(.macro cygnet_load_caller register
  mov )" CYGNET_ENTRY_NAME(thread) R"(@GOTTPOFF(%rip), \register
  mov %fs:(\register), \register
  mov 24(\register), \register
.endm
.macro cygnet_follow_overflow_edge other, missing
  mov __cygnet_overflow_table@GOTTPOFF(%rip), %r11
  mov %fs:(%r11), %r11
  test %r11, %r11
  jz \missing
  cygnet_load_caller %rax
  shr $7, %rax
  add 4(%r10), %eax
  and 8(%r11), %eax
  shl $5, %rax
  add (%r11), %rax
7:
  mov 4(%r10), %r11d
  cmp %r11d, (%rax)
  jne \other
  cygnet_load_caller %r11
  cmp %r11, 24(%rax)
  jne \other
  incq 8(%rax)
  mov 16(%rax), %rax
  test %rax, %rax
  jz \missing
.endm
.macro cygnet_try_next_overflow_edge
  cmpq $0, 16(%rax)
  lea 32(%rax), %rax
  jne 7b
.endm)");

// The CFI directives below tell the unwinder that the caller's frame starts
// above its red zone.
static_assert(cygnet::layout::RedZoneBytes == 128);
#define CYGNET_BEGIN_ANYWHERE(Name)                                            \
  CYGNET_BEGIN(Name)                                                           \
  ".cfi_def_cfa_offset 136\n"                                                  \
  ".cfi_offset %rip, -136\n"                                                   \
  "endbr64\n"
#define CYGNET_ANYWHERE(Name, Entry)                                           \
  asm(CYGNET_BEGIN_ANYWHERE(Name)                                              \
      "cygnet_call_preserving " CYGNET_ENTRY_NAME(Entry) ", 136\n"             \
      "ret\n"                                                                  \
      CYGNET_END(Name))
CYGNET_ANYWHERE(enter_anywhere, enter);
CYGNET_ANYWHERE(add_bytes_anywhere, add_bytes);
CYGNET_ANYWHERE(add_work_anywhere, add_work);

asm(CYGNET_BEGIN_ANYWHERE(count_anywhere) R"(
  push %r11
  .cfi_def_cfa_offset 144
  cygnet_follow_overflow_edge 1f, 2f
  pop %r11
  .cfi_def_cfa_offset 136
  ret
1:
  .cfi_def_cfa_offset 144
  cygnet_try_next_overflow_edge
2:
  pop %r11
  .cfi_def_cfa_offset 136
  cygnet_call_preserving )" CYGNET_ENTRY_NAME(count) R"(, 136
  ret
)" CYGNET_END(count_anywhere));

// Probes that are not inline call `enter_preserving` each time.
asm(CYGNET_BEGIN(enter_preserving) R"(
  endbr64
  mov )" CYGNET_ENTRY_NAME(thread) R"(@GOTTPOFF(%rip), %r11
  mov (%r10), %eax
  and $1023, %eax
  shl $5, %eax
  add %fs:(%r11), %rax
  mov 4(%r10), %r11d
  cmp %r11d, (%rax)
  jne 2f
  incq 8(%rax)
  mov 16(%rax), %rax
1:
  mov )" CYGNET_ENTRY_NAME(thread) R"(@GOTTPOFF(%rip), %r11
  pushq %fs:(%r11)
  .cfi_adjust_cfa_offset 8
  mov %rax, %fs:(%r11)
  pop %rax
  .cfi_adjust_cfa_offset -8
  ret
2:
  cygnet_follow_overflow_edge 3f, 4f
  jmp 1b
3:
  cygnet_try_next_overflow_edge
4:
  cygnet_call_preserving )" CYGNET_ENTRY_NAME(enter) R"(, 8
  ret
)" CYGNET_END(enter_preserving));

// A signal handler returns to this code, with its ucontext_t at the top of the
// stack. Some unwinders know it by these very two instructions, but libunwind
// needs a table of where the registers are saved. The table begins at the nop,
// since unwinders look up the byte before a return address.
static_assert(offsetof(ucontext_t, uc_mcontext.gregs) == 40 && REG_R8 == 0 &&
              REG_RSP == 15 && REG_RIP == 16);
asm(R"(.pushsection .text
  .cfi_startproc simple
  .cfi_signal_frame
  .set .Loffset, 40
  # These are DWARF's numbers of the registers, in the order of gregs.
  .irp number, 8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16
  # DW_CFA_expression: the register is saved at rsp + offset.
  .cfi_escape 0x10, \number, 3, 0x77, (.Loffset & 0x7f) | 0x80, .Loffset >> 7
  .if \number == 7
  # DW_CFA_def_cfa_expression: the interrupted frame starts at the saved rsp.
  .cfi_escape 0x0f, 4, 0x77, (.Loffset & 0x7f) | 0x80, .Loffset >> 7, 0x06
  .endif
  .set .Loffset, .Loffset + 8
  .endr
  nop
  .globl __cygnet_signal_return
  .hidden __cygnet_signal_return
__cygnet_signal_return:
  movq $15, %rax
  syscall
  .cfi_endproc
  .popsection)");

// clang-format on
#endif
