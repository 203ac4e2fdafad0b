//===- Plan.cpp - What a selected function is to get ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "cygnet/EntryPoints.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef PlanMetadata = CYGNET_ENTRY_NAME(plan);

void Plan::deferOn(Function &F) const {
  LLVMContext &Context = F.getContext();
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Value));
  };
  F.setMetadata(PlanMetadata,
                MDNode::get(Context, {Number(static_cast<unsigned>(Kind)),
                                      Number(MinSize), Number(IsOpaque),
                                      MDString::get(Context, Site)}));
}

std::optional<Plan> Plan::takeFrom(Function &F) {
  MDNode *Node = F.getMetadata(PlanMetadata);
  if (!Node)
    return std::nullopt;
  F.setMetadata(PlanMetadata, nullptr);
  auto Number = [&](unsigned Index) -> unsigned {
    return mdconst::extract<ConstantInt>(Node->getOperand(Index))
        ->getZExtValue();
  };
  return Plan{static_cast<ProbeKind>(Number(0)), Number(1), Number(2) != 0,
              cast<MDString>(Node->getOperand(3))->getString().str()};
}

} // namespace cygnet
