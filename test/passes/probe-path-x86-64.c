// On x86-64, a leaf function's probe needs no stack frame, and its slow path
// lies after the return. In an executable it is four instructions. A function
// moves the thread to its row only around its calls and loops. One that is
// cold, or always runs for long, calls the runtime for its entry.

// The mark before each function is a hash of this file's path. It is not
// disassembled, since its bytes could read as any instruction.

// clang-format off
// DEFINE: %{flags} =
// DEFINE: %{disassemble} = clang --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 \
// DEFINE:   -fcf-protection=none -ffunction-sections -c %s -o %t.o %{flags} && \
// DEFINE:   llvm-objdump -r --disassemble-symbols=clear,slow,mayBeQuick,seldom \
// DEFINE:   --no-show-raw-insn --no-leading-addr --no-print-imm-hex %t.o
// REDEFINE: %{flags} = -fPIC
// RUN: %{disassemble} | FileCheck %s
// REDEFINE: %{flags} = %{arg}executable
// RUN: %{disassemble} | FileCheck %s --check-prefix=EXE

// Without optimisation, counting inline would not be one instruction.
// REDEFINE: %{flags} = -O0
// RUN: %{disassemble} | grep -c __cygnet_enter_preserving | grep -x 4

// CHECK-LABEL: <clear>:
// CHECK-NEXT: movq {{.*}}(%rip), [[SLOT:%r[a-z0-9]+]]
// CHECK-NEXT:   R_X86_64_GOTTPOFF __cygnet_thread_layout{{[0-9]+}}
// CHECK-NEXT: movq %fs:([[SLOT]]), %rax
// CHECK-NEXT: cmpl ${{-?[0-9]+}}, {{[0-9]*}}(%rax)
// CHECK-NEXT: jne {{.*}} <clear+{{0x[0-9a-f]+}}>
// CHECK-NEXT: incq {{[0-9]+}}(%rax)
// CHECK-NEXT: movl $0, (%rdi)
// CHECK-NEXT: retq
// CHECK-NEXT: leaq {{.*}}(%rip), %r10
// CHECK-NEXT:   R_X86_64_PC32 {{.rodata|.Lcygnet.site}}
// CHECK-NEXT: movq {{.*}}(%rip), %r11
// CHECK-NEXT:   R_X86_64_{{.*}}GOTPCREL{{X?}} __cygnet_count_anywhere_layout{{[0-9]+}}
// CHECK-NEXT: addq $-128, %rsp
// CHECK-NEXT: callq *%r11
// CHECK-NEXT: subq $-128, %rsp

// EXE-LABEL: <clear>:
// EXE-NEXT: movq %fs:0, %rax
// EXE-NEXT:   R_X86_64_TPOFF32 __cygnet_thread_layout{{[0-9]+}}
// EXE-NEXT: cmpl
// EXE-NEXT: jne
// EXE-NEXT: incq
// EXE-NEXT: movl $0, (%rdi)
// EXE-NEXT: retq

// CHECK-LABEL: <slow>:
// CHECK-NOT:   cmpl
// CHECK:       R_X86_64_{{.*}}GOTPCREL{{X?}} __cygnet_enter_preserving_layout{{[0-9]+}}
// CHECK-NOT:   cmpl
// CHECK-LABEL: <mayBeQuick>:
// CHECK:       incq [[#CALLS:]](%rax)
// CHECK-NEXT:  movq [[#CALLS+8]](%rax), [[CHILD:%r[a-z0-9]+]]
// CHECK-NEXT:  testl %edi, %edi
// CHECK:       movq [[CHILD]], %fs:(
// CHECK-COUNT-5: step
// CHECK:       R_X86_64_GOTTPOFF __cygnet_thread_at_exit_layout{{[0-9]+}}
// CHECK-LABEL: <seldom>:
// CHECK-NOT:   incq
// CHECK:       __cygnet_enter_preserving_layout{{[0-9]+}}
// clang-format on

__attribute__((not_tail_called)) void step(void);

void clear(volatile int *Flag) { *Flag = 0; }

void slow(void) { step(), step(), step(), step(), step(); }

void mayBeQuick(int IsSlow) {
  if (IsSlow)
    step(), step(), step(), step(), step();
}

__attribute__((cold)) void seldom(volatile int *Flag) { *Flag = 1; }
