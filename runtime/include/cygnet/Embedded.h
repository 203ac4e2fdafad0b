//===- Embedded.h - Entry points of the embedded runtimes -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes link the code of runtime/embedded into users' modules, and emit
// calls of these functions. This header is C, and C++ includes it too.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMBEDDED_H
#define CYGNET_EMBEDDED_H

/// All libraries of a process share the guard's variables, and the linker keeps
/// one copy of each of its functions. So each of its symbols ends in a version,
/// which must change with the variables' layout or the functions' meaning.
#define CYGNET_GUARD(Name) __cygnet_guard_##Name##_layout1
#define CYGNET_GUARD_STATE __cygnet_guard_layout1

/// The device counter is inlined, and no other file sees it. It needs no
/// version.
#define CYGNET_COUNT_CALL __cygnet_count_call

#define CYGNET_EMBEDDED_NAME_(Symbol) #Symbol
/// Expands to the symbol of one of the functions below, as a string.
#define CYGNET_EMBEDDED_NAME(Function) CYGNET_EMBEDDED_NAME_(Function)

#ifdef __cplusplus
extern "C" {
#endif

/// A guarded function calls this at its entry, with the arguments of the enter
/// hook. It returns the argument for `exit`.
long CYGNET_GUARD(enter)(void *Function, void *CallSite);

/// A guarded function calls this at each exit. It also closes deeper frames,
/// which a `longjmp` in other code may have skipped.
void CYGNET_GUARD(exit)(long Depth);

/// This is called before each `setjmp`. It returns the argument for `rewind`.
long CYGNET_GUARD(mark)(void);

/// This is called whenever `setjmp` returns, and closes the frames that were
/// opened after the mark.
void CYGNET_GUARD(rewind)(long Mark);

/// A GPU function calls this at its entry. It adds the number of active lanes
/// to the function's counter.
void CYGNET_COUNT_CALL(unsigned long long *Counter);

#ifdef __cplusplus
}
#endif

#endif // CYGNET_EMBEDDED_H
