// On x86-64, a leaf function's probe is eight instructions with no stack frame,
// and its slow path lies after the return.

// RUN: clang --target=x86_64-pc-linux-gnu -fplugin=%{plugin} %{arg}profile -O2 -fPIC \
// RUN:   -fcf-protection=none -c %s -o %t.o
// RUN: llvm-objdump -dr --no-show-raw-insn --no-leading-addr --no-print-imm-hex %t.o | FileCheck %s

// clang-format off
// CHECK-LABEL: <clear>:
// CHECK-NEXT: movq {{.*}}(%rip), [[SLOT:%r[a-z0-9]+]]
// CHECK-NEXT:   R_X86_64_GOTTPOFF __cygnet_thread_layout1
// CHECK-NEXT: movq %fs:([[SLOT]]), [[PARENT:%r[a-z0-9]+]]
// CHECK-NEXT: cmpl ${{-?[0-9]+}}, {{[0-9]*}}([[PARENT]])
// CHECK-NEXT: jne {{.*}} <clear+{{0x[0-9a-f]+}}>
// CHECK-NEXT: incq [[#CALLS:]]([[PARENT]])
// CHECK-NEXT: movq [[#CALLS+8]]([[PARENT]]), %rax
// CHECK-NEXT: movq %rax, %fs:([[SLOT]])
// CHECK-NEXT: movl $0, (%rdi)
// CHECK-NEXT: movq [[PARENT]], %fs:([[SLOT]])
// CHECK-NEXT: retq
// CHECK-NEXT: leaq {{.*}}(%rip), %rax
// CHECK-NEXT:   R_X86_64_PC32 {{.rodata|.Lcygnet.site}}
// CHECK-NEXT: movq {{.*}}(%rip), %r11
// CHECK-NEXT:   R_X86_64_{{.*}}GOTPCREL{{X?}} __cygnet_miss_anywhere_layout1
// CHECK-NEXT: leaq -128(%rsp), %rsp
// CHECK-NEXT: callq *%r11
// CHECK-NEXT: movq %fs:([[SLOT]]), [[PARENT]]
// CHECK-NEXT: jmp {{.*}} <clear+{{0x[0-9a-f]+}}>
// clang-format on

void clear(volatile int *Flag) { *Flag = 0; }
