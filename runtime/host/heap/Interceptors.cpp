//===- Interceptors.cpp - Counting every call of an allocator -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/Interceptors.h"
#include "host/heap/Blocks.h"
#include "host/threads/ThreadLife.h"

namespace cygnet::runtime {

using layout::AllocatorAction, layout::AllocatorFunction, layout::Allocators,
    layout::AllocatorSet;
using Word = uintptr_t;

namespace {
struct AllocatorSite {
  layout::Site Site;
  char Strings[64];
};
} // namespace

/// The low bits of an id are its place in a caller's row (Layout.h). These
/// differ from each other, and from those of the annexes.
static constexpr uint64_t allocatorSiteId(uint64_t Index) {
  return 0xa110c800'00000000 | Index << 32 | (2 * format::TagLimit + Index);
}

static constexpr auto AllocatorSites = [] {
  struct {
    AllocatorSite Of[layout::AllocatorCount];
  } All{};
  for (size_t Index = 0; Index < layout::AllocatorCount; ++Index) {
    auto &[Site, Strings] = All.Of[Index];
    Site = {allocatorSiteId(Index), 0, format::SiteKind::Library,
            Allocators[Index].siteFlags()};
    size_t Size = 0;
    for (const char *Next = Allocators[Index].Symbol; *Next; ++Next)
      Strings[Size++] = *Next;
    for (const char *Next = Allocators[Index].Name; *Next; ++Next)
      Strings[++Size] = *Next;
  }
  return All;
}();

/// Each allocation reads these, so they have their cache lines to themselves.
static struct alignas(live::LineBytes) {
  /// The calls of a Counted allocator get nodes. One that is OnlyCounted is
  /// neither Followed nor a sanitizer's, and so takes the shortest way.
  Shared<AllocatorSet> Counted, OnlyCounted;
  Shared<AllocatorSet> Followed, Skipped;
  Shared<bool> IsSanitized;
  /// The functions whose bindings were patched.
  AllocatorFunction *Real[layout::AllocatorCount] = {};
} Interception;

void startCountingAllocations(AllocatorSet Followed, bool IsSanitized) {
  Interception.IsSanitized.store(IsSanitized);
  Interception.Followed.store(Followed);
  Interception.Counted.store(~Interception.Skipped.load());
  if (!IsSanitized)
    Interception.OnlyCounted.store(Interception.Counted.load() & ~Followed);
}

static bool has(const Shared<AllocatorSet> &Set, size_t Index) {
  return Set.load() >> Index & 1;
}

/// A product that overflows gives the largest number.
static uint64_t bytesAskedFor(const layout::Allocator &Called, Word A, Word B,
                              Word C) {
  if (Called.onlyFrees())
    return 0;
  if (Called.Action == AllocatorAction::Duplicate) {
    uint64_t Length = 0;
    while ((!Called.Arguments[1] || Length < B) &&
           reinterpret_cast<const char *>(A)[Length])
      ++Length;
    return Length + 1;
  }
  const Word Arguments[] = {A, B, C};
  uint64_t Bytes = 1;
  for (size_t I = 0; Called.Arguments[I]; ++I)
    if (Called.Arguments[I] == 's' &&
        __builtin_mul_overflow(Bytes, Arguments[I], &Bytes))
      return UINT64_MAX;
  return Bytes;
}

static bool isOutsideRoots(Context Place) {
  return !Place.collects() && UsesRoots.load();
}

static bool isInsideAllocator(const Node *Path) {
  return Path && (Path->FlagsOnPath & format::SiteOfAllocator);
}

/// Counts a call as a probe's inline code does, and returns its place. Returns
/// none where a probe would take its slow path, which a call beneath another
/// allocator's always does.
template <size_t Index>
static Context countQuickly(Context Caller, uint64_t Bytes) {
  constexpr uint64_t BytesId =
      layout::annexId(static_cast<uint8_t>(format::Tag::Bytes));
  // add_bytes decides whether a very large amount is believable.
  return Bytes >> 32
             ? Context()
             : Caller.countInRows(allocatorSiteId(Index),
                                  Allocators[Index].onlyFrees() ? 0 : BytesId,
                                  Bytes);
}

/// Returns the place of the call, or none if it is not counted. The calling
/// thread stays on its path, but may get another row for it.
[[gnu::noinline]] static Context countSlowly(size_t Index, uint64_t Bytes) {
  Context Caller = Context::current();
  // libc calls `free` in every thread after its destructors. A thread that is
  // unknown until then must not get a Thread, whose end would go unnoticed.
  if (!has(Interception.Counted, Index) || isInsideAllocator(Caller.node()) ||
      (!CallingThread && Allocators[Index].onlyFrees()) ||
      isOutsideRoots(Caller))
    return {};
  Caller =
      Context::fromProbe(CYGNET_ENTRY(enter)(&AllocatorSites.Of[Index].Site));
  if (!Allocators[Index].onlyFrees())
    CYGNET_ENTRY(add_bytes)(Bytes);
  Context Own = Context::current();
  Caller.makeCurrent();
  return Own;
}

/// This is the personality routine of the interceptors that `std::bad_alloc`
/// may leave, for a catcher that has no probe.
[[gnu::used]] int leaveAllocator(int,
                                 int Actions) asm("__cygnet_leave_allocator");
int leaveAllocator(int, int Actions) {
  if (Node *Path = Context::current().node();
      (Actions & CleaningUp) && Path && Path->Site &&
      (Path->flags() & format::SiteAllocates))
    Context::of(*Path->Parent).makeCurrent();
  return ContinueUnwind;
}

template <bool MayThrow>
static Word callAt(Context Own, Context Caller, Word A, Word B, Word C,
                   AllocatorFunction *Real) {
  Own.makeCurrent();
  // The routine's address is encoded as 4 bytes relative to their own place.
  if constexpr (MayThrow)
    asm volatile(".cfi_personality 0x1b, __cygnet_leave_allocator");
  Word Result = Real(A, B, C);
  Caller.makeCurrent();
  return Result;
}

[[gnu::noinline, gnu::cold]] static Word
countAndCall(Word A, Word B, Word C, AllocatorFunction *Real, size_t Index) {
  Context Own = countSlowly(Index, bytesAskedFor(Allocators[Index], A, B, C));
  if (!Own || Interception.IsSanitized.load())
    return Real(A, B, C);
  return callAt</*MayThrow=*/true>(Own, Context::current(), A, B, C, Real);
}

template <size_t Index>
static Word countQuicklyAndCall(Word A, Word B, Word C,
                                AllocatorFunction *Real) {
  Context Caller = Context::current();
  constexpr bool MayThrow = Allocators[Index].Action == AllocatorAction::New;
  if (Context Own = countQuickly<Index>(
          Caller, bytesAskedFor(Allocators[Index], A, B, C)))
    return callAt<MayThrow>(Own, Caller, A, B, C, Real);
  return isOutsideRoots(Caller) || isInsideAllocator(Caller.knownNode())
             ? Real(A, B, C)
             : countAndCall(A, B, C, Real, Index);
}

/// Returns whether \p Called is an `operator new` that has just called one of
/// C's functions. It may have put a header before that block, so only that
/// block is followed.
static bool hasUsedBlockOfC(const layout::Allocator &Called) {
  return Called.isOperator() && CallersBlocks && CallersBlocks->HasCalledC;
}

[[gnu::noinline, gnu::cold]] static void
holdSlowly(Word Address, uint64_t Bytes, Context Own, size_t Index) {
  holdBlock(Address, Bytes, Own, AllocatorSites.Of[Index].Site);
  if (CallersBlocks)
    CallersBlocks->HasCalledC = !Allocators[Index].isOperator();
}

/// Calls a function that allocates \p Bytes, and gives its block to \p Own.
template <bool MayThrow>
static Word callAndHold(Context Own, Context Caller, Word A, Word B, Word C,
                        AllocatorFunction *Real, size_t Index, uint64_t Bytes) {
  const layout::Allocator &Called = Allocators[Index];
  Block Old;
  if (Called.Action == AllocatorAction::Reallocate && A &&
      !releaseQuickly(A, Old))
    Old = releaseBlock(A);
  if (Called.isOperator() && CallersBlocks)
    CallersBlocks->HasCalledC = false;
  Word Result = callAt<MayThrow>(Own, Caller, A, B, C, Real), Address = Result;
  if (Called.Action == AllocatorAction::AllocateInto)
    Address = static_cast<int>(Result) ? 0 : *reinterpret_cast<Word *>(A);

  if (!Address && Old && Bytes)
    keepBlock(A, Old);
  if (const Node *Owner = Own.knownNode();
      Address && !hasUsedBlockOfC(Called) &&
      !(Owner && holdQuickly(Address, Bytes, *Owner, !Called.isOperator())))
    holdSlowly(Address, Bytes, Own, Index);
  return Result;
}

/// This handles any call of an allocator whose blocks are followed.
[[gnu::noinline, gnu::cold]] static Word
followAndCall(Word A, Word B, Word C, AllocatorFunction *Real, size_t Index) {
  if (Allocators[Index].onlyFrees()) {
    releaseBlock(A);
    return countAndCall(A, B, C, Real, Index);
  }
  uint64_t Bytes = bytesAskedFor(Allocators[Index], A, B, C);
  Context Own = countSlowly(Index, Bytes), Caller = Context::current();
  return callAndHold</*MayThrow=*/true>(Own ? Own : Caller, Caller, A, B, C,
                                        Real, Index, Bytes);
}

/// Only these allocators are worth their own copy of the function below.
static constexpr bool isCommon(size_t Index) {
  return Index <= IndexOf_free || Index == IndexOf__Znwm ||
         Index == IndexOf__Znam || Index == IndexOf__ZdlPv ||
         Index == IndexOf__ZdlPvm || Index == IndexOf__ZdaPv;
}

/// This does the same in the usual cases, and otherwise passes the call on.
template <size_t Index>
[[gnu::noinline, gnu::flatten]] static Word
followQuicklyAndCall(Word A, Word B, Word C, AllocatorFunction *Real) {
  constexpr const layout::Allocator &Called = Allocators[Index];
  if constexpr (Block Freed; Called.onlyFrees())
    return releaseQuickly(A, Freed) ? countQuicklyAndCall<Index>(A, B, C, Real)
                                    : followAndCall(A, B, C, Real, Index);

  uint64_t Bytes = bytesAskedFor(Called, A, B, C);
  Context Caller = Context::current(), Own = countQuickly<Index>(Caller, Bytes);
  if (!Own && (isOutsideRoots(Caller) || isInsideAllocator(Caller.knownNode())))
    Own = Caller;
  return Own ? callAndHold<Called.isOperator()>(Own, Caller, A, B, C, Real,
                                                Index, Bytes)
             : followAndCall(A, B, C, Real, Index);
}

template <size_t Index>
static Word intercept(Word A, Word B, Word C, AllocatorFunction *Real) {
  if (__builtin_expect(has(Interception.OnlyCounted, Index), true))
    return countQuicklyAndCall<Index>(A, B, C, Real);
  if (has(Interception.Followed, Index)) {
    if constexpr (isCommon(Index))
      return followQuicklyAndCall<Index>(A, B, C, Real);
    return followAndCall(A, B, C, Real, Index);
  }
  return has(Interception.Counted, Index) ? countAndCall(A, B, C, Real, Index)
                                          : Real(A, B, C);
}

template <size_t Index>
[[gnu::flatten]] static Word interceptBinding(Word A, Word B, Word C) {
  return intercept<Index>(A, B, C, Interception.Real[Index]);
}

static AllocatorFunction *StandardNew;

static Word newThroughMalloc(Word Bytes, Word, Word) {
  Word Address = Interception.Real[IndexOf_malloc](Bytes, 0, 0);
  // The library's operator calls the new-handler, or throws.
  return Address ? Address : StandardNew(Bytes, 0, 0);
}

AllocatorSet bypassStandardOperators() {
  AllocatorSet Bypassed = 0;
  StandardNew = Interception.Real[IndexOf__Znwm];
  for (size_t Index = 0; Index < layout::AllocatorCount; ++Index) {
    bool IsPlainNew = Index == IndexOf__Znwm || Index == IndexOf__Znam;
    if (!IsPlainNew && Allocators[Index].Action != AllocatorAction::Delete)
      continue;
    Interception.Real[Index] =
        IsPlainNew ? newThroughMalloc : Interception.Real[IndexOf_free];
    Bypassed |= AllocatorSet{1} << Index;
  }
  return Bypassed;
}

Interposer interposerOfAllocator(size_t Index) {
  static constexpr AllocatorFunction *Interceptors[] = {
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  interceptBinding<IndexOf_##Symbol>,
#include "cygnet/Allocators.def"
  };
  return {Allocators[Index].Symbol,
          reinterpret_cast<void *>(Interceptors[Index]),
          reinterpret_cast<void **>(&Interception.Real[Index])};
}

} // namespace cygnet::runtime

using namespace cygnet::runtime;

// A patched binding has given the caller the interceptor in place of the
// allocator, and passing that once is enough.
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  [[gnu::flatten]] Word CYGNET_ENTRY(allocator_##Symbol)(                      \
      Word A, Word B, Word C, AllocatorFunction * Callee) {                    \
    constexpr size_t Index = IndexOf_##Symbol;                                 \
    return intercept<Index>(A, B, C,                                           \
                            Callee == interceptBinding<Index>                  \
                                ? Interception.Real[Index]                     \
                                : Callee);                                     \
  }
#include "cygnet/Allocators.def"

void CYGNET_ENTRY(skip_allocators)(AllocatorSet Skipped) {
  Interception.Skipped.setBits(Skipped);
  Interception.Counted.clearBits(Skipped);
  Interception.OnlyCounted.clearBits(Skipped);
}
