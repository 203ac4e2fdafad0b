//===- CodeGenerator.cpp - Finding Clang's code generator -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/CodeGenerator.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include <cstring>
#include <dlfcn.h>

using namespace clang;

namespace cygnet {

// MultiplexConsumer::Consumers is not public. The arguments of an explicit
// instantiation are exempt from access checks, so a friend can pass it out.
using ConsumerList = std::vector<std::unique_ptr<ASTConsumer>>;
const ConsumerList &consumersOf(const MultiplexConsumer &Multiplex);
template <ConsumerList MultiplexConsumer::*Member> struct MultiplexAccess {
  friend const ConsumerList &consumersOf(const MultiplexConsumer &Multiplex) {
    return Multiplex.*Member;
  }
};
template struct MultiplexAccess<&MultiplexConsumer::Consumers>;

/// Returns whether the class of \p Consumer has the vtable \p Symbol. In the
/// Itanium ABI, an object starts with a pointer to the third word of its
/// vtable.
static bool hasVTable(const ASTConsumer &Consumer, const char *Symbol) {
  const auto *Table = static_cast<void *const *>(dlsym(RTLD_DEFAULT, Symbol));
  void *const *Functions = nullptr;
  std::memcpy(static_cast<void *>(&Functions),
              static_cast<const void *>(&Consumer), sizeof(Functions));
  return Table && Functions == Table + 2;
}

static ASTConsumer *findBackendConsumer(ASTConsumer &Consumer) {
  if (hasVTable(Consumer, "_ZTVN5clang15BackendConsumerE"))
    return &Consumer;
  if (hasVTable(Consumer, "_ZTVN5clang17MultiplexConsumerE"))
    for (const auto &Inner :
         consumersOf(static_cast<MultiplexConsumer &>(Consumer)))
      if (ASTConsumer *Backend = findBackendConsumer(*Inner))
        return Backend;
  return nullptr;
}

static bool emitsCode(const CompilerInstance &Compiler) {
  return llvm::is_contained({frontend::EmitAssembly, frontend::EmitBC,
                             frontend::EmitLLVM, frontend::EmitLLVMOnly,
                             frontend::EmitCodeGenOnly, frontend::EmitObj},
                            Compiler.getFrontendOpts().ProgramAction);
}

llvm::Expected<CodeGenerator *> findCodeGenerator(CompilerInstance &Compiler) {
  CodeGenerator *Generator = nullptr;
  if (ASTConsumer *Backend = findBackendConsumer(Compiler.getASTConsumer())) {
    // Only a CodeGenAction can ask the consumer for its generator, and the real
    // action is out of reach. A temporary action that points to the same
    // consumer does as well.
    EmitLLVMOnlyAction Proxy;
    Proxy.BEConsumer = reinterpret_cast<BackendConsumer *>(Backend);
    Generator = Proxy.getCodeGenerator();
  }
  if (!Generator && emitsCode(Compiler))
    return llvm::createStringError(
        "cannot find Clang's code generator, so nothing would be "
        "instrumented; this Clang, or this way of running it, is not "
        "supported");
  return Generator;
}

} // namespace cygnet
