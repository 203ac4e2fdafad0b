//===- CoroutineProbe.cpp - The probe of a coroutine that may be a request ===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/CoroutineProbe.h"
#include "cygnet/EntryPoints.h"
#include "emit/Emitter.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/placement/Coroutines.h"

using namespace llvm;

namespace cygnet {

namespace {
class CoroutineEmitter final : public Emitter {
public:
  explicit CoroutineEmitter(Value *Site) : Site(Site) {}

  void start(IRBuilder<> &Builder, Boundaries &) override {
    static_assert(sizeof(layout::CoroutineOrigin) == 2 * sizeof(uint64_t));
    Value *Origin = emitCall(
        Builder, CYGNET_ENTRY_NAME(create_coroutine),
        StructType::get(Builder.getInt64Ty(), Builder.getPtrTy()), Site);
    Request = Builder.CreateExtractValue(Origin, 0);
    Creator = Builder.CreateExtractValue(Origin, 1);
  }

  State enter(IRBuilder<> &Builder) override {
    emitCall(Builder, CYGNET_ENTRY_NAME(enter_coroutine), Builder.getVoidTy(),
             {Site, Request, Creator});
    return {};
  }

  void land(IRBuilder<> &Builder, const State &) override {
    emitCall(Builder, CYGNET_ENTRY_NAME(land_in_coroutine),
             Builder.getVoidTy());
  }

  void exit(IRBuilder<> &Builder, const State &) override {
    emitCall(Builder, CYGNET_ENTRY_NAME(leave_coroutine), Builder.getVoidTy(),
             Builder.getInt32(endsCoroutine(*Builder.GetInsertPoint())));
  }

  bool movesThread() const override { return true; }
  bool entryNeedsLine() const override { return false; }

private:
  Value *Site, *Request = nullptr, *Creator = nullptr;
};
} // namespace

void insertCoroutineProbe(Function &F, BoundaryFinder &Finder,
                          const Plan &Planned) {
  CoroutineEmitter Code(
      emitSite(*F.getParent(), Planned.Code.Site, !F.hasExternalLinkage()));
  emitAtBoundaries(F, Finder, Code);
}

} // namespace cygnet
