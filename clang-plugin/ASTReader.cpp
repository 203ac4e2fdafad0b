//===- ASTReader.cpp - Source facts from Clang's AST ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/ASTReader.h"
#include "clang-plugin/Flags.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cygnet {

ASTReader::ASTReader(CompilerInstance &Compiler, CodeGenerator &Generator,
                     const Selection &Lists)
    : Compiler(Compiler), Generator(Generator), Directory(currentDirectory()) {
  const CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  // `cygnet check` may match an optimisation record against any list later.
  bool IsRecorded = !CodeGen.OptRecordFile.empty();
  NeedsNames = IsRecorded || Lists.needsNames();
  NeedsParameters = IsRecorded || Lists.needsParameters();
}

const std::string &ASTReader::mainFile() {
  if (!MainFile.empty())
    return MainFile;
  // Preprocessed input names its source in its first line.
  const SourceManager &Sources = Compiler.getSourceManager();
  FileID Main = Sources.getMainFileID();
  SourceLocation Start = Sources.getLocForStartOfFile(Main);
  if (Sources.getBufferData(Main).starts_with("# "))
    Start = Sources.translateLineCol(Main, 2, 1);
  if (PresumedLoc Presumed = Sources.getPresumedLoc(Start); Presumed.isValid())
    MainFile = Presumed.getFilename();
  return MainFile;
}

/// Returns the definition of \p Written, or that of its template if it is an
/// instantiation.
static const Decl *definitionInSource(const Decl *Written) {
  const auto *Function = dyn_cast<FunctionDecl>(Written);
  if (!Function)
    return Written;
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  const FunctionDecl *Definition = nullptr;
  return Function->hasBody(Definition) ? Definition : Function;
}

Identity ASTReader::identify(StringRef Symbol, const Decl *Written) {
  Identity Id;
  Id.Symbols.emplace_back(Symbol);
  Id.MainFile = mainFile();
  Id.Directory = Directory;
  if (!Written)
    return Id;
  const SourceManager &Sources = Compiler.getSourceManager();
  SourceLocation Location =
      Sources.getFileLoc(definitionInSource(Written)->getLocation());
  PresumedLoc Presumed = Sources.getPresumedLoc(Location);
  if (Presumed.isInvalid())
    return Id;
  // A rule would name the sources in a `.i` file's line markers, and not the
  // `.i` file itself.
  StringRef Physical = Sources.getFilename(Location);
  bool IsPreprocessed =
      Sources.isWrittenInMainFile(Location) && Physical != MainFile;
  if (!IsPreprocessed && Physical != Presumed.getFilename())
    Id.Files.emplace_back(Physical);
  Id.Files.emplace_back(Presumed.getFilename());
  Id.Line = Presumed.getLine();
  Id.InSystemHeader = Sources.isInSystemHeader(Location);
  return Id;
}

/// Prints a qualified name. A lambda is named for the function that it is
/// written in, as in `solve::lambda::operator()`.
static void printName(const FunctionDecl &Function,
                      const PrintingPolicy &Policy, llvm::raw_ostream &Out) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->getParent()->isLambda())
    return Function.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  for (const DeclContext *Scope = Method->getParent()->getParent(); Scope;
       Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope))
      printName(*Outer, Policy, Out);
    else if (Named)
      Named->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
    else
      continue;
    Out << "::";
    break;
  }
  Out << "lambda::" << Function.getDeclName();
}

void ASTReader::addNames(Identity &Id, const FunctionDecl &Function) const {
  PrintingPolicy Policy = Compiler.getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  if (NeedsNames) {
    llvm::raw_string_ostream Name(Id.SourceName);
    printName(Function, Policy, Name);
  }
  if (!NeedsParameters)
    return;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  for (bool AsWritten : {true, false}) {
    SmallVector<std::string> Types;
    for (const ParmVarDecl *Parameter : Function.parameters()) {
      QualType Type = Parameter->getType();
      Types.push_back(
          (AsWritten ? Type : Type.getCanonicalType()).getAsString(Policy));
    }
    if (Function.isVariadic())
      Types.emplace_back("...");
    Id.Parameters.push_back("(" + llvm::join(Types, ", ") + ")" +
                            (Method && Method->isConst() ? " const" : ""));
  }
}

bool ASTReader::addVariants(Identity &Id, const FunctionDecl &Function) const {
  // Adds Variant's symbol to Id, or returns true if it is Id's own symbol.
  auto Add = [&](GlobalDecl Variant) {
    StringRef Symbol = Generator.GetMangledName(Variant);
    if (Symbol == Id.Symbols.front())
      return true;
    Id.Symbols.emplace_back(Symbol);
    return false;
  };
  if (Compiler.getTarget().getCXXABI().isMicrosoft())
    return true;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function)) {
    Add({Constructor, Ctor_Base});
    bool HasOwnBody = Constructor->getParent()->getNumVBases() ||
                      Constructor->isVariadic() ||
                      Constructor->isDelegatingConstructor();
    return !Add({Constructor, Ctor_Complete}) || HasOwnBody;
  }
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function)) {
    Add({Destructor, Dtor_Base});
    bool IsDeleting =
        Destructor->isVirtual() && Add({Destructor, Dtor_Deleting});
    bool HasOwnBody = isa_and_nonnull<CXXTryStmt>(Destructor->getBody());
    return (!Add({Destructor, Dtor_Complete}) || HasOwnBody) && !IsDeleting;
  }
  return true;
}

static bool isMarkedUninstrumented(const FunctionDecl &Function) {
  return Function.getMostRecentDecl()->hasAttr<NoInstrumentFunctionAttr>() ||
         definitionInSource(&Function)->hasAttr<NoInstrumentFunctionAttr>();
}

/// Returns the reason why \p Function is never instrumented, or an empty
/// string.
static StringRef findReasonAgainst(const FunctionDecl &Function,
                                   bool InSystemHeader) {
  const LangOptions &Language = Function.getLangOpts();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  if (isMarkedUninstrumented(Function))
    return "it is marked 'no_instrument_function'";
  if (Method && Method->getParent()->isLambda() &&
      (Method->isLambdaStaticInvoker() || isa<CXXConversionDecl>(Method)))
    return "it only forwards to its lambda";
  if (Constructor && Constructor->isInheritingConstructor())
    return "it only forwards to an inherited constructor";
  if (Language.CUDA && !Language.CUDAIsDevice &&
      Function.hasAttr<CUDAGlobalAttr>())
    return "it only launches its kernel";
  if (Function.hasAttr<ArtificialAttr>() ||
      Function.isInlineBuiltinDeclaration() ||
      (InSystemHeader && Function.hasAttr<AlwaysInlineAttr>()))
    return "it is an intrinsic, or a wrapper that is always inlined";
  return "";
}

std::optional<SourceFacts> ASTReader::describe(StringRef Symbol) {
  const Decl *Written = Generator.GetDeclForMangledName(Symbol);
  if (!Written) {
    // The code generator keeps no declarations for Objective-C methods.
    if (Symbol.starts_with("\1-[") || Symbol.starts_with("\1+["))
      return SourceFacts{identify(Symbol, nullptr)};
    return std::nullopt;
  }
  SourceFacts Facts{identify(Symbol, Written)};
  const auto *Function = dyn_cast<FunctionDecl>(Written);
  if (!Function)
    return Facts;
  addNames(Facts.Id, *Function);
  bool HasOwnBody = addVariants(Facts.Id, *Function);
  Facts.NeverBecause = findReasonAgainst(*Function, Facts.Id.InSystemHeader);
  if (Facts.NeverBecause.empty() && Facts.Id.InSystemHeader &&
      StringRef(Facts.Id.Files.back())
          .starts_with(Compiler.getHeaderSearchOpts().ResourceDir + "/include"))
    Facts.NeverBecause = "it is in one of the compiler's own headers";
  Facts.IsMarkedUninstrumented = isMarkedUninstrumented(*Function);
  Facts.IsForwarder = !HasOwnBody;
  Facts.IsImplicit = Function->isImplicit() && !isLambdaCallOperator(Function);
  // On a device, a function whose body the AST lacks came from a bitcode
  // library.
  const auto *OnDevice = Function->getAttr<CUDADeviceAttr>();
  Facts.IsDeviceLibrary =
      (!Function->hasBody() && isDeviceCompile(Compiler)) ||
      (Facts.Id.InSystemHeader && OnDevice && !OnDevice->isImplicit() &&
       !Function->hasAttr<CUDAHostAttr>());
  Facts.IsInstantiatedElsewhere = Function->getTemplateSpecializationKind() ==
                                  TSK_ExplicitInstantiationDeclaration;
  return Facts;
}

std::string ASTReader::findSystemHeader(StringRef Symbol) {
  const SourceManager &Sources = Compiler.getSourceManager();
  const Decl *Written = Generator.GetDeclForMangledName(Symbol);
  for (const Decl *Declared = Written ? Written->getMostRecentDecl() : nullptr;
       Declared; Declared = Declared->getPreviousDecl()) {
    SourceLocation Location = Sources.getFileLoc(Declared->getLocation());
    PresumedLoc Presumed = Sources.getPresumedLoc(Location);
    // pkg-config names a library's folder with -I, as in /usr/include/lua5.4.
    if (Presumed.isValid() && !Declared->isImplicit() &&
        (Sources.isInSystemHeader(Location) ||
         StringRef(Presumed.getFilename()).starts_with("/usr/include/")))
      return Presumed.getFilename();
  }
  return "";
}

Identity ASTReader::describeGenerated(StringRef Symbol) {
  // Resolvers and coroutine helpers are named for their function.
  StringRef Base = baseSymbol(Symbol);
  std::optional<SourceFacts> Owner =
      Base == Symbol ? std::nullopt : describe(Base);
  if (!Owner)
    return identify(Symbol, nullptr);
  Owner->Id.Symbols.emplace_back(Symbol);
  return Owner->Id;
}

std::string ASTReader::recordedPath(StringRef Path) {
  SmallString<256> Recorded(absolutePath(Path, Directory));
  Compiler.getLangOpts().remapPathPrefix(Recorded);
  return std::string(Recorded);
}

} // namespace cygnet
