//===- Wrapped.h - The interceptors, and libc's own functions -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime must hear of some calls wherever they are made, also in code that
// Cygnet did not compile. loader/SymbolTable.h says how a dynamic program gets
// to the interceptors. In a static one, the linker's option --wrap does that.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIBC_WRAPPED_H
#define CYGNET_HOST_LIBC_WRAPPED_H

#include "host/arch/Arch.h"
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/types.h>

/// Defines the interceptor of a function that looks at its caller's frame. The
/// interceptor calls \p Before with the first argument, and then jumps.
// clang-format off
#define CYGNET_FRAMELESS_INTERCEPTOR(Name, Before)                             \
  asm(".pushsection .text\n"                                                   \
      ".p2align 4\n"                                                           \
      ".globl __cygnet_interceptor_" Name "\n"                                 \
      ".hidden __cygnet_interceptor_" Name "\n"                                \
      ".type __cygnet_interceptor_" Name ", %function\n"                       \
      "__cygnet_interceptor_" Name ":\n"                                       \
      ".cfi_startproc\n"                                                       \
      CYGNET_CALL_THEN_JUMP(Before, "__cygnet_real_" Name)                     \
      ".cfi_endproc\n"                                                         \
      ".popsection")
// clang-format on

namespace cygnet::runtime {

using WordList = char *const *;
using SignalAction = struct sigaction;

namespace interceptor {
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  Result Name Parameters asm("__cygnet_interceptor_" #Name);
#include "host/libc/Wrapped.def"
} // namespace interceptor

/// These point to libc's own functions. Each is set before its interceptor is
/// first called.
namespace real {
// NOLINTBEGIN(bugprone-macro-parentheses): Name is declared, so it takes none.
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  inline decltype(&interceptor::Name) Name asm("__cygnet_real_" #Name);
// NOLINTEND(bugprone-macro-parentheses)
#include "host/libc/Wrapped.def"
} // namespace real

/// Calls a function of libc that is declared with `...`.
template <typename Result, typename First, typename... Rest, typename... Types>
Result callVariadic(Result (*Function)(First, Rest...), Types... Arguments) {
  void *Erased = reinterpret_cast<void *>(Function);
  return reinterpret_cast<Result (*)(First, ...)>(Erased)(Arguments...);
}

/// Call this once, at the start. Returns false if some calls will not be seen.
bool interceptLibc();

/// Intercepts the switches of Boost.Context, if that library is loaded.
void interceptBoostContext();

/// Does the part of interceptLibc that redirects later symbol lookups. It calls
/// nothing in libc.
void interceptLibcsSymbols();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LIBC_WRAPPED_H
