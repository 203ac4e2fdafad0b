//===- Frames.cpp - Names for time that no probe names --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Frames.h"
#include "selection/Names.h"
#include "selection/Quote.h"

using namespace llvm;

namespace cygnet {

using format::CodeOwner;

FrameFinder::FrameFinder(const Records &File, Symbolizer *Symbols, Wanted Kinds,
                         Interner Intern)
    : File(File), Symbols(Symbols), Kinds(Kinds), Intern(Intern), Modules(1),
      HasProbes(File.Modules.size() + 1), HasPaths(File.Threads.size() + 1) {
  for (const format::Module &Record : File.Modules)
    Modules.push_back({text(Record.File).str(), text(Record.BuildId).str(),
                       Record.FileSize, Record.ModifiedUnixSeconds});
  for (const format::PathAddress &Record : File.PathAddresses)
    if (Record.Owner != static_cast<uint64_t>(CodeOwner::Unknown))
      HasProbes[Record.Module] = true;
  for (const format::Path &Record : File.Paths)
    if (!(File.Sites[Record.Site - 1].Flags & format::SiteOfAllocator))
      HasPaths[Record.Thread] = true;
  for (const format::Site &Record : File.Sites) {
    UsesRoots |= (Record.Flags & format::SiteRoot) != 0;
    if (!Symbols || !mayBeFunction(kindOf(Record)) || !Record.Symbol.Size)
      continue;
    Probed.insert(baseSymbol(text(Record.Symbol)));
    if (Record.Flags & format::SiteBeforeInlining)
      ProbedEarly.insert(baseSymbol(text(Record.Symbol)));
  }
  UsesRoots |= any_of(File.Caveats, [](const format::Caveat &Noted) {
    return Noted.Code ==
           static_cast<uint64_t>(format::CaveatCode::NoRootEntered);
  });
}

std::optional<SiteId> FrameFinder::frame(SiteKind Kind, StringRef Name,
                                         StringRef Symbol, StringRef SourceFile,
                                         uint64_t Line) {
  return Intern({static_cast<uint64_t>(Kind), 0, Line, textOf(Symbol),
                 textOf(Name), textOf(SourceFile)});
}

std::optional<SiteId> FrameFinder::outsideOf(uint64_t Thread) {
  bool RanNoProbe = Thread && !HasPaths[Thread] &&
                    File.Threads[Thread - 1].Tid != File.Process.Header.Pid;
  return frame(SiteKind::Outside, UsesRoots    ? "[outside roots]"
                                  : RanNoProbe ? UnprobedThreadsLabel
                                               : "[outside profiled code]");
}

/// Leaves out of \p Frames, which has the innermost first, those that the path
/// has already.
ArrayRef<DILineInfo>
FrameFinder::withoutProbedFunctions(ArrayRef<DILineInfo> Frames,
                                    const CodePiece &Piece) const {
  if (!Piece.TruePath)
    return Frames;
  if (!Frames.empty() &&
      (Piece.Owner == CodeOwner::ProbedFunction ||
       Probed.contains(baseSymbol(Frames.back().FunctionName))))
    Frames = Frames.drop_back();
  return Frames.take_until([&](const DILineInfo &Frame) {
    return ProbedEarly.contains(baseSymbol(Frame.FunctionName));
  });
}

/// Returns the node of the innermost line of \p Frames that is in \p
/// SourceFile.
std::optional<SiteId> FrameFinder::lineIn(StringRef SourceFile,
                                          ArrayRef<DILineInfo> Frames) {
  if (Kinds.Lines)
    for (const DILineInfo &Frame : Frames)
      if (Frame.Line && sys::path::filename(Frame.FileName) ==
                            sys::path::filename(SourceFile))
        return frame(SiteKind::Line, "[line]", "", "", Frame.Line);
  return std::nullopt;
}

/// Whether the compiler has made the function for an OpenMP construct.
static bool isOutlined(StringRef Symbol) {
  return Symbol.contains(".omp_") || Symbol.contains("_omp_outlined") ||
         Symbol.starts_with("__omp_offloading");
}

static bool isCygnets(StringRef Symbol) {
  return Symbol.starts_with("__cygnet") || Symbol.contains("6cygnet7runtime");
}

SmallVector<SiteId> FrameFinder::framesOf(const CodePiece &Piece) {
  SmallVector<SiteId> Found;
  auto Add = [&](std::optional<SiteId> Frame) {
    if (Frame)
      Found.push_back(*Frame);
  };
  const format::Site *Place =
      Piece.TruePath ? &File.Sites[File.Paths[Piece.TruePath - 1].Site - 1]
                     : nullptr;
  SiteKind Kind = Place ? kindOf(*Place) : SiteKind::Outside;
  // Spinning is a wait, and progress is MPI's, in whichever code they happen.
  if (!Symbols || Piece.Owner == CodeOwner::Caller || format::isWait(Kind) ||
      format::isMpi(Kind))
    return Found;

  const ModuleInfo &Module = Modules[Piece.Module];
  const ModuleFile *Code = Module.isRuntime() ? nullptr : Symbols->open(Module);
  ArrayRef<DILineInfo> Frames =
      Code ? Symbols->framesAt(*Code, Piece.Offset) : ArrayRef<DILineInfo>();
  // Beneath a call of a library, the program's own code is the call's probe.
  bool IsInCall = hasTrait(Kind, KnownByName);
  if (Piece.Owner == CodeOwner::Probe || Module.isRuntime() ||
      (IsInCall && Piece.Owner == CodeOwner::ProbedFunction) ||
      (!Frames.empty() && isCygnets(Frames.back().FunctionName))) {
    if (Kinds.Functions)
      Add(Probes = frame(SiteKind::Probes, "[probes]"));
    return Found;
  }
  StringRef SourceFile = Place ? text(Place->File) : "";
  if (!Kinds.Functions) {
    Add(lineIn(SourceFile, Frames));
    return Found;
  }

  bool IsProfiled = Code ? Code->HasProbes || HasProbes[Piece.Module]
                         : HasProbes[Piece.Module] ||
                               printable(Module.File) == File.Process.Program;
  StringRef Library = sys::path::filename(Module.File);
  if (!Place || (Frames.empty() && !IsProfiled && !IsInCall))
    Add(frame(SiteKind::InLibrary,
              "[" + (Library.empty() ? "no file" : Library.str()) + "]"));
  // A library's inlined functions would only hide the names that it documents.
  for (const DILineInfo &Frame :
       reverse(IsProfiled ? withoutProbedFunctions(Frames, Piece)
                          : Frames.take_back())) {
    StringRef Symbol = baseSymbol(Frame.FunctionName);
    if (isOutlined(Frame.FunctionName) ||
        (IsInCall &&
         (Symbol == text(Place->Symbol) || Symbol == text(Place->Name))))
      continue;
    size_t Before = Found.size();
    Add(IsProfiled
            ? frame(SiteKind::Unprobed, "", Symbol,
                    Frame.StartLine ? Frame.StartFileName : "", Frame.StartLine)
            : frame(SiteKind::InLibrary, "", Symbol, Library));
    if (Found.size() > Before)
      SourceFile = Frame.StartFileName;
  }
  if (IsProfiled)
    Add(lineIn(SourceFile, Frames));
  return Found;
}

} // namespace cygnet
