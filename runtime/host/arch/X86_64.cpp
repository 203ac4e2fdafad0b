//===- X86_64.cpp - Assembly code for x86-64 ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"

#ifdef __x86_64__
// clang-format off

// `miss_anywhere` saves the general registers and calls `miss`. It tells the
// unwinder that the caller's frame starts above the caller's red zone.
static_assert(cygnet::layout::RedZoneBytes == 128);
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

// Unwinders know a signal frame by these very two instructions. They look up
// the byte before a return address, so that byte belongs to no function.
asm(R"(.pushsection .text
  nop
  .globl __cygnet_signal_return
  .hidden __cygnet_signal_return
__cygnet_signal_return:
  movq $15, %rax
  syscall
  .popsection)");

// clang-format on
#endif
