//===- IRFrontend.cpp - Source facts without an AST -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "placement/IRFrontend.h"
#include "placement/HookNames.h"
#include "placement/Outlined.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cygnet {

bool isFortran(const Module &M) { return M.getSourceFileName() == "FIRModule"; }

static bool callsSymbol(const Function &F, StringRef Symbol) {
  const Function *Callee = F.getParent()->getFunction(Symbol);
  return Callee && any_of(instructions(F), [&](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return Call && Call->getCalledOperand() == Callee;
         });
}

bool hasStockHooks(const Function &F) {
  return isHookName(F.getFnAttribute(StockEarlyEntry).getValueAsString()) ||
         isHookName(F.getFnAttribute(StockLateEntry).getValueAsString()) ||
         callsSymbol(F, EnterHook);
}

IRFrontend::IRFrontend(const Module &M)
    : M(M), Directory(currentDirectory()), IsFortran(isFortran(M)),
      HasStockHooks(!IsFortran && any_of(M, hasStockHooks)) {}

/// The variants 0, 1 and 2 of a constructor or destructor, else nothing. They
/// differ in one digit and demangle alike.
static SmallVector<std::string, 3> structorVariants(StringRef Symbol) {
  std::string Own = baseSymbol(Symbol).str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Own.c_str()) || !Demangler.isCtorOrDtor())
    return {};
  std::string Whole = demangle(Own);
  for (size_t At = 1; At < Own.size(); ++At) {
    if (!StringRef("CD").contains(Own[At - 1]) || Own[At] < '0' ||
        Own[At] > '2')
      continue;
    SmallVector<std::string, 3> Variants(3, Own);
    for (int Digit = 0; Digit < 3; ++Digit)
      Variants[Digit][At] = static_cast<char>('0' + Digit);
    if (demangle(Variants[1]) == Whole && demangle(Variants[2]) == Whole)
      return Variants;
  }
  return {Own};
}

Identity IRFrontend::identify(StringRef Symbol) const {
  Identity Who;
  Who.Symbols.emplace_back(Symbol);
  Who.Directory = Directory;
  Who.IsFortran = IsFortran;
  if (!IsFortran)
    Who.MainFile = M.getSourceFileName();
  const Function *F = M.getFunction(Symbol);
  const DISubprogram *Debug = F ? F->getSubprogram() : nullptr;
  if (Debug) {
    Who.Files.emplace_back(Debug->getFilename());
    Who.Line = Debug->getLine();
    if (absolutePath(Debug->getDirectory(), Directory) != Directory &&
        !Debug->getDirectory().empty())
      Who.Files.push_back(
          absolutePath(Debug->getFilename(), Debug->getDirectory()));
  }
  if (IsFortran && Symbol == "_QQmain")
    Who.SourceName =
        Debug && Debug->getName() != Symbol ? Debug->getName().lower() : "main";
  else if (IsFortran && Symbol.consume_back("_") && !Symbol.starts_with("_Q"))
    Who.SourceName = Symbol;
  else if (IsFortran && Debug && !Symbol.starts_with("_Q"))
    Who.SourceName = Debug->getName();
  return Who;
}

Identity IRFrontend::describeGenerated(const Function &F) {
  return identify(F.getName());
}

static bool hasGeneratedName(StringRef Symbol) {
  static constexpr StringRef Starts[] = {
      "_ZTh",      "_ZTv",     "_ZTc",         "_ZTW",       "_ZTH",
      "_GLOBAL__", "__clang_", "__cxx_global", "__tls_init", "__cuda_",
      "__hip_",    "__dtor_",  "_Fortran",     "__mlir_"};
  return any_of(Starts,
                [&](StringRef Start) { return Symbol.starts_with(Start); }) ||
         Symbol.contains(".__await_suspend_wrapper") ||
         Symbol.contains("__device_stub__") || hasOpenMPName(Symbol);
}

std::optional<SourceFacts> IRFrontend::describe(StringRef Symbol) {
  if (hasGeneratedName(Symbol) ||
      (IsFortran && (Symbol == "main" ||
                     (Symbol.starts_with("_QQ") && Symbol != "_QQmain"))))
    return std::nullopt;
  SourceFacts Facts{identify(Symbol)};
  SmallVector<std::string, 3> Variants = structorVariants(Symbol);
  append_range(Facts.Who.Symbols, Variants);
  Facts.IsDeviceLibrary =
      any_of(ArrayRef<StringRef>{"__kmpc_", "__nv_", "__ocml_", "__ockl_",
                                 "omp_", "_ZN4ompx"},
             [&](StringRef Start) { return Symbol.starts_with(Start); }) ||
      Symbol.contains("__fetch_builtin_");

  const Function *F = M.getFunction(Symbol);
  if (!F || F->isDeclaration())
    return Facts;
  if (callsSymbol(*F, EnterHook))
    Facts.NeverBecause = "it already calls the hooks";
  else if (HasStockHooks && !hasStockHooks(*F))
    Facts.NeverBecause = "Clang asked for no hooks in it";
  else if (Variants.size() == 1)
    Facts.NeverBecause = "it only forwards to an inherited constructor";
  else if (Symbol.contains("8__invokeE"))
    Facts.NeverBecause = "it only forwards to its lambda";
  Facts.IsForwarder = Variants.size() == 3 && Symbol != Variants[2] &&
                      (Symbol == Variants[0] || callsSymbol(*F, Variants[2]));
  return Facts;
}

std::string IRFrontend::recordedPath(StringRef Path) {
  return absolutePath(Path, Directory);
}

void IRFrontend::warn(const Finding &InList) {
  WithColor::warning(errs(), InList.place()) << InList.Message << '\n';
  WithColor::note() << InList.Fix << '\n';
}

void IRFrontend::warn(const Function *, const Twine &Message) {
  WithColor::warning(errs(), "cygnet") << Message << '\n';
}

} // namespace cygnet
