//===- SymbolReader.cpp - Source facts without an AST ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/SymbolReader.h"
#include "facts/CallGraph.h"
#include "facts/HookNames.h"
#include "facts/Hooks.h"
#include "facts/ModuleFacts.h"
#include "facts/OpenMPNames.h"
#include "facts/Target.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace cygnet {

SymbolReader::SymbolReader(const Module &M)
    : M(M), Directory(currentDirectory()), IsFortran(isFortran(M)),
      HasStockHooks(!IsFortran && any_of(M, hasStockHooks)) {}

/// Returns the symbols of the variants 0, 1 and 2 of a constructor or
/// destructor, which differ in one digit and demangle alike. Returns only its
/// own symbol for an inheriting constructor, and none for any other function.
static SmallVector<std::string, 3> structorVariants(StringRef Symbol) {
  std::string Base = baseSymbol(Symbol).str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Base.c_str()) || !Demangler.isCtorOrDtor())
    return {};
  std::string Demangled = demangle(Base);
  for (size_t Position = 1; Position < Base.size(); ++Position) {
    if (!StringRef("CD").contains(Base[Position - 1]) || Base[Position] < '0' ||
        Base[Position] > '2')
      continue;
    SmallVector<std::string, 3> Variants(3, Base);
    for (int Digit = 0; Digit < 3; ++Digit)
      Variants[Digit][Position] = static_cast<char>('0' + Digit);
    if (demangle(Variants[1]) == Demangled &&
        demangle(Variants[2]) == Demangled)
      return Variants;
  }
  return {Base};
}

Identity SymbolReader::identify(StringRef Symbol) const {
  Identity Id;
  Id.Symbols.emplace_back(Symbol);
  Id.Directory = Directory;
  Id.IsFortran = IsFortran;
  if (!IsFortran)
    Id.MainFile = M.getSourceFileName();
  const Function *F = M.getFunction(Symbol);
  const DISubprogram *Debug = F ? F->getSubprogram() : nullptr;
  if (Debug) {
    Id.Files.emplace_back(Debug->getFilename());
    Id.Line = Debug->getLine();
    if (absolutePath(Debug->getDirectory(), Directory) != Directory &&
        !Debug->getDirectory().empty())
      Id.Files.push_back(
          absolutePath(Debug->getFilename(), Debug->getDirectory()));
  }
  if (IsFortran && Symbol == FortranMainSymbol)
    Id.SourceName =
        Debug && Debug->getName() != Symbol ? Debug->getName().lower() : "main";
  else if (IsFortran && Symbol.consume_back("_") && !Symbol.starts_with("_Q"))
    Id.SourceName = Symbol;
  else if (IsFortran && Debug && !Symbol.starts_with("_Q"))
    Id.SourceName = Debug->getName();
  return Id;
}

static bool hasGeneratedName(StringRef Symbol) {
  static constexpr StringRef Prefixes[] = {
      "_ZTh",      "_ZTv",     "_ZTc",         "_ZTW",       "_ZTH",
      "_GLOBAL__", "__clang_", "__cxx_global", "__tls_init", "__cuda_",
      "__hip_",    "__dtor_",  "_Fortran",     "__mlir_"};
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Symbol.starts_with(Prefix); }) ||
         Symbol.contains(".__await_suspend_wrapper") ||
         Symbol.contains(KernelStubMark) || openmp::isGenerated(Symbol);
}

std::optional<SourceFacts> SymbolReader::describe(StringRef Symbol) {
  if (hasGeneratedName(Symbol) ||
      (IsFortran && (Symbol == "main" || (Symbol.starts_with("_QQ") &&
                                          Symbol != FortranMainSymbol))))
    return std::nullopt;
  SourceFacts Facts{identify(Symbol)};
  SmallVector<std::string, 3> Variants = structorVariants(Symbol);
  append_range(Facts.Id.Symbols, Variants);
  Facts.IsDeviceLibrary =
      any_of(ArrayRef<StringRef>{"__nv_", "__ocml_", "__ockl_"},
             [&](StringRef Prefix) { return Symbol.starts_with(Prefix); }) ||
      openmp::isRuntimeFunction(Symbol) || Symbol.contains("__fetch_builtin_");

  const Function *F = M.getFunction(Symbol);
  if (!F || F->isDeclaration())
    return Facts;
  Facts.IsMarkedUninstrumented = HasStockHooks && !hasStockHooks(*F);
  if (findCallTo(*F, EnterHook))
    Facts.NeverBecause = "it already calls the hooks";
  else if (Facts.IsMarkedUninstrumented)
    Facts.NeverBecause = "Clang asked for no hooks in it";
  else if (Variants.size() == 1)
    Facts.NeverBecause = "it only forwards to an inherited constructor";
  else if (Symbol.contains("8__invokeE"))
    Facts.NeverBecause = "it only forwards to its lambda";
  // Variant 2 holds the body. Variant 0 always calls another, and variant 1
  // does unless the class has virtual bases.
  Facts.IsForwarder = Variants.size() == 3 && Symbol != Variants[2] &&
                      (Symbol == Variants[0] || findCallTo(*F, Variants[2]));
  return Facts;
}

std::string SymbolReader::recordedPath(StringRef Path) {
  return absolutePath(Path, Directory);
}

} // namespace cygnet
