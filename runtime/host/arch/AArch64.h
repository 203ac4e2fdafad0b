//===- AArch64.h - The runtime on AArch64 ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ARCH_AARCH64_H
#define CYGNET_HOST_ARCH_AARCH64_H

#include <errno.h>
#include <linux/audit.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <ucontext.h>

/// The first instruction is `bti c`, which older assemblers lack.
#define CYGNET_CALL_THEN_JUMP(Before, Pointer)                                 \
  "hint #34\n"                                                                 \
  "stp x0, x1, [sp, #-32]!\n"                                                  \
  ".cfi_adjust_cfa_offset 32\n"                                                \
  "str x30, [sp, #16]\n"                                                       \
  ".cfi_rel_offset x30, 16\n"                                                  \
  "bl " Before "\n"                                                            \
  "ldr x30, [sp, #16]\n"                                                       \
  ".cfi_restore x30\n"                                                         \
  "ldp x0, x1, [sp], #32\n"                                                    \
  ".cfi_adjust_cfa_offset -32\n"                                               \
  "adrp x16, " Pointer "\n"                                                    \
  "ldr x16, [x16, :lo12:" Pointer "]\n"                                        \
  "br x16\n"

#define CYGNET_NUMBERED_STUBS(Name, Count, Target)                             \
  ".pushsection .text\n"                                                       \
  ".p2align 4\n" Name ":\n"                                                    \
  ".cfi_startproc\n"                                                           \
  ".set .Lnumber, 0\n"                                                         \
  ".rept " Count "\n"                                                          \
  "hint #34\n"                                                                 \
  "mov w16, #.Lnumber\n"                                                       \
  "ucvtf d0, w16\n"                                                            \
  "b " Target "\n"                                                             \
  ".set .Lnumber, .Lnumber + 1\n"                                              \
  ".endr\n"                                                                    \
  ".cfi_endproc\n"                                                             \
  ".popsection"

namespace cygnet::runtime {

inline constexpr unsigned SafeTimerKernel = 516;
inline constexpr uint32_t SeccompArch = AUDIT_ARCH_AARCH64;

inline long rawSyscall(long Number, long First = 0, long Second = 0,
                       long Third = 0, long Fourth = 0, long Fifth = 0,
                       long Sixth = 0) {
  register long X8 asm("x8") = Number;
  register long X0 asm("x0") = First;
  register long X1 asm("x1") = Second;
  register long X2 asm("x2") = Third;
  register long X3 asm("x3") = Fourth;
  register long X4 asm("x4") = Fifth;
  register long X5 asm("x5") = Sixth;
  asm volatile("svc #0"
               : "+r"(X0)
               : "r"(X8), "r"(X1), "r"(X2), "r"(X3), "r"(X4), "r"(X5)
               : "memory");
  return X0;
}

inline void addUninterrupted(uint64_t &Variable, uint64_t Amount) {
  __atomic_fetch_add(&Variable, Amount, __ATOMIC_RELAXED);
}

inline uint64_t readTsc() {
  uint64_t Cycles;
  asm volatile("mrs %0, cntvct_el0" : "=r"(Cycles));
  return Cycles;
}

inline void prepareThreadBlock(void **) {}

inline constexpr size_t ThreadVectorWord = 0;

inline size_t threadRecordBytes(uintptr_t Start) {
  return reinterpret_cast<uintptr_t>(__builtin_thread_pointer()) - Start;
}

inline bool lacksThreadPointer() {
  long Pointer;
  asm volatile("mrs %0, tpidr_el0" : "=r"(Pointer));
  return !Pointer;
}

inline void setThreadPointer(void *Pointer) {
  asm volatile("msr tpidr_el0, %0" : : "r"(Pointer) : "memory");
}

inline uintptr_t programCounter(const ucontext_t &Interrupted) {
  return Interrupted.uc_mcontext.pc;
}

/// No register shows a preceding system call, and the code may not be readable.
inline bool followsSystemCall(const ucontext_t &) { return false; }

inline bool isFrameInstruction(const uint8_t *Code) {
  constexpr uint32_t StackPointer = 31, Return = 0xd65f03c0;
  uint32_t Word = *reinterpret_cast<const uint32_t *>(Code);
  // Loads, stores, additions and subtractions have their base in these bits.
  return Word == Return || (Word >> 5 & 31) == StackPointer;
}

/// No constant in the code shows where a probe ends, so this goes by its usual
/// length.
inline bool isInProbe(const uint8_t *Code, const uint8_t *Start,
                      const uint8_t * /*End*/, uint32_t /*EdgeOffset*/) {
  constexpr long ProbeBytes = 56;
  return Code - Start <= ProbeBytes;
}

inline bool breaksSystemCall(const ucontext_t &Interrupted) {
  return static_cast<long>(Interrupted.uc_mcontext.regs[0]) == -EINTR ||
         Interrupted.uc_mcontext.regs[8] == SYS_restart_syscall;
}

inline uint64_t askValgrind(const uint64_t (&Request)[6]) {
  register uint64_t Answer asm("x3") = 0;
  register const uint64_t *Words asm("x4") = Request;
  asm volatile("ror x12, x12, #3; ror x12, x12, #13; ror x12, x12, #51;"
               "ror x12, x12, #61; orr x10, x10, x10"
               : "+r"(Answer)
               : "r"(Words)
               : "memory");
  return Answer;
}

inline void *signalReturnCode() { return nullptr; }

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ARCH_AARCH64_H
