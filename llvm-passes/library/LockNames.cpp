//===- LockNames.cpp - A name for the lock that a call takes --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/KnownFunctions.h"
#include "library/Locks.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

bool isLockHelper(StringRef Symbol) {
  static const PatternSet Helpers = [] {
    PatternSet All;
    for (StringRef Pattern :
         {"std::{lock_guard,unique_lock,scoped_lock,shared_lock}::*",
          "std::*mutex*::*", "std::{lock,try_lock,__lock_first}",
          "std::__detail::__*lock_impl", "std::__glibcxx_rwlock_*",
          "std::__libcpp_*mutex_*", "__gthread_*mutex_*"})
      cantFail(All.add(Pattern, Syntax::Glob, 0));
    return All;
  }();
  bool IsHelper = false;
  // This spares most symbols the demangler.
  if (Symbol.contains("lock") || Symbol.contains("mutex"))
    Helpers.match(plainName(Symbol), [&](unsigned, bool) { IsHelper = true; });
  return IsHelper;
}

/// Returns whether \p Type may be a lock itself, and not a structure around
/// one. Only the timed and shared mutexes of libc++ are larger than every lock
/// of pthreads.
static bool mayBeLock(const DICompositeType &Type) {
  constexpr uint64_t LargestLockBits = 56 * 8;
  return Type.getSizeInBits() <= LargestLockBits ||
         (Type.getName().ends_with("_mutex") && Type.getScope() &&
          Type.getScope()->getName() == "__1");
}

/// Returns text such as `.shards[].lock`, for the lock at \p Offset in \p Type.
static std::string describeMember(const DIType *Type, uint64_t Offset) {
  std::string Path;
  for (uint64_t Bits = 8 * Offset; Type;) {
    if (const auto *Alias = dyn_cast<DIDerivedType>(Type)) {
      Type = Alias->getBaseType();
      continue;
    }
    const auto *Whole = dyn_cast<DICompositeType>(Type);
    if (!Whole || (!Bits && mayBeLock(*Whole)))
      break;
    if (Whole->getTag() == dwarf::DW_TAG_array_type)
      return Path + "[]";
    Type = nullptr;
    for (const DINode *Element : Whole->getElements()) {
      const auto *Member = dyn_cast<DIDerivedType>(Element);
      if (!Member || Member->isStaticMember() ||
          Bits - Member->getOffsetInBits() >= Member->getSizeInBits())
        continue;
      Path += Member->getName().empty() ? "" : "." + Member->getName().str();
      Bits -= Member->getOffsetInBits();
      Type = Member;
      break;
    }
  }
  return Path;
}

/// LTO and `-funique-internal-linkage-names` add suffixes to a symbol, but the
/// dot in C's `function.variable` is part of the name.
static std::string sourceName(const GlobalVariable &Variable) {
  StringRef Symbol = Variable.getName();
  Symbol = Symbol.split(".llvm.").first.split(".__uniq.").first;
  if (auto [Stem, Suffix] = Symbol.rsplit('.');
      !Suffix.empty() && all_of(Suffix, isDigit))
    Symbol = Stem;
  return withoutHiddenScopes(demangle(Symbol));
}

static const GlobalVariable *findVariable(const Value *Address) {
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
  return Variable && !Variable->isConstant() ? Variable : nullptr;
}

static void nameByVariable(const Value *Address, LockName &Name) {
  const GlobalVariable &Variable = *findVariable(Address);
  const Module &M = *Variable.getParent();
  SmallVector<DIGlobalVariableExpression *, 1> Debug;
  Variable.getDebugInfo(Debug);
  const DIGlobalVariable *Declared =
      Debug.empty() ? nullptr : Debug.front()->getVariable();
  APInt Offset(M.getDataLayout().getIndexTypeSizeInBits(Address->getType()), 0);
  bool IsFixed = Address->stripAndAccumulateConstantOffsets(
                     M.getDataLayout(), Offset,
                     /*AllowNonInbounds=*/true) == &Variable;
  Name.Variable = sourceName(Variable);
  if (!IsFixed || Variable.getValueType()->isArrayTy())
    Name.Variable += "[]";
  else if (Declared)
    Name.Variable += describeMember(Declared->getType(), Offset.getZExtValue());
  else if (!Offset.isZero())
    Name.Variable += "+" + utostr(Offset.getZExtValue());
  if (Declared ? Declared->isLocalToUnit() : Variable.hasLocalLinkage())
    Name.File = Declared ? absolutePath(Declared->getFilename(),
                                        Declared->getDirectory())
                         : M.getSourceFileName();
}

static void nameByPlace(const CallBase &Call, LockName &Name) {
  Name.Symbol = baseSymbol(Call.getFunction()->getName());
  for (const DILocation *Place = Call.getDebugLoc(); Place;
       Place = Place->getInlinedAt()) {
    const DISubprogram &Scope = *Place->getScope()->getSubprogram();
    StringRef Symbol = Scope.getLinkageName().empty() ? Scope.getName()
                                                      : Scope.getLinkageName();
    if (Place->getInlinedAt() && isLockHelper(Symbol))
      continue;
    // Line tables alone have no linkage names, so there a helper is recognised
    // by its file, a header of the C++ library.
    if (Place->getInlinedAt() && Place->getFilename().contains("/c++/"))
      continue;
    Name.Symbol = baseSymbol(Symbol);
    Name.File = absolutePath(Place->getFilename(), Place->getDirectory());
    Name.Line = Place->getLine();
    return;
  }
}

static LockName nameLock(const CallBase &Call, format::SiteKind Kind,
                         const Value *Address) {
  LockName Name{Kind};
  if (Address && findVariable(Address))
    nameByVariable(Address, Name);
  else
    nameByPlace(Call, Name);
  return Name;
}

LockName nameLock(const CallBase &Call, format::SiteKind Kind) {
  return nameLock(Call, Kind, Call.getArgOperand(0));
}

bool locksVariable(const CallBase &Call) {
  return findVariable(Call.getArgOperand(0));
}

std::optional<LockName> nameLockOfHelper(const CallBase &Call) {
  StringRef Symbol = Call.getCalledOperand()->getName();
  std::string Name = plainName(Symbol);
  if (StringRef(Name).contains("unlock") || StringRef(Name).contains("::~"))
    return std::nullopt;
  SmallVector<const Value *, 2> Variables;
  for (const Value *Argument : Call.args())
    if (Argument->getType()->isPointerTy() && findVariable(Argument))
      Variables.push_back(Argument);
  // These helpers take several locks under one name, so the name must not be
  // that of any one variable.
  bool TakesSeveral =
      Name == "std::lock" || Name == "std::try_lock" ||
      StringRef(Name).ends_with("lock_impl") ||
      (StringRef(Name).starts_with("std::scoped_lock") && Call.arg_size() > 2);
  bool IsShared = Symbol.contains("shared_") || Symbol.contains("rwlock");
  return nameLock(
      Call,
      IsShared ? format::SiteKind::ReadWriteLock : format::SiteKind::Mutex,
      Variables.size() == 1 && !TakesSeveral ? Variables.front() : nullptr);
}

} // namespace cygnet
