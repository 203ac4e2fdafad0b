//===- CoverageRecords.cpp - The names of coverage records ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/CoverageRecords.h"
#include "facts/ClangCounters.h"
#include "selection/Quote.h"
#include "llvm/IR/Constants.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/TargetParser/Triple.h"

namespace cygnet {

llvm::Error checkCoverageRecords(llvm::Module &M) {
  std::string RecordSection = llvm::getInstrProfSectionName(
      llvm::IPSK_covfun, llvm::Triple(M.getTargetTriple()).getObjectFormat());
  for (const llvm::GlobalVariable &Record : M.globals()) {
    if (Record.getSection() != RecordSection || !Record.hasInitializer())
      continue;
    // A record starts with the hash of its function's PGO name.
    const auto *NameHash = llvm::dyn_cast_or_null<llvm::ConstantInt>(
        Record.getInitializer()->getAggregateElement(0U));
    if (!NameHash || findCoverageRecords(M, NameHash->getZExtValue()).empty())
      return llvm::createStringError(
          "cannot tell which function the coverage record " +
          quote(Record.getName()) +
          " is for, so lists do not work with this Clang's coverage");
  }
  return llvm::Error::success();
}

} // namespace cygnet
