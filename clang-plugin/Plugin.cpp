//===- Plugin.cpp - The Clang plugin --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   clang -fplugin=cygnet-clang-19.so -finstrument-functions -fprofile-list=L
//
// The plugin makes Clang generate IR without hooks, and as if there were no
// list. Just before the first pass, with the AST still alive, `cygnet-plan`
// decides on every function that was emitted.
//===----------------------------------------------------------------------===//

#include "ClangArguments.h"
#include "Instrument.h"
#include "Pipeline.h"
#include "clang-plugin/ASTReader.h"
#include "clang-plugin/ClangDiagnostics.h"
#include "clang-plugin/Flags.h"
#include "clang-plugin/internals/CodeGenerator.h"
#include "clang-plugin/internals/CoverageRecords.h"
#include "clang-plugin/internals/Dependencies.h"
#include "clang-plugin/internals/DeviceAnchor.h"
#include "clang-plugin/internals/FirstPass.h"
#include "clang-plugin/internals/FreeAST.h"
#include "clang-plugin/internals/KeepEmitted.h"
#include "clang-plugin/internals/ProfileList.h"
#include "clang-plugin/internals/SourceLines.h"
#include "llvm-passes/Compat.h"
#include "plan/Mode.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cygnet {
namespace {

/// Sees each declaration just before Clang's code generator does.
class Consumer final : public ASTConsumer, ASTMutationListener {
public:
  Consumer(CompilerInstance &Compiler, std::vector<std::string> Arguments,
           CompileFlags Flags, std::unique_ptr<Selection> Lists)
      : Compiler(Compiler), Arguments(std::move(Arguments)),
        Flags(std::move(Flags)), Lists(std::move(Lists)) {}

  void Initialize(ASTContext &) override {
    check(findCodeGenerator(Compiler).moveInto(Generator));
    Warnings.emplace(Compiler, Generator, Lists->rules());
    if (!Generator)
      return;
    Source.emplace(Compiler, *Generator, *Lists);
    check(emptyProfileList(Compiler));
    if (Flags.Opts.deviceMode() == DeviceMode::Count)
      declareDeviceAnchor(Compiler);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Declared : Group)
      keepEmitted(*Declared);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *Function) override {
    InlineDefinitions.push_back(Function);
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  /// Sema calls this when it gives a body to a `= default` member.
  void CompletedImplicitDefinition(const FunctionDecl *Function) override {
    if (!Function->isImplicit())
      InlineDefinitions.push_back(const_cast<FunctionDecl *>(Function));
  }

  void HandleTranslationUnit(ASTContext &) override {
    // The lists are added this late because a dependency file's writer expects
    // the main file to come first.
    for (const std::string &Path : llvm::concat<const std::string>(
             Flags.Opts.Filter.Lists, Flags.Opts.Filter.ScorepFilters))
      check(addDependency(Compiler, Path));
    reportListWarnings();
    if (!Generator)
      return;
    for (FunctionDecl *Function : InlineDefinitions)
      keepEmitted(*Function);
    MustFreeAST = retainAST(Compiler);
    planBeforeFirstPass(Compiler, Arguments, Flags.needsCygnet(),
                        [this](llvm::Module &M) { plan(M); });
  }

private:
  void check(llvm::Error Failure) {
    reportIfError(Compiler, std::move(Failure));
  }

  void keepEmitted(Decl &Declared) {
    if (!Generator || Compiler.getDiagnostics().hasErrorOccurred())
      return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(Declared))
      for (Decl *Inner : cast<DeclContext>(Declared).decls())
        keepEmitted(*Inner);
    if (auto *Destructor = dyn_cast<CXXDestructorDecl>(&Declared)) {
      if (mayProbeEarly())
        check(keepDestructor(*Destructor, *Generator, [&](StringRef Symbol) {
          return isProbedEarly(Symbol);
        }));
    } else if (auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
      if (Flags.Hooks != HookFlag::None)
        keepHook(*Function);
    }
  }

  /// Returns whether this compile probes any function before inlining; one that
  /// a rule names is the likeliest. If not, no destructor needs to be mangled
  /// and looked up.
  bool mayProbeEarly() const {
    Verdict Named;
    Named.IsNamed = true;
    return willBeProbedEarly(Flags, Named);
  }

  bool isProbedEarly(StringRef Symbol) {
    std::optional<SourceFacts> Facts = Source->describe(Symbol);
    return Facts && Facts->NeverBecause.empty() &&
           willBeProbedEarly(Flags, Lists->decide(Facts->Id, Section::Hooks));
  }

  void reportListWarnings() {
    for (const ListWarning &Warning : Lists->takeWarnings())
      // The host's side of the same compile gives the same warnings.
      if (!isDeviceCompile(Compiler))
        Warnings->warn(Warning);
  }

  void plan(llvm::Module &M) {
    assert(Lists && Source && "planning needs the lists and the AST");
    const CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
    check(checkSourceLines(CodeGen, M));
    if (CodeGen.CoverageMapping)
      check(checkCoverageRecords(M));
    check(instrument(M, Flags, *Lists, *Source, *Warnings));
    reportListWarnings();
    // Free the lists and the AST, so that the optimiser can use their memory.
    Lists.reset();
    Source.reset();
    if (MustFreeAST)
      check(freeAST(Compiler));
  }

  CompilerInstance &Compiler;
  std::vector<std::string> Arguments;
  CompileFlags Flags;
  std::unique_ptr<Selection> Lists;
  /// This is null in a compile that emits no code.
  CodeGenerator *Generator = nullptr;
  std::optional<ASTReader> Source;
  std::optional<ClangDiagnostics> Warnings;
  /// An inline function's class may be incomplete when Clang reports the
  /// function, so these are handled at the end of the file.
  std::vector<FunctionDecl *> InlineDefinitions;
  bool MustFreeAST = false;
};

bool HasFrontendRun = false;

class PluginAction final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &PluginArguments) override {
    Arguments = PluginArguments;
    HasFrontendRun = true;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    llvm::Expected<CompileFlags> Flags = takeOverFlags(Compiler, Arguments);
    std::unique_ptr<Selection> Lists;
    if (llvm::Error Failure =
            Flags ? Selection::create(Flags->Opts.Filter).moveInto(Lists)
                  : Flags.takeError()) {
      reportIfError(Compiler, std::move(Failure));
      return std::make_unique<ASTConsumer>();
    }
    return std::make_unique<Consumer>(Compiler, Arguments, std::move(*Flags),
                                      std::move(Lists));
  }

  std::vector<std::string> Arguments;
};

} // namespace
} // namespace cygnet

static const FrontendPluginRegistry::Add<cygnet::PluginAction>
    Registration(cygnet::PluginName,
                 "selective function hooks and call-path probes");

// `-fpass-plugin` calls this entry point. Unlike `-fplugin`, that flag reaches
// the later steps of a split compile, and the compile of a file of IR.
extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, cygnet::PluginName, CYGNET_VERSION,
          [](llvm::PassBuilder &Builder) {
            cygnet::registerPasses(Builder);
            if (cygnet::HasFrontendRun)
              return;
            cygnet::warnOfIgnoredLists();
            if (auto Options = cygnet::findOptionsForIR(); !Options.empty())
              cygnet::registerWithoutFrontend(Builder, Options);
          }};
}
