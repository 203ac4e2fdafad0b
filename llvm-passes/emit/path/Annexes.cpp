//===- Annexes.cpp - Adding to a counter of the current path --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/Annexes.h"
#include "cygnet/Layout.h"
#include "emit/IRHelpers.h"
#include "emit/path/CallCounter.h"
#include "emit/path/EnterCall.h"
#include "emit/path/ThreadSlots.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

void AnnexCounter::addByRuntime(Instruction &Next, Value *Amount) const {
  IRBuilder<> Builder(&Next);
  emitCountingCall(Builder, Usual, Anywhere, Amount, Builder.getVoidTy());
}

void AnnexCounter::add(Instruction &Next, Value *Amount,
                       Value *NeedsRuntime) const {
  using layout::Edge;
  if (Next.getFunction()->hasOptNone())
    return addByRuntime(Next, Amount);

  uint64_t Id = layout::annexId(static_cast<uint8_t>(Record));
  IRBuilder<> Builder(&Next);
  Value *Row = loadCurrentRow(Builder);
  auto EdgeField = [&](size_t Offset) {
    return emitFieldAddress(Builder, Row,
                            layout::placeOf(Id) * sizeof(Edge) + Offset);
  };
  Value *Key = emitUncheckedLoad(Builder, Builder.getInt32Ty(),
                                 EdgeField(offsetof(Edge, Key)));
  Value *Misses =
      Builder.CreateICmpNE(Key, Builder.getInt32(layout::keyOf(Id)));
  Instruction *Miss = nullptr, *Hit = nullptr;
  SplitBlockAndInsertIfThenElse(
      NeedsRuntime ? Builder.CreateOr(Misses, NeedsRuntime) : Misses, &Next,
      &Miss, &Hit, unlikelyWeights(Next.getContext()));
  Builder.SetInsertPoint(Hit);
  emitIncrement(Builder, EdgeField(offsetof(Edge, Calls)), /*IsFinal=*/true,
                Amount);
  Builder.SetInsertPoint(Miss);
  if (SkipsUncollected)
    Miss = SplitBlockAndInsertIfThen(emitIsCollecting(Builder, Row), Miss,
                                     /*Unreachable=*/false);
  addByRuntime(*Miss, Amount);
}

} // namespace cygnet
