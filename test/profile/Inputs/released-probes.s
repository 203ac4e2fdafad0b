# The probes of layout 1, as Cygnet's first release compiled them for
#
#   void leaf(void) {}
#   int main(void) { for (int I = 0; I < 1000; ++I) leaf(); }
#
# They must not be brought up to date: programs that are already linked have
# them for good.

# probe SITE, PLACE, KEY: leaves the caller's row in rdx.
.macro probe site, place, key
  movq __cygnet_thread_layout1@GOTTPOFF(%rip), %rcx
  movq %fs:(%rcx), %rdx
  cmpl $\key, 32 * \place(%rdx)
  jne 1f
  incq 32 * \place + 8(%rdx)
  movq 32 * \place + 16(%rdx), %rax
  jmp 2f
1:
  leaq \site(%rip), %rax
  movq __cygnet_miss_anywhere_layout1@GOTPCREL(%rip), %r11
  leaq -128(%rsp), %rsp
  call *%r11
  movq %fs:(%rcx), %rdx
2:
  movq %rax, %fs:(%rcx)
.endm

.macro site label, place, key, symbol
  .balign 8
\label:
  .long \place, \key, 1, 40, 0, 0
  .asciz "\symbol", "", "old.c", ""
  .balign 8
.endm

  .text
leaf:
  probe leafSite, 7, 0x1234
  movq %rdx, %fs:(%rcx)
  ret

  .globl main
main:
  probe mainSite, 9, 0x5678
  pushq %rdx
  movl $1000, %esi
3:
  call leaf
  decl %esi
  jnz 3b
  popq %fs:(%rcx)
  xorl %eax, %eax
  ret

  .section .rodata
  site leafSite, 7, 0x1234, leaf
  site mainSite, 9, 0x5678, main
  .section .note.GNU-stack, "", @progbits
