//===- X86_64.h - The runtime on x86-64 -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ARCH_X86_64_H
#define CYGNET_HOST_ARCH_X86_64_H

#include <asm/prctl.h>
#include <errno.h>
#include <linux/audit.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <ucontext.h>

extern "C" __attribute__((visibility("hidden"))) void __cygnet_signal_return();

/// The assembly of a function that calls \p Before with its first argument, and
/// then jumps to the function that \p Pointer holds with its first two.
#define CYGNET_CALL_THEN_JUMP(Before, Pointer)                                 \
  "endbr64\n"                                                                  \
  "sub $24, %rsp\n"                                                            \
  ".cfi_adjust_cfa_offset 24\n"                                                \
  "mov %rdi, (%rsp)\n"                                                         \
  "mov %rsi, 8(%rsp)\n"                                                        \
  "call " Before "\n"                                                          \
  "mov (%rsp), %rdi\n"                                                         \
  "mov 8(%rsp), %rsi\n"                                                        \
  "add $24, %rsp\n"                                                            \
  ".cfi_adjust_cfa_offset -24\n"                                               \
  "jmp *" Pointer "(%rip)\n"

/// The assembly of \p Count stubs, each of which jumps to \p Target with its
/// own number as the first floating-point argument.
#define CYGNET_NUMBERED_STUBS(Name, Count, Target)                             \
  ".pushsection .text\n"                                                       \
  ".p2align 4\n" Name ":\n"                                                    \
  ".cfi_startproc\n"                                                           \
  ".set .Lnumber, 0\n"                                                         \
  ".rept " Count "\n"                                                          \
  "endbr64\n"                                                                  \
  "mov $.Lnumber, %r11d\n"                                                     \
  "jmp 1f\n"                                                                   \
  ".p2align 4\n"                                                               \
  ".set .Lnumber, .Lnumber + 1\n"                                              \
  ".endr\n"                                                                    \
  "1: cvtsi2sd %r11d, %xmm0\n"                                                 \
  "jmp " Target "\n"                                                           \
  ".cfi_endproc\n"                                                             \
  ".popsection"

namespace cygnet::runtime {

inline constexpr unsigned SafeTimerKernel = 510;
inline constexpr uint32_t SeccompArch = AUDIT_ARCH_X86_64;

inline long rawSyscall(long Number, long First = 0, long Second = 0,
                       long Third = 0, long Fourth = 0, long Fifth = 0,
                       long Sixth = 0) {
  register long R10 asm("r10") = Fourth;
  register long R8 asm("r8") = Fifth;
  register long R9 asm("r9") = Sixth;
  asm volatile("syscall"
               : "+a"(Number)
               : "D"(First), "S"(Second), "d"(Third), "r"(R10), "r"(R8), "r"(R9)
               : "rcx", "r11", "memory");
  return Number;
}

inline uint64_t readTsc() { return __builtin_ia32_rdtsc(); }

inline void addUninterrupted(uint64_t &Variable, uint64_t Amount) {
  asm volatile("addq %1, %0" : "+m"(Variable) : "er"(Amount) : "cc");
}

/// The thread's control block points to itself twice.
inline void prepareThreadBlock(void **ThreadPointer) {
  ThreadPointer[0] = ThreadPointer[2] = ThreadPointer;
}

inline constexpr size_t ThreadVectorWord = 1;

/// The record starts at the thread pointer, and has grown with each release.
inline size_t threadRecordBytes(uintptr_t) { return 2432; }

__attribute__((always_inline)) inline bool lacksThreadPointer() {
  long Pointer = 1;
  rawSyscall(SYS_arch_prctl, ARCH_GET_FS, reinterpret_cast<long>(&Pointer));
  return !Pointer;
}

inline void setThreadPointer(void *Pointer) {
  rawSyscall(SYS_arch_prctl, ARCH_SET_FS, reinterpret_cast<long>(Pointer));
}

inline uintptr_t programCounter(const ucontext_t &Interrupted) {
  return Interrupted.uc_mcontext.gregs[REG_RIP];
}

/// The `syscall` instruction leaves its return address in rcx.
inline bool followsSystemCall(const ucontext_t &Interrupted) {
  return Interrupted.uc_mcontext.gregs[REG_RCX] ==
         Interrupted.uc_mcontext.gregs[REG_RIP];
}

/// Whether the instruction at \p Code makes or removes a stack frame, or leaves
/// the function.
inline bool isFrameInstruction(const uint8_t *Code) {
  constexpr uint8_t HighRegister = 0x41, WideOperand = 0x48, FirstPush = 0x50,
                    LastPop = 0x5f, Return = 0xc3, Jump = 0xe9;
  constexpr uint8_t ByByte = 0x83, ByWord = 0x81, AddToStack = 0xc4,
                    SubtractFromStack = 0xec;
  if (Code[0] == WideOperand)
    return (Code[1] == ByByte || Code[1] == ByWord) &&
           (Code[2] == AddToStack || Code[2] == SubtractFromStack);
  uint8_t Opcode = Code[Code[0] == HighRegister];
  return (Opcode >= FirstPush && Opcode <= LastPop) || Opcode == Return ||
         Opcode == Jump;
}

/// Whether \p Code lies in the probe of the function from \p Start to \p End,
/// whose edge is \p EdgeOffset bytes into a row. The probe's last accesses of
/// the edge have the offset of its count or its child as their displacement.
inline bool isInProbe(const uint8_t *Code, const uint8_t *Start,
                      const uint8_t *End, uint32_t EdgeOffset) {
  constexpr long MostBytes = 128;
  // A sample comes after the instruction that took the time.
  for (const uint8_t *Next = Code - Start < 4 ? Start : Code - 4;
       Next + 4 <= End && Next - Start < MostBytes; ++Next) {
    uint32_t Field = 0;
    __builtin_memcpy(&Field, Next, sizeof(Field));
    if (Field == EdgeOffset + 8 || Field == EdgeOffset + 16)
      return true;
  }
  return false;
}

inline bool breaksSystemCall(const ucontext_t &Interrupted) {
  const greg_t *Registers = Interrupted.uc_mcontext.gregs;
  constexpr greg_t InstructionBytes = 2;
  return Registers[REG_RAX] == -EINTR ||
         (Registers[REG_RAX] == SYS_restart_syscall &&
          Registers[REG_RCX] == Registers[REG_RIP] + InstructionBytes);
}

inline uint64_t askValgrind(const uint64_t (&Request)[6]) {
  uint64_t Answer = 0;
  asm volatile("rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi;"
               "rolq $51, %%rdi; xchgq %%rbx, %%rbx"
               : "+d"(Answer)
               : "a"(Request)
               : "cc", "memory");
  return Answer;
}

inline void *signalReturnCode() {
  return reinterpret_cast<void *>(__cygnet_signal_return);
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ARCH_X86_64_H
