//===- SourceText.cpp - A function's text, with each line's time ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceText.h"
#include "cygnet/EntryPoints.h"
#include "lines/SourceLines.h"
#include "selection/BoundedRead.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cygnet {

namespace {
struct SampledFunction {
  std::vector<SiteId> Sites;
  uint64_t FirstLine = UINT64_MAX, CpuNs = 0;
  std::map<uint64_t, Metrics> ByLine;
  const ModuleFile *Code = nullptr;
};

struct SourceFile {
  std::string Bytes, Problem;
  MD5::MD5Result Checksum = {};
  SmallVector<StringRef> Lines;
};
} // namespace

static void readSource(const std::string &Path, SourceFile &Read) {
  constexpr uint64_t MostBytes = 64 << 20;
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status) ||
      Status.getSize() > MostBytes ||
      errorToBool(readUpTo(Path, MostBytes, Read.Bytes))) {
    Read.Problem = "cannot be read";
    return;
  }
  Read.Checksum = MD5::hash(arrayRefFromStringRef(Read.Bytes));
  StringRef Text = Read.Bytes;
  Text.consume_front("\xef\xbb\xbf");
  Text.split(Read.Lines, Text.contains('\n') ? '\n' : '\r');
}

static std::string withoutTabs(StringRef Line) {
  std::string Plain;
  for (char Letter : Line.rtrim())
    Plain += Letter == '\t' ? std::string(8 - Plain.size() % 8, ' ')
                            : std::string(1, Letter);
  return printable(Plain);
}

/// Debug information does not say where a function ends. So this looks for a
/// `}` or an `end` after its \p Last sampled line that is indented no further
/// than its \p First line.
static uint64_t findLastLine(ArrayRef<StringRef> Lines, uint64_t First,
                             uint64_t Last) {
  constexpr uint64_t MostLinesAfter = 300;
  auto Indent = [&](uint64_t Number) {
    return withoutTabs(Lines[Number - 1]).find_first_not_of(' ');
  };
  if (StringRef Only = Lines[First - 1];
      First == Last && Only.contains('{') && Only.count('{') == Only.count('}'))
    return Last;
  const Regex Ending(
      "^(}|(end|contains)$|end *(subroutine|function|program|procedure))",
      Regex::IgnoreCase);
  for (uint64_t Number = Last;
       Number <= std::min<uint64_t>(Lines.size(), Last + MostLinesAfter);
       ++Number)
    if (Indent(Number) <= Indent(First) &&
        Ending.match(Lines[Number - 1].trim()))
      return Number;
  return Last;
}

static Listing listFunction(const std::string &Path,
                            const SampledFunction &Sampled,
                            const SourceFile &Source) {
  Listing Made;
  Made.Sites = Sampled.Sites;
  Made.File = Path;
  uint64_t First = std::min(Sampled.FirstLine, Sampled.ByLine.begin()->first),
           Last = Sampled.ByLine.rbegin()->first;
  StringRef Compiled = Sampled.Code->Comments, Problem = Source.Problem;
  if (Problem.empty() && (Last > Source.Lines.size() ||
                          !Compiled.contains(Source.Checksum.digest())))
    Problem = "has changed since it was compiled";
  if (!Problem.empty()) {
    Made.Problem =
        !Compiled.contains(CYGNET_SOURCE_MARK)
            ? "Cygnet has no record of compiling " + quote(Path) +
                  ", so its lines have only their numbers."
            : quote(Path) + " " + Problem.str() +
                  ", so its lines have only their numbers. Put that version of "
                  "the file back, or build and run the program again.";
    for (const auto &[Number, Time] : Sampled.ByLine)
      Made.Lines.push_back({Number, Time.cpu(), ""});
    return Made;
  }
  Last = findLastLine(Source.Lines, First, Last);
  for (uint64_t Number = First; Number <= Last; ++Number) {
    auto Time = Sampled.ByLine.find(Number);
    Made.Lines.push_back(
        {Number,
         Time == Sampled.ByLine.end() ? SampledTime() : Time->second.cpu(),
         withoutTabs(Source.Lines[Number - 1])});
  }
  return Made;
}

std::vector<Listing> findListings(const Profile &Run,
                                  const std::vector<bool> &IsWanted) {
  StringMap<std::vector<SiteId>> BySymbol;
  for (auto [Id, Named] : enumerate(Run.Sites))
    if (IsWanted[Id] && Named.IsInTree && !Named.Symbol.empty() &&
        !Named.isWait())
      BySymbol[baseSymbol(Named.Symbol)].push_back(Id);
  // The key is a function's symbol and its file.
  std::map<std::pair<std::string, std::string>, SampledFunction> Functions;
  for (const auto &[Module, Times] : Run.Addresses) {
    const ModuleFile *Code = Run.Symbols->open(Module);
    for (const auto &[Key, Time] : Times) {
      auto [Offset, Under] = Key;
      if (!Code || Run.Sites[Under].Kind == SiteKind::Probes)
        continue;
      SmallPtrSet<SampledFunction *, 4> Counted;
      for (const DILineInfo &Frame : Run.Symbols->framesAt(*Code, Offset)) {
        auto Wanted = BySymbol.find(baseSymbol(Frame.FunctionName));
        uint64_t Line = Wanted == BySymbol.end()
                            ? 0
                            : nearestLine(*Run.Symbols, *Code, Offset, Frame);
        if (!Line)
          continue;
        SampledFunction &Sampled =
            Functions[{Wanted->first().str(), Frame.FileName}];
        if (!Counted.insert(&Sampled).second)
          continue;
        Sampled.Sites = Wanted->second;
        if (Frame.StartLine && Frame.StartFileName == Frame.FileName)
          Sampled.FirstLine =
              std::min<uint64_t>(Sampled.FirstLine, Frame.StartLine);
        addTo(Sampled.CpuNs, Time.cpu().Ns);
        Sampled.ByLine[Line] += Time;
        Sampled.Code = Code;
      }
    }
  }
  auto Sorted = to_vector<0>(make_pointer_range(Functions));
  stable_sort(Sorted, [](const auto *Left, const auto *Right) {
    return Left->second.CpuNs > Right->second.CpuNs;
  });
  std::map<std::string, SourceFile> Files;
  std::vector<Listing> Listings;
  for (const auto *Entry : Sorted) {
    const std::string &Path = Entry->first.second;
    auto [File, IsNew] = Files.try_emplace(Path);
    if (IsNew)
      readSource(Path, File->second);
    Listings.push_back(listFunction(Path, Entry->second, File->second));
  }
  return Listings;
}

} // namespace cygnet
