//===- SourceLines.cpp - From sampled addresses to source lines -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceLines.h"
#include "model/Labels.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

namespace {
class LineFinder {
public:
  explicit LineFinder(const Profile &Run) : Run(Run) {}

  void addModule(const ModuleInfo &Module, const TimeByAddress &Times);
  SourceLines finish() &&;

private:
  /// A line is known by its file, its suffix such as `:12`, LineTime::Function
  /// and LineTime::InlinedInto.
  using RowKey = std::tuple<std::string, std::string, std::string, std::string>;

  void add(RowKey Key, SiteId Site, const Metrics &Time);
  bool isProgram(const ModuleInfo &Module) const;

  const Profile &Run;
  std::map<RowKey, LineTime> Rows;
  std::vector<std::string> Problems;
};
} // namespace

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

uint64_t nearestLine(Symbolizer &Symbols, const ModuleFile &File,
                     uint64_t Offset, const DILineInfo &Frame) {
  if (Frame.Line)
    return Frame.Line;
  constexpr uint64_t MostBytesBack = 128;
  for (uint64_t Back = 1; Back <= std::min(MostBytesBack, Offset); ++Back)
    for (const DILineInfo &Earlier : Symbols.framesAt(File, Offset - Back))
      if (Earlier.Line && Earlier.FunctionName == Frame.FunctionName &&
          Earlier.FileName == Frame.FileName)
        return Earlier.Line;
  return Frame.StartLine;
}

void LineFinder::addModule(const ModuleInfo &Module,
                           const TimeByAddress &Times) {
  if (Times.empty())
    return;
  const ModuleFile *File = Run.Symbols->open(Module);
  bool ShowsLines = File && (File->HasProbes || isProgram(Module));
  std::string Name = Module.File.empty()
                         ? "[no file]"
                         : sys::path::filename(Module.File).str();
  bool HasLine = false;
  for (const auto &[Key, Time] : Times) {
    auto [Offset, Site] = Key;
    // Spinning is a wait, in whichever of the OpenMP runtime's loops it falls.
    // A probe has its function's line, but is not that line's work.
    if (Run.Sites[Site].isWait() || Run.Sites[Site].Kind == SiteKind::Probes) {
      add({"", "", Run.Sites[Site].Label, ""}, Site, Time);
      continue;
    }
    ArrayRef<DILineInfo> Frames =
        File ? Run.Symbols->framesAt(*File, Offset) : ArrayRef<DILineInfo>();
    if (Frames.empty()) {
      add({Name, "", "[no symbol] under " + Run.Sites[Site].Label, ""}, Site,
          Time);
      continue;
    }
    const DILineInfo &Innermost = Frames.front();
    std::string Outermost = frameName(Frames.back());
    // Test for a line and not for a file, since a symbol can have a file name
    // even without debug information.
    if (ShowsLines && (Innermost.Line || Innermost.StartLine)) {
      HasLine = true;
      add({Innermost.FileName,
           (Innermost.Line ? ":" : ":~") +
               std::to_string(
                   nearestLine(*Run.Symbols, *File, Offset, Innermost)),
           frameName(Innermost), Frames.size() > 1 ? Outermost : ""},
          Site, Time);
    } else {
      add({Name, "", Outermost, ""}, Site, Time);
    }
  }
  if (ShowsLines && !HasLine && any_of(Times, [&](const auto &Entry) {
        const Site &Sampled = Run.Sites[Entry.first.second];
        return !Sampled.isWait() && Sampled.Kind != SiteKind::Probes;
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

SourceLines findSourceLines(const Profile &Run) {
  LineFinder Finder(Run);
  for (const auto &[Module, Times] : Run.Addresses)
    Finder.addModule(Module, Times);
  return std::move(Finder).finish();
}

} // namespace cygnet
