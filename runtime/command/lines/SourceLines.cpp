//===- SourceLines.cpp - From sampled addresses to source lines -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceLines.h"
#include "lines/ModuleFiles.h"
#include "model/Labels.h"
#include "selection/Names.h"
#include "selection/Quote.h"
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
  /// A line is known by its file, its suffix such as `:12`, LineTime::Function
  /// and LineTime::InlinedInto.
  using RowKey = std::tuple<std::string, std::string, std::string, std::string>;

  void add(RowKey Key, SiteId Site, const Metrics &Time);
  std::optional<DIInliningInfo> symbolize(const ModuleFile &File,
                                          uint64_t Offset) {
    return expectedToOptional(Symbolizer.symbolizeInlinedCode(
        File.Path, {Offset, object::SectionedAddress::UndefSection}));
  }
  std::optional<ModuleFile> open(const ModuleInfo &Module);
  bool isProgram(const ModuleInfo &Module) const;
  std::string lineSuffix(const ModuleFile &File, uint64_t Offset,
                         const DILineInfo &Frame);

  const Profile &Run;
  ArrayRef<std::string> DebugFolders;
  llvm::symbolize::LLVMSymbolizer Symbolizer;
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

/// Code that the optimiser merged from several lines has line 0. It is given as
/// `:~12`, where 12 is the line of the code before it in the same function.
std::string LineFinder::lineSuffix(const ModuleFile &File, uint64_t Offset,
                                   const DILineInfo &Frame) {
  if (Frame.Line)
    return ":" + std::to_string(Frame.Line);
  constexpr uint64_t MostBytesBack = 128;
  for (uint64_t Back = 1; Back <= std::min(MostBytesBack, Offset); ++Back) {
    std::optional<DIInliningInfo> Frames = symbolize(File, Offset - Back);
    for (uint32_t I = 0; Frames && I < Frames->getNumberOfFrames(); ++I)
      if (const DILineInfo &Earlier = Frames->getFrame(I);
          Earlier.Line && Earlier.FunctionName == Frame.FunctionName &&
          Earlier.FileName == Frame.FileName)
        return ":~" + std::to_string(Earlier.Line);
  }
  return ":~" + std::to_string(Frame.StartLine);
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
      add({"", "", Run.Sites[Site].Label, ""}, Site, Time);
      continue;
    }
    std::optional<DIInliningInfo> Frames =
        File ? symbolize(*File, Offset) : std::nullopt;
    uint32_t Depth = Frames ? Frames->getNumberOfFrames() : 0;
    DILineInfo OutermostFrame =
        Depth ? Frames->getFrame(Depth - 1) : DILineInfo();
    if (File && !(ShowsLines && OutermostFrame.StartLine))
      OutermostFrame.FunctionName =
          File->Names.correct(OutermostFrame.FunctionName, Offset);
    std::string Outermost = frameName(OutermostFrame);
    // Test for a line and not for a file, since a symbol can have a file name
    // even without debug information.
    if (ShowsLines && Depth &&
        (Frames->getFrame(0).Line || Frames->getFrame(0).StartLine)) {
      const DILineInfo &Innermost = Frames->getFrame(0);
      HasLine = true;
      add({Innermost.FileName, lineSuffix(*File, Offset, Innermost),
           frameName(Innermost), Depth > 1 ? Outermost : ""},
          Site, Time);
    } else if (Outermost == frameName(DILineInfo())) {
      add({Name, "", "[no symbol] under " + Run.Sites[Site].Label, ""}, Site,
          Time);
    } else {
      add({Name, "", Outermost, ""}, Site, Time);
    }
  }
  if (ShowsLines && !HasLine && any_of(Times, [&](const auto &Entry) {
        return !Run.Sites[Entry.first.second].isWait();
      }))
    Problems.push_back("'" + printable(Module.File) +
                       "' has no line numbers for its samples. Compile it with "
                       "-g or, if it was stripped, name the folder that has " +
                       printable(Name) + ".debug with --debug-dir.");
}

SourceLines LineFinder::finish() && {
  SourceLines Found{{}, std::move(Problems)};
  for (auto &[Key, Row] : Rows) {
    const auto &[File, LineSuffix, Function, InlinedInto] = Key;
    Row.Place = printable(sys::path::filename(File)) + LineSuffix;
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
