//===- Interceptors.cpp - Counting every call of MPI ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Interceptors.h"
#include "cygnet/EntryPoints.h"
#include "host/mpi/HandleTable.h"
#include "host/mpi/Messages.h"
#include "host/mpi/Search.h"
#include "host/mpi/Transfers.h"
#include "host/threads/Part.h"
#include <new>

#define CYGNET_MPI_STUB_COUNT 4096

namespace cygnet::runtime {

namespace {
struct KnownMpiFunction : MpiFunction {
  using MpiFunction::MpiFunction;

  /// A list wants no nodes for it.
  Shared<bool> IsSkipped;
  KnownMpiFunction *Older = nullptr;
};

/// The innermost call of MPI that a thread is in.
struct OpenMpiCall {
  const MpiFunction *Called;
  void *Function;
  /// The call's node or, if it has none, its caller's. This may be null.
  Node *Place;
  /// The node that gets the bytes, or null.
  Node *Path;
};
} // namespace

static __thread OpenMpiCall InnermostCall;
static KnownMpiFunction *NewestFunction GUARDED_BY(MpiLock);
/// Only the calls of compiled code, which obey their own lists, get nodes.
static Shared<bool> IsAllMpiSkipped;

/// Returns null at the memory limit.
static KnownMpiFunction *addFunction(const char *Symbol) REQUIRES(MpiLock) {
  void *Space = allocate(sizeof(KnownMpiFunction), Priority::Essential);
  if (!Space)
    return nullptr;
  auto *Added = new (Space) KnownMpiFunction(Symbol);
  for (auto *Other = NewestFunction; Other; Other = Other->Older)
    if (Other->NameHash == Added->NameHash && Other->IsSkipped.load())
      Added->IsSkipped.store(true);
  Added->Older = NewestFunction;
  return NewestFunction = Added;
}

[[gnu::noinline]] static const void *describe(layout::MpiCallee &Callee) {
  // A library's constructor may call MPI before anything has been looked up.
  searchForMpiIfLoaded();
  ScopedMpiLock Changing;
  storeProbeField(Callee.Description, addFunction(Callee.Symbol));
  return Callee.Description;
}

/// An error handler may have left the call by `longjmp`, or the thread may have
/// switched to another fiber.
static bool isInside(const OpenMpiCall &Open) {
  const Node *Path = Context::current().node();
  while (Path && Path != Open.Place)
    Path = Path->Parent;
  return Path == Open.Place;
}

/// Whether a call that is made inside \p Open only carries that out. Any other
/// is a call of its own, as from a callback.
static bool isPartOf(const OpenMpiCall &Open, const MpiCall &Call,
                     bool IsCompiled) {
  const layout::MpiName &Outer = Open.Called->Name, &Inner = Call.Called.Name;
  return Inner.IsProfiling ||
         (Outer.IsFortran && !Inner.IsFortran && !IsCompiled) ||
         (Open.Called->NameHash == Call.Called.NameHash && !Outer.IsProfiling &&
          Open.Function != Call.Function);
}

/// This is the personality routine of the interceptor, for an error handler
/// that throws.
[[gnu::used]] int leaveMpi(int, int Actions) asm("__cygnet_leave_mpi");
int leaveMpi(int, int Actions) {
  if (!(Actions & CleaningUp))
    return ContinueUnwind;
  if (Node *Path = Context::current().node();
      Path && Path->Site && format::isMpi(Path->kind()))
    Context::of(*Path->Parent).makeCurrent();
  InnermostCall = {};
  return ContinueUnwind;
}

[[gnu::noinline]] static MpiWord interceptMpi(layout::MpiCallee &Callee,
                                              MpiWord *Arguments,
                                              void *Function, bool IsCompiled) {
  // The routine's address is encoded as 4 bytes relative to their own place.
  asm volatile(".cfi_personality 0x1b, __cygnet_leave_mpi");
  const void *Description = loadProbeField(Callee.Description);
  const auto *Called = static_cast<const KnownMpiFunction *>(
      Description ? Description : describe(Callee));
  if (!Called)
    return MpiCall::run(Function, Arguments);
  MpiCall Call{*Called, Function, Arguments};
  OpenMpiCall Outer = InnermostCall;
  bool IsPart =
      Outer.Called && isInside(Outer) && isPartOf(Outer, Call, IsCompiled);
  // A handle is gone whoever frees it.
  bool IsMeasured = !Called->Name.IsFortran &&
                    (!IsPart || Called->Form->Action == MpiAction::FreeType ||
                     Called->Form->Action == MpiAction::FreeCommunicator ||
                     (Outer.Called->Name.IsFortran &&
                      Outer.Called->NameHash == Called->NameHash));
  bool HasNode = IsCompiled || !(IsPart || IsAllMpiSkipped.load() ||
                                 Called->IsSkipped.load());

  Context Caller = Context::current();
  Context Own = HasNode ? Caller.countInRows(Called->Site.Id, 0, 0) : Caller;
  if (!Own) {
    Caller = Context::fromProbe(CYGNET_ENTRY(enter)(&Called->Site));
    Own = Context::current();
  }
  Own.makeCurrent();
  Node *Place = Own.node();
  Node *Path = IsPart                      ? Outer.Path
               : HasNode && Own.collects() ? Place
                                           : nullptr;
  InnermostCall = {Called, Function, Place, Path};
  MpiWord Result = IsMeasured ? runAndMeasure(Call, Path) : Call.run();
  InnermostCall = Outer;
  if (HasNode)
    Caller.makeCurrent();
  return Result;
}

static constexpr size_t NumberedStubBytes = 16;
static layout::MpiCallee Stubbed[CYGNET_MPI_STUB_COUNT];

extern "C" __attribute__((visibility("hidden"))) char __cygnet_mpi_stubs[];
asm(CYGNET_NUMBERED_STUBS("__cygnet_mpi_stubs",
                          CYGNET_QUOTE(CYGNET_MPI_STUB_COUNT),
                          "__cygnet_intercept_mpi"));

/// A call with fewer arguments leaves other words in the later ones, which do
/// no harm. The stub's number comes in a register that MPI does not use.
extern "C" __attribute__((used, no_sanitize("address"))) MpiWord
__cygnet_intercept_mpi(MpiWord A, MpiWord B, MpiWord C, MpiWord D, MpiWord E,
                       MpiWord F, MpiWord G, MpiWord H, MpiWord I, MpiWord J,
                       MpiWord K, MpiWord L, MpiWord M, MpiWord N, MpiWord O,
                       MpiWord P, double Number) {
  MpiWord Arguments[] = {A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P};
  layout::MpiCallee &Callee = Stubbed[static_cast<int>(Number)];
  return interceptMpi(Callee, Arguments, Callee.Function, /*IsCompiled=*/false);
}

void *stubForMpi(void *Function, const char *Symbol) {
  static HandleTable<unsigned> BySymbol;
  static unsigned Count;
  HandleKey Key{reinterpret_cast<uintptr_t>(Symbol)};
  const unsigned *Known = BySymbol.find(Key);
  unsigned Number =
      Known && Stubbed[*Known].Function == Function ? *Known : Count;
  if (Number == Count) {
    if (Count == CYGNET_MPI_STUB_COUNT || !BySymbol.put(Key, Number))
      return nullptr;
    Stubbed[Count++] = {Function, Symbol, nullptr};
  }
  return __cygnet_mpi_stubs + size_t{Number} * NumberedStubBytes;
}

namespace {
class MpiCalls final : public Part {
  void start() override { ProgramsMpi.useLinked(); }
  void reset() override { clearMessages(); }
  void beforeExit() override { noteUnseenMpi(); }
  void restartInChild() override {
    MpiLock.resetInChild();
    restartMessagesInChild();
    forgetRequestsInChild();
    restartMpiSearchInChild();
  }
} AllMpiCalls;
} // namespace

Part &MpiPart = AllMpiCalls;

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

uintptr_t CYGNET_ENTRY(call_mpi)(layout::MpiCallee *Callee,
                                 uintptr_t *Arguments) {
  // A patched binding has given the caller a stub, and passing the interceptor
  // once is enough.
  void *Function = Callee->Function;
  if (size_t Number = (reinterpret_cast<uintptr_t>(Function) -
                       reinterpret_cast<uintptr_t>(__cygnet_mpi_stubs)) /
                      NumberedStubBytes;
      Number < CYGNET_MPI_STUB_COUNT)
    Function = Stubbed[Number].Function;
  return interceptMpi(*Callee, Arguments, Function, /*IsCompiled=*/true);
}

void CYGNET_ENTRY(skip_mpi)(const char *Symbol) {
  if (!Symbol)
    return IsAllMpiSkipped.store(true);
  uint64_t NameHash = MpiFunction(Symbol).NameHash;
  bool IsKnown = false;
  ScopedMpiLock Changing;
  for (auto *Known = NewestFunction; Known; Known = Known->Older)
    if (Known->NameHash == NameHash) {
      Known->IsSkipped.store(true);
      IsKnown = true;
    }
  if (KnownMpiFunction *Added = IsKnown ? nullptr : addFunction(Symbol))
    Added->IsSkipped.store(true);
}
