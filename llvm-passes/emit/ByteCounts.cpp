//===- ByteCounts.cpp - The bytes of allocations and of MPI calls ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ByteCounts.h"
#include "cygnet/EntryPoints.h"
#include "emit/CallCounter.h"
#include "emit/EnterCall.h"
#include "emit/IRHelpers.h"
#include "emit/ThreadSlots.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

/// This is a probe without a move, which adds bytes in place of one call.
static void addBytesBefore(Instruction &Next, Value *Bytes) {
  using layout::Edge;
  IRBuilder<> Builder(&Next);
  if (Next.getFunction()->hasOptNone())
    return emitAddBytesCall(Builder, Bytes);

  Value *Row = loadCurrentRow(Builder);
  auto EdgeField = [&](size_t Offset) {
    return emitFieldAddress(
        Builder, Row, layout::placeOf(layout::BytesId) * sizeof(Edge) + Offset);
  };
  Value *Key = emitUncheckedLoad(Builder, Builder.getInt32Ty(),
                                 EdgeField(offsetof(Edge, Key)));
  Instruction *Miss = nullptr, *Hit = nullptr;
  // The runtime decides whether a very large amount is believable.
  Value *IsLarge = Builder.CreateICmpUGT(Bytes, Builder.getInt64(1 << 30));
  Value *HasNoEdge = Builder.CreateICmpNE(
      Key, Builder.getInt32(layout::keyOf(layout::BytesId)));
  SplitBlockAndInsertIfThenElse(Builder.CreateOr(HasNoEdge, IsLarge), &Next,
                                &Miss, &Hit,
                                unlikelyWeights(Next.getContext()));
  Builder.SetInsertPoint(Hit);
  emitIncrement(Builder, EdgeField(offsetof(Edge, Calls)), /*IsFinal=*/true,
                Bytes);
  Builder.SetInsertPoint(Miss);
  Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      emitIsCollecting(Builder, Row), Miss, /*Unreachable=*/false));
  emitAddBytesCall(Builder, Bytes);
}

static void countAllocation(CallInst &Call, const LibraryFunction &Callee) {
  IRBuilder<> Builder(&Call);
  auto Argument = [&](unsigned Position) {
    return Builder.CreateZExtOrTrunc(Call.getArgOperand(Position),
                                     Builder.getInt64Ty());
  };
  Value *Bytes = Argument(Callee.Size);
  // A product that overflows must stay too large to be believed.
  if (Callee.Count != layout::NoArgument)
    Bytes = Builder.CreateIntrinsic(
        Builder.getInt64Ty(), Intrinsic::umul_fix_sat,
        {Bytes, Argument(Callee.Count), /*Scale=*/Builder.getInt32(0)});
  addBytesBefore(Call, Bytes);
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

namespace {
/// Emits the code after an MPI call.
class MpiCounter {
public:
  MpiCounter(CallInst &Call, layout::MpiSignature Signature);
  void count();

private:
  Value *asWord(Value *Argument);
  Value *loadInteger(Value *Argument, bool IsWide = false);
  void continueIf(Value *Condition, MDNode *Weights = nullptr);
  Value *emitTypeSize(Value *Type);
  void countInline();
  void countInRuntime();

  CallInst &Call;
  layout::MpiSignature Signature;
  bool IsFortran;
  IRBuilder<> Builder;
  /// These are the first two arguments of the runtime's entry points.
  Value *Described, *Symbols;
  Value *Status;
};
} // namespace

/// Fortran passes the lengths of strings after the last argument of the source.
static Value *lastPointerArgument(const CallInst &Call) {
  for (Value *Argument : reverse(Call.args()))
    if (Argument->getType()->isPointerTy())
      return Argument;
  llvm_unreachable("the arguments were checked against the signature");
}

MpiCounter::MpiCounter(CallInst &Call, layout::MpiSignature Signature)
    : Call(Call), Signature(Signature), IsFortran(Signature.isFortran()),
      Builder(Call.getNextNode()),
      Symbols(&findOrAddMpiSymbols(*Call.getModule(), IsFortran)),
      Status(IsFortran ? lastPointerArgument(Call) : &Call) {
  // An array of types is a pointer under either kind of handle.
  const layout::MpiBuffer &First = Signature.Buffers[0];
  unsigned Handle = First.HasTypes ? Signature.Communicator : First.Type;
  if (!IsFortran && Call.getArgOperand(Handle)->getType()->isPointerTy())
    Signature.Binding = layout::MpiBinding::PointerHandles;
  static_assert(std::has_unique_object_representations_v<layout::MpiSignature>);
  Constant *Bytes = ConstantDataArray::getRaw(
      {reinterpret_cast<const char *>(&Signature), sizeof(Signature)},
      sizeof(Signature), Builder.getInt8Ty());
  GlobalVariable &Copy = createConstant(*Call.getModule(), Bytes->getType(),
                                        "cygnet.mpi", /*IsShared=*/false);
  Copy.setInitializer(Bytes);
  Described = &Copy;
}

Value *MpiCounter::asWord(Value *Argument) {
  if (Argument->getType()->isPointerTy())
    return Builder.CreatePtrToInt(Argument, Builder.getInt64Ty());
  return Argument->getType()->isIntegerTy()
             ? Builder.CreateSExtOrTrunc(Argument, Builder.getInt64Ty())
             : Builder.getInt64(0);
}

Value *MpiCounter::loadInteger(Value *Argument, bool IsWide) {
  Type *Integer = Builder.getIntNTy(IsWide ? 64 : 32);
  return asWord(IsFortran ? emitUncheckedLoad(Builder, Integer, Argument)
                          : Argument);
}

void MpiCounter::continueIf(Value *Condition, MDNode *Weights) {
  Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      Condition, Builder.GetInsertPoint(), /*Unreachable=*/false, Weights));
}

Value *MpiCounter::emitTypeSize(Value *Type) {
  auto *Cache = new GlobalVariable(
      *Call.getModule(), Builder.getInt64Ty(), /*isConstant=*/false,
      GlobalValue::PrivateLinkage, Builder.getInt64(0), "cygnet.mpi.type");
  LoadInst *Cached = emitUncheckedLoad(Builder, Builder.getInt64Ty(), Cache);
  Cached->setAtomic(AtomicOrdering::Monotonic);
  Value *Known =
      Builder.CreateAnd(Cached, (1 << layout::MpiCachedSizeBits) - 1);
  Instruction *Next = &*Builder.GetInsertPoint();
  BasicBlock *Hit = Builder.GetInsertBlock();
  continueIf(Builder.CreateICmpNE(
                 Builder.CreateLShr(Cached, layout::MpiCachedSizeBits), Type),
             unlikelyWeights(Call.getContext()));
  CallInst *Asked =
      emitCall(Builder, CYGNET_ENTRY_NAME(mpi_type_size), Builder.getInt64Ty(),
               {Described, Symbols, Type, Cache});
  Builder.SetInsertPoint(Next);
  PHINode *Size = Builder.CreatePHI(Builder.getInt64Ty(), 2);
  Size->addIncoming(Known, Hit);
  Size->addIncoming(Asked, Asked->getParent());
  return Size;
}

void MpiCounter::countInline() {
  if (IsFortran) {
    // With the module mpi_f08, a program need not pass the status.
    AllocaInst *Success =
        createLocal(*Call.getFunction(), Builder.getInt32Ty());
    Builder.CreateStore(Builder.getInt32(0), Success);
    Status =
        Builder.CreateSelect(Builder.CreateIsNull(Status), Success, Status);
  }
  continueIf(Builder.CreateIsNull(loadInteger(Status)));
  const layout::MpiBuffer &Buffer = Signature.Buffers[0];
  Value *Count =
      loadInteger(Call.getArgOperand(Buffer.Count), Signature.HasLargeCounts);
  continueIf(Builder.CreateICmpSGT(Count, Builder.getInt64(0)));
  Value *Size = emitTypeSize(loadInteger(Call.getArgOperand(Buffer.Type)));
  Value *Bytes = Builder.CreateMul(Count, Size);
  addBytesBefore(*Builder.GetInsertPoint(), Bytes);
}

void MpiCounter::countInRuntime() {
  auto *Words = ArrayType::get(Builder.getInt64Ty(), Call.arg_size());
  AllocaInst *Arguments = createLocal(*Call.getFunction(), Words);
  Instruction *After = &*Builder.GetInsertPoint();
  Builder.SetInsertPoint(&Call);
  for (auto [Position, Argument] : enumerate(Call.args()))
    Builder.CreateStore(asWord(Argument), Builder.CreateConstInBoundsGEP2_64(
                                              Words, Arguments, 0, Position));
  Builder.SetInsertPoint(After);
  emitCall(Builder, CYGNET_ENTRY_NAME(add_mpi_bytes), Builder.getVoidTy(),
           {Described, Symbols, Arguments, asWord(Status)});
}

/// Point-to-point calls, whose latency matters most, have one plain buffer.
void MpiCounter::count() {
  const auto &[First, Second] = Signature.Buffers;
  if (First.Extent == layout::MpiExtent::Whole &&
      First.Role == layout::MpiRole::All && First.Count != layout::NoArgument &&
      Second.Extent == layout::MpiExtent::None)
    countInline();
  else
    countInRuntime();
}

void countBytes(CallInst &Call, const LibraryFunction &Callee) {
  if (Callee.Size != layout::NoArgument)
    countAllocation(Call, Callee);
  else if (Callee.Mpi)
    MpiCounter(Call, *Callee.Mpi).count();
}

} // namespace cygnet
