//===- CodeGenerator.cpp - Finding Clang's code generator -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/CodeGenerator.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include <typeinfo>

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

/// BackendConsumer's header is not installed, so only its name identifies it.
static ASTConsumer *findBackendConsumer(ASTConsumer &Consumer) {
  if (StringRef(typeid(Consumer).name()).contains("BackendConsumer"))
    return &Consumer;
  if (auto *Multiplex = dynamic_cast<MultiplexConsumer *>(&Consumer))
    for (const auto &Inner : consumersOf(*Multiplex))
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
    // action is out of reach. Any other action does as well.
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
