//===- ByteCounts.cpp - The bytes of allocations and of MPI calls ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ByteCounts.h"
#include "cygnet/EntryPoints.h"
#include "emit/CallCounter.h"
#include "emit/EnterCall.h"
#include "emit/IRHelpers.h"
#include "emit/Roots.h"
#include "emit/ThreadSlots.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

/// This is a probe without a move, which adds bytes in place of one call.
static void countAllocation(CallInst &Call, const LibraryFunction &Callee) {
  using layout::Edge;
  IRBuilder<> Builder(&Call);
  auto Argument = [&](unsigned Position) {
    return Builder.CreateZExtOrTrunc(Call.getArgOperand(Position),
                                     Builder.getInt64Ty());
  };
  Value *Bytes = Argument(Callee.Size);
  if (Callee.Count != layout::NoArgument)
    Bytes = Builder.CreateMul(Bytes, Argument(Callee.Count));
  if (Call.getFunction()->hasOptNone())
    return emitAddBytesCall(Builder, Bytes);

  Value *Row = loadCurrentRow(Builder);
  auto EdgeField = [&](size_t Offset) {
    return emitFieldAddress(
        Builder, Row, layout::placeOf(layout::BytesId) * sizeof(Edge) + Offset);
  };
  Value *Key = emitUncheckedLoad(Builder, Builder.getInt32Ty(),
                                 EdgeField(offsetof(Edge, Key)));
  Instruction *Miss = nullptr, *Hit = nullptr;
  SplitBlockAndInsertIfThenElse(
      Builder.CreateICmpNE(Key,
                           Builder.getInt32(layout::keyOf(layout::BytesId))),
      &Call, &Miss, &Hit, unlikelyWeights(Call.getContext()));
  Builder.SetInsertPoint(Hit);
  emitIncrement(Builder, EdgeField(offsetof(Edge, Calls)), /*IsFinal=*/true,
                Bytes);
  Builder.SetInsertPoint(Miss);
  Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      emitIsCollecting(Builder, Row), Miss, /*Unreachable=*/false));
  emitAddBytesCall(Builder, Bytes);
}

/// The references are weak, since a stand-in for MPI may lack these symbols.
static GlobalVariable &findOrAddMpiSymbols(Module &M, bool IsFortran) {
  StringRef Name = IsFortran ? "cygnet.mpi.fortran" : "cygnet.mpi.c";
  if (GlobalVariable *Earlier = M.getNamedGlobal(Name))
    return *Earlier;
  IRBuilder<> Builder(M.getContext());
  SmallVector<Constant *> Symbols;
  for (StringRef InC : layout::MpiFunctionNames) {
    std::string Symbol = IsFortran ? InC.lower() + "_" : InC.str();
    GlobalValue *Known = M.getNamedValue(Symbol);
    Symbols.push_back(
        Known ? Known
              : Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                                 GlobalValue::ExternalWeakLinkage, Symbol, M));
  }
  for (StringRef Symbol : layout::MpiVariableNames) {
    Constant *Known = IsFortran
                          ? cast_or_null<Constant>(M.getNamedValue(Symbol))
                          : ConstantPointerNull::get(Builder.getPtrTy());
    Symbols.push_back(
        Known ? Known
              : new GlobalVariable(M, Builder.getPtrTy(), /*isConstant=*/false,
                                   GlobalValue::ExternalWeakLinkage, nullptr,
                                   Symbol));
  }
  assert(Symbols.size() == layout::MpiSymbolCount && "each needs a name");
  auto *Form = ArrayType::get(Builder.getPtrTy(), Symbols.size());
  GlobalVariable &Table = createConstant(M, Form, Name, /*IsShared=*/false);
  Table.setInitializer(ConstantArray::get(Form, Symbols));
  Table.setAlignment(Align(alignof(void *)));
  // In read-only data, the variables would need copy relocations.
  Table.setConstant(false);
  return Table;
}

static void countMpiBuffers(CallInst &Call, layout::MpiSignature Signature) {
  Module &M = *Call.getModule();
  IRBuilder<> Builder(&Call);
  auto AsWord = [&](Value *Argument) -> Value * {
    if (Argument->getType()->isPointerTy())
      return Builder.CreatePtrToInt(Argument, Builder.getInt64Ty());
    return Argument->getType()->isIntegerTy()
               ? Builder.CreateSExtOrTrunc(Argument, Builder.getInt64Ty())
               : Builder.getInt64(0);
  };
  auto *Words = ArrayType::get(Builder.getInt64Ty(), Call.arg_size());
  AllocaInst *Arguments = createLocal(*Call.getFunction(), Words);
  for (auto [Position, Argument] : enumerate(Call.args()))
    Builder.CreateStore(AsWord(Argument), Builder.CreateConstInBoundsGEP2_64(
                                              Words, Arguments, 0, Position));

  bool IsFortran = Signature.Binding == layout::MpiBinding::Fortran;
  // An array of types is a pointer under either kind of handle.
  const layout::MpiBuffer &First = Signature.Buffers[0];
  unsigned Handle = First.HasTypes ? Signature.Communicator : First.Type;
  if (!IsFortran && Call.getArgOperand(Handle)->getType()->isPointerTy())
    Signature.Binding = layout::MpiBinding::PointerHandles;
  static_assert(std::has_unique_object_representations_v<layout::MpiSignature>);
  Constant *Bytes = ConstantDataArray::getRaw(
      {reinterpret_cast<const char *>(&Signature), sizeof(Signature)},
      sizeof(Signature), Builder.getInt8Ty());
  GlobalVariable &Described =
      createConstant(M, Bytes->getType(), "cygnet.mpi", /*IsShared=*/false);
  Described.setInitializer(Bytes);

  Builder.SetInsertPoint(Call.getNextNode());
  Value *Status = IsFortran ? Call.getArgOperand(Call.arg_size() - 1) : &Call;
  emitCall(Builder, CYGNET_ENTRY_NAME(add_mpi_bytes), Builder.getVoidTy(),
           {&Described, &findOrAddMpiSymbols(M, IsFortran), Arguments,
            AsWord(Status)});
}

void countBytes(CallInst &Call, const LibraryFunction &Callee) {
  if (Callee.Size != layout::NoArgument)
    countAllocation(Call, Callee);
  else if (Callee.Mpi)
    countMpiBuffers(Call, *Callee.Mpi);
}

} // namespace cygnet
