//===- Plugin.cpp - The Clang plugin --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   clang -fplugin=cygnet-clang-19.so -finstrument-functions -fprofile-list=L
//
// Clang generates IR with no hooks and for no list. Just before the first pass,
// with the AST still at hand, Cygnet decides on every function that was
// emitted.
//===----------------------------------------------------------------------===//

#include "ASTFrontend.h"
#include "DeviceAnchor.h"
#include "Flags.h"
#include "Internals.h"
#include "KeepEmitted.h"
#include "Passes.h"
#include "llvm-passes/Compat.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cygnet {
namespace {

class Consumer final : public ASTConsumer, ASTMutationListener {
public:
  Consumer(CompilerInstance &Compiler, Request Wanted,
           std::unique_ptr<Selection> Lists)
      : Compiler(Compiler), Wanted(std::move(Wanted)), Lists(std::move(Lists)) {
  }

  void Initialize(ASTContext &) override {
    Generator = findCodeGenerator(Compiler);
    Source.emplace(Compiler, Generator, *Lists);
    if (!Generator)
      return;
    emptyProfileList(Compiler);
    if (Wanted.Settings.deviceMode() == DeviceMode::Count)
      declareDeviceAnchor(Compiler);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Each : Group)
      keepEmitted(*Each);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *Function) override {
    InlineDefinitions.push_back(Function);
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  void CompletedImplicitDefinition(const FunctionDecl *Function) override {
    if (!Function->isImplicit())
      InlineDefinitions.push_back(const_cast<FunctionDecl *>(Function));
  }

  void HandleTranslationUnit(ASTContext &) override {
    // After the main file, which a dependency file's writer expects first.
    for (const std::string &Path : llvm::concat<const std::string>(
             Wanted.Settings.Lists, Wanted.Settings.ScorepFilters))
      addDependency(Compiler, Path);
    reportFindings();
    if (!Generator)
      return;
    for (FunctionDecl *Function : InlineDefinitions)
      keepEmitted(*Function);
    CodeGenOptions &Flags = Compiler.getCodeGenOpts();
    FreesAST = Flags.ClearASTBeforeBackend;
    Flags.ClearASTBeforeBackend = false;
    Flags.PassBuilderCallbacks.emplace_back([this](llvm::PassBuilder &Builder) {
      registerPasses(Builder);
      runBeforeFirstPass(Builder, [this](llvm::Module &M) { run(M); });
    });
  }

private:
  void keepEmitted(Decl &Declared) {
    if (!Generator || Compiler.getDiagnostics().hasErrorOccurred())
      return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(Declared))
      for (Decl *Inner : cast<DeclContext>(Declared).decls())
        keepEmitted(*Inner);
    if (auto *Destructor = dyn_cast<CXXDestructorDecl>(&Declared)) {
      if (Wanted.Hooks == HookRequest::BeforeInlining ||
          Wanted.Settings.Profile)
        keepDestructor(*Destructor, *Generator,
                       [&](StringRef Symbol) { return isEarly(Symbol); });
    } else if (auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
      if (Wanted.Hooks != HookRequest::None)
        keepHook(*Function);
    }
  }

  bool isEarly(StringRef Symbol) {
    std::optional<SourceFacts> Facts = Source->describe(Symbol);
    if (!Facts || !Facts->NeverBecause.empty())
      return false;
    Verdict Choice = Lists->decide(Facts->Who, Section::Hooks);
    return Wanted.Settings.Profile ? Choice.IsNamed : Choice.isAllowed();
  }

  void reportFindings() {
    for (const Finding &Doubt : Lists->takeFindings())
      // The host's side of the same compile says it once for all.
      if (!isDeviceCompile(Compiler))
        Source->warn(Doubt);
  }

  void run(llvm::Module &M) {
    if (HasRun)
      return;
    HasRun = true;
    if (llvm::Error Failure = instrument(M, Wanted, *Lists, *Source))
      reportError(Compiler, std::move(Failure));
    reportFindings();
    Lists.reset();
    if (FreesAST)
      freeAST(Compiler);
  }

  CompilerInstance &Compiler;
  Request Wanted;
  std::unique_ptr<Selection> Lists;
  CodeGenerator *Generator = nullptr;
  std::optional<ASTFrontend> Source;
  std::vector<FunctionDecl *> InlineDefinitions;
  bool FreesAST = false;
  bool HasRun = false;
};

class PluginAction final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Given) override {
    Arguments = Given;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    llvm::Expected<Request> Wanted = takeOverFlags(Compiler, Arguments);
    std::unique_ptr<Selection> Lists;
    if (llvm::Error Failure =
            Wanted ? Selection::create(Wanted->Settings).moveInto(Lists)
                   : Wanted.takeError()) {
      reportError(Compiler, std::move(Failure));
      return std::make_unique<ASTConsumer>();
    }
    return std::make_unique<Consumer>(Compiler, std::move(*Wanted),
                                      std::move(Lists));
  }

  std::vector<std::string> Arguments;
};

} // namespace
} // namespace cygnet

static const FrontendPluginRegistry::Add<cygnet::PluginAction>
    Registration("cygnet", "selective function hooks and call-path probes");

// For `-fpass-plugin`, which reaches the later steps of a split compile.
extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "cygnet", CYGNET_VERSION,
          cygnet::registerPasses};
}
