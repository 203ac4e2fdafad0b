//===- SourceLines.cpp - From sampled addresses to source lines -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceLines.h"
#include "lines/ModuleFiles.h"
#include "profile/Labels.h"
#include "selection/Names.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

namespace {
class LineFinder {
public:
  LineFinder(const Profile &Run, ArrayRef<std::string> DebugFolders);

  void addModule(const ModuleInfo &Module, const TimeByAddress &Times);
  SourceLines finish() &&;

private:
  /// What tells one row from another: File, Line, and the rest of a LineTime.
  using RowKey = std::tuple<std::string, uint32_t, std::string, std::string>;

  void add(RowKey Key, SiteId Site, const Metrics &Time);
  std::optional<ModuleFile> open(const ModuleInfo &Module);
  bool isProgram(const ModuleInfo &Module) const;

  const Profile &Run;
  ArrayRef<std::string> DebugFolders;
  symbolize::LLVMSymbolizer Symbolizer;
  std::map<RowKey, LineTime> Rows;
  std::vector<std::string> Problems;
};
} // namespace

static symbolize::LLVMSymbolizer::Options symbolizerOptions() {
  symbolize::LLVMSymbolizer::Options Options;
  Options.Demangle = false;
  return Options;
}

LineFinder::LineFinder(const Profile &Run, ArrayRef<std::string> DebugFolders)
    : Run(Run), DebugFolders(DebugFolders), Symbolizer(symbolizerOptions()) {
  Symbolizer.setBuildIDFetcher(std::make_unique<object::BuildIDFetcher>(
      withSystemDebugFolder(DebugFolders)));
}

static std::string frameName(const DILineInfo &Frame) {
  if (Frame.FunctionName == DILineInfo::BadString)
    return "[no symbol]";
  return printable(Frame.FunctionName.size() > MaxDemangledBytes
                       ? Frame.FunctionName
                       : qualifiedName(Frame.FunctionName));
}

void LineFinder::add(RowKey Key, SiteId Site, const Metrics &Time) {
  LineTime &Row = Rows[std::move(Key)];
  Row.Time += Time;
  Row.Sites.insert(Site);
  Row.IsWait = Run.Sites[Site].isWait();
}

bool LineFinder::isProgram(const ModuleInfo &Module) const {
  return any_of(Run.Processes, [&](const ProcessInfo &Process) {
    return Process.Program == printable(Module.File);
  });
}

std::optional<ModuleFile> LineFinder::open(const ModuleInfo &Module) {
  // The kernel's vDSO and a JIT's code never were in a file.
  if (!sys::path::is_absolute(Module.File))
    return std::nullopt;
  Expected<ModuleFile> Found = findModuleFile(Module, DebugFolders);
  if (Found)
    return *Found;
  Problems.push_back("'" + printable(Module.File) + "' " +
                     toString(Found.takeError()) +
                     ", so its time has no lines. If you have the file that "
                     "ran, name its folder with --debug-dir.");
  return std::nullopt;
}

void LineFinder::addModule(const ModuleInfo &Module,
                           const TimeByAddress &Times) {
  if (Times.empty())
    return;
  std::optional<ModuleFile> File = open(Module);
  bool ShowsLines = File && (File->HasProbes || isProgram(Module));
  std::string Name = Module.File.empty()
                         ? "[no file]"
                         : sys::path::filename(Module.File).str();
  bool HasLine = false;
  for (const auto &[Key, Time] : Times) {
    auto [Offset, Site] = Key;
    // Spinning is a wait, in whichever of the OpenMP runtime's loops it falls.
    if (Run.Sites[Site].isWait()) {
      add({"", 0, Run.Sites[Site].Label, ""}, Site, Time);
      continue;
    }
    std::optional<DIInliningInfo> Frames;
    if (File)
      Frames = expectedToOptional(Symbolizer.symbolizeInlinedCode(
          File->Path, {Offset, object::SectionedAddress::UndefSection}));
    uint32_t Depth = Frames ? Frames->getNumberOfFrames() : 0;
    std::string Outermost =
        frameName(Depth ? Frames->getFrame(Depth - 1) : DILineInfo());
    // Without debug information, a symbol can still have the name of a file.
    if (ShowsLines && Depth &&
        (Frames->getFrame(0).Line || Frames->getFrame(0).StartLine)) {
      const DILineInfo &Innermost = Frames->getFrame(0);
      HasLine = true;
      add({Innermost.FileName, Innermost.Line, frameName(Innermost),
           Depth > 1 ? Outermost : ""},
          Site, Time);
    } else if (Outermost == frameName(DILineInfo())) {
      add({Name, UINT32_MAX, "[no symbol] under " + Run.Sites[Site].Label, ""},
          Site, Time);
    } else {
      add({Name, UINT32_MAX, Outermost, ""}, Site, Time);
    }
  }
  if (ShowsLines && !HasLine && any_of(Times, [&](const auto &Entry) {
        return !Run.Sites[Entry.first.second].isWait();
      }))
    Problems.push_back("'" + printable(Module.File) +
                       "' has no line numbers for its samples. Compile it with "
                       "-g or, if it was stripped, name the folder of its "
                       "debug file with --debug-dir.");
}

SourceLines LineFinder::finish() && {
  SourceLines Found{{}, std::move(Problems)};
  for (auto &[Key, Row] : Rows) {
    const auto &[File, Line, Function, InlinedInto] = Key;
    Row.Place = printable(sys::path::filename(File));
    // Code that the optimiser merged from several lines has line 0.
    if (!File.empty() && Line != UINT32_MAX)
      Row.Place += Line ? ":" + std::to_string(Line) : ":?";
    Row.Function = Function;
    Row.InlinedInto = InlinedInto;
    Found.Lines.push_back(std::move(Row));
  }
  stable_sort(Found.Lines, [](const LineTime &Left, const LineTime &Right) {
    return Left.Time[Metric::CpuNs] > Right.Time[Metric::CpuNs];
  });
  return Found;
}

SourceLines findSourceLines(const Profile &Run,
                            ArrayRef<std::string> DebugFolders) {
  LineFinder Finder(Run, DebugFolders);
  for (const auto &[Module, Times] : Run.Addresses)
    Finder.addModule(Module, Times);
  return std::move(Finder).finish();
}

} // namespace cygnet
