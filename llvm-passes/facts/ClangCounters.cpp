//===- ClangCounters.cpp - Clang's PGO counters in the IR -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/ClangCounters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/ProfileData/InstrProf.h"

using namespace llvm;

namespace cygnet {

bool isClangCounter(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         Call->getCalledFunction()->getName().starts_with("llvm.instrprof.");
}

SmallVector<StringRef> findUnemittedFunctions(const Module &M) {
  SmallVector<StringRef> PGONames;
  if (const GlobalVariable *Unused =
          M.getNamedGlobal(getCoverageUnusedNamesVarName()))
    for (Value *Entry : Unused->getInitializer()->operands())
      PGONames.push_back(getPGOFuncNameVarInitializer(
          cast<GlobalVariable>(Entry->stripPointerCasts())));
  return PGONames;
}

StringRef symbolOfPGOName(StringRef PGOName) {
  // The PGO name of a local function starts with its file.
  return PGOName.substr(PGOName.find_last_of(":;") + 1);
}

SmallVector<GlobalVariable *, 2> findCoverageRecords(Module &M,
                                                     uint64_t NameHash) {
  SmallVector<GlobalVariable *, 2> Records;
  // Clang appends `u` for a function that is used.
  for (const char *Suffix : {"", "u"})
    if (GlobalVariable *Record =
            M.getNamedGlobal("__covrec_" + utohexstr(NameHash) + Suffix))
      Records.push_back(Record);
  return Records;
}

} // namespace cygnet
