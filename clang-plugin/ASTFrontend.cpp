//===- ASTFrontend.cpp - Source facts from Clang's AST --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ASTFrontend.h"
#include "Flags.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cygnet {

ASTFrontend::ASTFrontend(CompilerInstance &Compiler, CodeGenerator *Generator,
                         const Selection &Lists)
    : Compiler(Compiler), Generator(Generator), Directory(currentDirectory()) {
  const CodeGenOptions &Flags = Compiler.getCodeGenOpts();
  // A record may be checked against any list later.
  bool IsRecorded = !Flags.OptRecordFile.empty();
  NeedsNames = IsRecorded || Lists.needsNames();
  NeedsParameters = IsRecorded || Lists.needsParameters();
  for (const TextFile &List : Lists.rules().lists())
    ListTexts[List.Name] = List.Text;
}

const std::string &ASTFrontend::mainFile() {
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

/// The definition, or the template's if \p Written is an instantiation.
static const Decl *definitionInSource(const Decl *Written) {
  const auto *Function = dyn_cast<FunctionDecl>(Written);
  if (!Function)
    return Written;
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  const FunctionDecl *Definition = nullptr;
  return Function->hasBody(Definition) ? Definition : Function;
}

Identity ASTFrontend::identify(StringRef Symbol, const Decl *Written) {
  Identity Who;
  Who.Symbols.emplace_back(Symbol);
  Who.MainFile = mainFile();
  Who.Directory = Directory;
  if (!Written)
    return Who;
  const SourceManager &Sources = Compiler.getSourceManager();
  SourceLocation Where =
      Sources.getFileLoc(definitionInSource(Written)->getLocation());
  PresumedLoc Presumed = Sources.getPresumedLoc(Where);
  if (Presumed.isInvalid())
    return Who;
  // The file that holds preprocessed text is nobody's source.
  StringRef Physical = Sources.getFilename(Where);
  bool IsPreprocessed =
      Sources.isWrittenInMainFile(Where) && Physical != MainFile;
  if (!IsPreprocessed && Physical != Presumed.getFilename())
    Who.Files.emplace_back(Physical);
  Who.Files.emplace_back(Presumed.getFilename());
  Who.Line = Presumed.getLine();
  Who.InSystemHeader = Sources.isInSystemHeader(Where);
  return Who;
}

/// A lambda is named for the function that it is written in.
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

void ASTFrontend::addNames(Identity &Who, const FunctionDecl &Function) const {
  PrintingPolicy Policy = Compiler.getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  if (NeedsNames) {
    llvm::raw_string_ostream Name(Who.SourceName);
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
    Who.Parameters.push_back("(" + llvm::join(Types, ", ") + ")" +
                             (Method && Method->isConst() ? " const" : ""));
  }
}

bool ASTFrontend::addVariants(Identity &Who,
                              const FunctionDecl &Function) const {
  auto Add = [&](GlobalDecl Variant) {
    StringRef Symbol = Generator->GetMangledName(Variant);
    if (Symbol == Who.Symbols.front())
      return true;
    Who.Symbols.emplace_back(Symbol);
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

static StringRef findGlue(const FunctionDecl &Function, bool InSystemHeader) {
  const LangOptions &Language = Function.getLangOpts();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  if (Function.getMostRecentDecl()->hasAttr<NoInstrumentFunctionAttr>() ||
      definitionInSource(&Function)->hasAttr<NoInstrumentFunctionAttr>())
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

std::optional<SourceFacts> ASTFrontend::describe(StringRef Symbol) {
  const Decl *Written = Generator->GetDeclForMangledName(Symbol);
  if (!Written) {
    if (Symbol.starts_with("\1-[") || Symbol.starts_with("\1+["))
      return SourceFacts{identify(Symbol, nullptr)};
    return std::nullopt;
  }
  SourceFacts Facts{identify(Symbol, Written)};
  const auto *Function = dyn_cast<FunctionDecl>(Written);
  if (!Function)
    return Facts;
  addNames(Facts.Who, *Function);
  bool HasOwnBody = addVariants(Facts.Who, *Function);
  Facts.NeverBecause = findGlue(*Function, Facts.Who.InSystemHeader);
  if (Facts.NeverBecause.empty() && Facts.Who.InSystemHeader &&
      StringRef(Facts.Who.Files.back())
          .starts_with(Compiler.getHeaderSearchOpts().ResourceDir + "/include"))
    Facts.NeverBecause = "it is in one of the compiler's own headers";
  Facts.IsForwarder = !HasOwnBody;
  Facts.IsImplicit = Function->isImplicit() && !isLambdaCallOperator(Function);
  // A body that the AST lacks came from a bitcode library.
  const auto *OnDevice = Function->getAttr<CUDADeviceAttr>();
  Facts.IsDeviceLibrary =
      (!Function->hasBody() && isDeviceCompile(Compiler)) ||
      (Facts.Who.InSystemHeader && OnDevice && !OnDevice->isImplicit() &&
       !Function->hasAttr<CUDAHostAttr>());
  Facts.HasOutOfLineCopy = Function->getTemplateSpecializationKind() ==
                           TSK_ExplicitInstantiationDeclaration;
  return Facts;
}

Identity ASTFrontend::describeGenerated(const llvm::Function &F) {
  // Resolvers and coroutine helpers are named for their function.
  StringRef Base = baseSymbol(F.getName());
  std::optional<SourceFacts> Owner =
      Base == F.getName() ? std::nullopt : describe(Base);
  if (!Owner)
    return identify(F.getName(), nullptr);
  Owner->Who.Symbols.emplace_back(F.getName());
  return Owner->Who;
}

std::string ASTFrontend::recordedPath(StringRef Path) {
  SmallString<256> Recorded(absolutePath(Path, Directory));
  Compiler.getLangOpts().remapPathPrefix(Recorded);
  return std::string(Recorded);
}

SourceLocation ASTFrontend::locate(const Finding &InList) {
  SourceManager &Sources = Compiler.getSourceManager();
  FileID &List = ListFiles[InList.File];
  if (List.isInvalid())
    List = Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
        ListTexts.lookup(InList.File), InList.File));
  return Sources.translateLineCol(List, InList.Line, InList.Column);
}

// The backend's diagnostics obey -w, -Werror and -Wno-backend-plugin.
void ASTFrontend::warn(const Finding &InList) {
  DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  Diagnostics.Report(locate(InList), diag::warn_fe_backend_plugin)
      << InList.Message;
  Diagnostics.Report(diag::note_fe_backend_plugin) << InList.Fix;
}

void ASTFrontend::warn(const llvm::Function *Where, const Twine &Message) {
  const Decl *Written =
      Where ? Generator->GetDeclForMangledName(Where->getName()) : nullptr;
  Compiler.getDiagnostics().Report(Written ? Written->getLocation()
                                           : SourceLocation(),
                                   diag::warn_fe_backend_plugin)
      << ("cygnet: " + Message).str();
}

void reportError(CompilerInstance &Compiler, llvm::Error Failure) {
  Compiler.getDiagnostics().Report(diag::err_fe_backend_plugin)
      << "cygnet: " + toString(std::move(Failure));
}

} // namespace cygnet
