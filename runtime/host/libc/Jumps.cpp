//===- Jumps.cpp - Interceptors of jumps and switches of stacks -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes restore the thread's place after the `setjmp` and `swapcontext` of
// code that Cygnet has compiled. These interceptors do so for all other code,
// such as an interpreter that raises errors by `longjmp`, or a library of
// fibers.
//===----------------------------------------------------------------------===//

#include "host/base/Random.h"
#include "host/libc/Wrapped.h"
#include "host/loader/LoadedImage.h"
#include "host/threads/Fibers.h"
#include "host/tree/Context.h"
#include <setjmp.h>

namespace cygnet::runtime {

/// Every kind of `jmp_buf` in glibc starts with the registers and an `int`, and
/// then has four bytes of padding. The thread's place is kept there, so it
/// stays with its buffer however many there are.
static uint32_t &placeIn(void *Buffer) {
  return *reinterpret_cast<uint32_t *>(static_cast<char *>(Buffer) +
                                       sizeof(__jmp_buf) + sizeof(int));
}

/// The padding of a buffer from before the runtime's start or a fork must not
/// pass for a place, so each process scrambles its places in its own way.
static uint32_t scramble(uint32_t Units) {
  return Units ^ mixBits(reinterpret_cast<uintptr_t>(live::OwnStart.load()));
}

extern "C" __attribute__((used)) void __cygnet_keep_place(void *Buffer) {
  const Node *Path = Context::current().node();
  placeIn(Buffer) = scramble(Path ? refTo(*Path).Units : 0);
}

static void returnToPlace(void *Buffer) {
  const live::Path *Cell =
      live::own().find(live::Ref<live::Path>{scramble(placeIn(Buffer))});
  bool IsPath = Cell && Cell->Listing.load() == live::Path::CellKind;
  arriveAt(IsPath ? Context::of(*static_cast<Node *>(Cell->Node))
                  : Context::initial());
}

// `setjmp` saves the registers of its caller, so its interceptor may leave no
// frame.
CYGNET_FRAMELESS_INTERCEPTOR("setjmp", "__cygnet_keep_place");
CYGNET_FRAMELESS_INTERCEPTOR("_setjmp", "__cygnet_keep_place");
CYGNET_FRAMELESS_INTERCEPTOR("__sigsetjmp", "__cygnet_keep_place");

void interceptor::longjmp(void *Buffer, int Value) {
  returnToPlace(Buffer);
  real::longjmp(Buffer, Value);
}

void interceptor::_longjmp(void *Buffer, int Value) {
  returnToPlace(Buffer);
  real::_longjmp(Buffer, Value);
}

void interceptor::siglongjmp(void *Buffer, int Value) {
  returnToPlace(Buffer);
  real::siglongjmp(Buffer, Value);
}

void interceptor::__longjmp_chk(void *Buffer, int Value) {
  returnToPlace(Buffer);
  real::__longjmp_chk(Buffer, Value);
}

template <typename Function, typename... Types>
static auto switchStacks(Function Switch, Types... Arguments) {
  Context Place = leaveStack();
  auto Result = Switch(Arguments...);
  returnToStack(Place);
  return Result;
}

int interceptor::swapcontext(ucontext_t *Old, const ucontext_t *New) {
  return switchStacks(real::swapcontext, Old, New);
}

namespace {
/// This is `transfer_t` of Boost.Context.
struct BoostTransfer {
  void *From, *Data;
};
} // namespace

static constexpr const char *BoostSwitchNames[] = {
    "jump_fcontext", "ontop_fcontext",
    "_ZN5boost7context6detail13jump_fcontextEPvS2_",
    "_ZN5boost7context6detail14ontop_fcontextEPvS2_PFNS1_10transfer_tES3_E"};
static void *BoostSwitches[sizeof(BoostSwitchNames) / sizeof(char *)];

/// `jump_fcontext` ignores the third argument.
template <int Index>
static BoostTransfer switchInBoost(void *To, void *Data, void *Function) {
  return switchStacks(
      reinterpret_cast<decltype(&switchInBoost<Index>)>(BoostSwitches[Index]),
      To, Data, Function);
}

template <int... Indices>
static void interceptSwitches(const LoadedImage &Boost) {
  const Interposer Interceptors[] = {
      {BoostSwitchNames[Indices],
       reinterpret_cast<void *>(switchInBoost<Indices>),
       &BoostSwitches[Indices]}...};
  interpose(Boost, Interceptors, sizeof...(Indices));
}

void interceptBoostContext() {
  bool IsFound = false;
  LoadedImage::forEach([&](const LoadedImage &Library) {
    if (!IsFound &&
        (IsFound = startsWith(baseName(Library.path()), "libboost_context")))
      interceptSwitches<0, 1, 2, 3>(Library);
  });
}

} // namespace cygnet::runtime
