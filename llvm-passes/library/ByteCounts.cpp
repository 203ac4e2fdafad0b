//===- ByteCounts.cpp - The bytes of allocations and of MPI calls ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/path/Annexes.h"
#include "library/Wrappers.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

static void countSizeArguments(CallInst &Call, const LibraryFunction &Callee) {
  IRBuilder<> Builder(&Call);
  auto Argument = [&](unsigned Position) {
    return Builder.CreateZExtOrTrunc(Call.getArgOperand(Position),
                                     Builder.getInt64Ty());
  };
  Value *Bytes = Argument(Callee.Size);
  // The multiplication saturates, so that the runtime rejects a product that
  // overflows as too large.
  if (Callee.Count != layout::NoArgument)
    Bytes = Builder.CreateIntrinsic(
        Builder.getInt64Ty(), Intrinsic::umul_fix_sat,
        {Bytes, Argument(Callee.Count), /*Scale=*/Builder.getInt32(0)});
  // The runtime decides whether a very large amount is believable.
  AnnexCounter{format::Tag::Bytes, CYGNET_ENTRY_NAME(add_bytes),
               CYGNET_ENTRY_NAME(add_bytes_anywhere)}
      .add(Call, Bytes,
           Builder.CreateICmpUGT(Bytes, Builder.getInt64(1 << 30)));
}

/// Returns the table of the MPI functions and variables that the runtime needs
/// to count bytes. The references are weak, since a stub MPI library may lack
/// these symbols.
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

/// Returns the error code's argument in a Fortran call of MPI. Only the hidden
/// lengths of strings, which are integers, come after it.
static Value *lastPointerArgument(const CallInst &Call) {
  for (Value *Argument : reverse(Call.args()))
    if (Argument->getType()->isPointerTy())
      return Argument;
  llvm_unreachable("the arguments were checked against the signature");
}

static GlobalVariable &emitSignature(CallInst &Call,
                                     layout::MpiSignature Signature) {
  // MPI's handles are integers or pointers, and one argument shows which. An
  // array of types is a pointer either way, so then the communicator is used.
  const layout::MpiBuffer &First = Signature.Buffers[0];
  unsigned Handle = First.HasTypes ? Signature.Communicator : First.Type;
  if (!Signature.isFortran() &&
      Call.getArgOperand(Handle)->getType()->isPointerTy())
    Signature.Binding = layout::MpiBinding::PointerHandles;
  static_assert(std::has_unique_object_representations_v<layout::MpiSignature>);
  Constant *Bytes = ConstantDataArray::getRaw(
      {reinterpret_cast<const char *>(&Signature), sizeof(Signature)},
      sizeof(Signature), Type::getInt8Ty(Call.getContext()));
  GlobalVariable &Copy = createConstant(*Call.getModule(), Bytes->getType(),
                                        "cygnet.mpi", /*IsShared=*/false);
  Copy.setInitializer(Bytes);
  return Copy;
}

static Value *asWord(IRBuilder<> &Builder, Value *Argument) {
  if (Argument->getType()->isPointerTy())
    return Builder.CreatePtrToInt(Argument, Builder.getInt64Ty());
  return Argument->getType()->isIntegerTy()
             ? Builder.CreateSExtOrTrunc(Argument, Builder.getInt64Ty())
             : Builder.getInt64(0);
}

/// Emits code that passes the arguments of \p Call to the runtime once the call
/// has returned.
static void countMpiBytes(CallInst &Call, layout::MpiSignature Signature) {
  IRBuilder<> Builder(&Call);
  auto *Words = ArrayType::get(Builder.getInt64Ty(), Call.arg_size());
  AllocaInst *Arguments = createLocal(*Call.getFunction(), Words);
  for (auto [Position, Argument] : enumerate(Call.args()))
    Builder.CreateStore(
        asWord(Builder, Argument),
        Builder.CreateConstInBoundsGEP2_64(Words, Arguments, 0, Position));
  Builder.SetInsertPoint(Call.getNextNode());
  bool IsFortran = Signature.isFortran();
  emitCall(Builder, CYGNET_ENTRY_NAME(add_mpi_bytes), Builder.getVoidTy(),
           {&emitSignature(Call, Signature),
            &findOrAddMpiSymbols(*Call.getModule(), IsFortran), Arguments,
            asWord(Builder, IsFortran ? lastPointerArgument(Call) : &Call)});
}

void countBytes(CallInst &Call, const LibraryFunction &Callee) {
  if (Callee.Size != layout::NoArgument)
    countSizeArguments(Call, Callee);
  else if (Callee.Mpi)
    countMpiBytes(Call, *Callee.Mpi);
}

} // namespace cygnet
