//===- CodeSplit.cpp - Dividing a path's CPU time among its code ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "estimate/CodeSplit.h"
#include "estimate/TimePlacement.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace cygnet {

uint64_t CodeSplit::varianceOf(double Share, bool MayBeBiased) const {
  double Us = Cpu[Metric::CpuNs] / 1e3;
  // The error of a share already has the variance of a split by the path's own
  // samples, so only a split by fewer adds to it.
  double Coarseness = 1 / std::max(Samples, 1.0) -
                      1 / std::max<double>(Cpu[Metric::CpuSamples], 1);
  return SaturatingAdd(
      toWhole(Us * Us * Share * (1 - Share) * std::max(Coarseness, 0.0)),
      MayBeBiased ? varianceOfBias(1e3 * Us * std::max(Share, 1 - Share)) : 0);
}

uint64_t CodeSplit::varianceOfBias(double Ns) const {
  return varianceOfBound(Doubt * std::min<double>(Ns, Cpu[Metric::CpuNs]));
}

namespace {

/// Sampled instructions, laid end to end by the time that they have seen.
class Instructions {
public:
  void add(const format::PathAddress &Record, double TickNs) {
    double Ticks = Record.TickSamples;
    Entries.push_back({Record, ns() + Record.EventWeight + Ticks * TickNs});
    Samples += Record.EventSamples + Ticks;
    TickedNs += Ticks * TickNs;
  }

  double ns() const { return Entries.empty() ? 0 : Entries.back().EndNs; }

  /// Calls \p Take with instructions that stand for all, and each one's share.
  /// A time of \p WantedNs gets no more of them than it would have samples.
  template <typename Function> void draw(double WantedNs, Function Take) {
    double Draws = std::ceil(WantedNs / ns() * Samples);
    if (Draws >= Entries.size()) {
      double StartNs = 0;
      for (const Entry &Next : Entries)
        Take(Next.Record,
             (Next.EndNs - std::exchange(StartNs, Next.EndNs)) / ns());
      return;
    }
    // This is systematic sampling, with a start that steps by the golden ratio,
    // so that many small paths together get each instruction's share.
    Start = std::fmod(Start + 0.6180339887, 1);
    for (size_t Draw = 0; Draw < Draws; ++Draw)
      Take(partition_point(ArrayRef(Entries).drop_back(),
                           [&](const Entry &Next) {
                             return Next.EndNs <= (Draw + Start) / Draws * ns();
                           })
               ->Record,
           1 / Draws);
  }

  double Samples = 0, TickedNs = 0;

private:
  struct Entry {
    format::PathAddress Record;
    double EndNs;
  };

  std::vector<Entry> Entries;
  double Start = 0;
};

struct SiteInstructions {
  /// Those of the site's paths, and those whose path is not known.
  Instructions OfPaths, OfSite;
};

class Splitter {
public:
  Splitter(const Records &File, ArrayRef<CodeSplit> Splits);
  void split(CodeSplit &Split);

private:
  uint64_t siteOf(uint64_t Path) const {
    return Path ? File.Paths[Path - 1].Site : 0;
  }
  uint64_t truePathOf(const format::PathAddress &Record, uint64_t Path) const;

  const Records &File;
  std::map<std::pair<uint64_t, uint64_t>, Instructions> ByThreadAndPath;
  std::map<uint64_t, SiteInstructions> BySite;
  DenseMap<std::pair<uint64_t, uint64_t>, uint64_t> ChildBySite;
};

} // namespace

Splitter::Splitter(const Records &File, ArrayRef<CodeSplit> Splits)
    : File(File) {
  double TickNs = File.Process.Header.TickNs;
  // A thread that is not shown lends no instructions.
  std::set<uint64_t> Threads;
  for (const CodeSplit &Split : Splits)
    Threads.insert(Split.Thread);
  for (const format::PathAddress &Record : File.PathAddresses) {
    if (!Threads.count(Record.Thread))
      continue;
    ByThreadAndPath[{Record.Thread, Record.Path}].add(Record, TickNs);
    if (Record.Path)
      BySite[siteOf(Record.Path)].OfPaths.add(Record, TickNs);
  }
  for (const format::Address &Record : File.Addresses)
    if (Threads.count(Record.Thread))
      BySite[Record.Site].OfSite.add({Record.Thread, 0, 0, 0, Record.Module,
                                      Record.Offset, Record.EventSamples,
                                      Record.TickSamples, Record.EventWeight},
                                     TickNs);
  if (!File.PathAddresses.empty())
    for (auto [Index, Path] : enumerate(File.Paths))
      ChildBySite[{Path.Parent, Path.Site}] = Index + 1;
}

/// Returns the TruePath of \p Record, if its instruction had run on \p Path.
uint64_t Splitter::truePathOf(const format::PathAddress &Record,
                              uint64_t Path) const {
  if (Record.TruePath == Record.Path)
    return Path;
  if (Record.Path == Path)
    return Record.TruePath;
  uint64_t Child = ChildBySite.lookup({Path, siteOf(Record.TruePath)});
  return Child ? Child : Path;
}

/// Gives each piece its share of the path's time, so that none is lost to
/// rounding.
static void shareOut(CodeSplit &Split) {
  for (Metric Id : {Metric::CpuNs, Metric::CpuSamples, Metric::DoubtfulNs}) {
    double Shares = 0;
    uint64_t Given = 0;
    for (CodePiece &Piece : Split.Pieces) {
      uint64_t Due =
          &Piece == &Split.Pieces.back()
              ? Split.Cpu[Id]
              : std::min(toWhole((Shares += Piece.Share) * Split.Cpu[Id]),
                         Split.Cpu[Id]);
      Piece.Time[Id] = Due - std::exchange(Given, Due);
    }
  }
  for (CodePiece &Piece : Split.Pieces) {
    Piece.Time[Metric::WallNs] = Piece.Time[Metric::CpuNs];
    Piece.Time[Metric::WallSamples] = Piece.Time[Metric::CpuSamples];
  }
}

void Splitter::split(CodeSplit &Split) {
  auto &[OfPaths, OfSite] = BySite[siteOf(Split.Path)];
  Instructions &Own = ByThreadAndPath[{Split.Thread, Split.Path}];
  double Ns = Split.Cpu[Metric::CpuNs];
  auto Draw = [&](Instructions &Source, double Part) {
    if (!Source.ns() || !Part)
      return;
    Source.draw(&Source == &Own ? INFINITY : Part * Ns,
                [&](const format::PathAddress &Record, double Share) {
                  Split.Pieces.push_back(
                      {truePathOf(Record, Split.Path),
                       static_cast<format::CodeOwner>(Record.Owner),
                       Record.Module, Record.Offset, Part * Share});
                });
    Split.Samples +=
        &Source == &Own
            ? Own.Samples
            : Source.Samples * std::min(Part * Ns / Source.ns(), 1.0);
    Split.Doubt += Part * Source.TickedNs / Source.ns();
  };
  double WithoutPath =
      OfSite.ns() ? OfSite.ns() / (OfSite.ns() + OfPaths.ns()) : 0;
  Draw(Own.ns() ? Own : OfPaths, 1 - WithoutPath);
  Draw(OfSite, WithoutPath);
  Split.Doubt *= tickDoubtOf(timesOf(File.Threads[Split.Thread - 1]));
  // Instructions have no timeline.
  if (File.Span)
    Split.Doubt = 1;
  shareOut(Split);
}

void splitByCode(const Records &File, MutableArrayRef<CodeSplit> Splits) {
  Splitter Code(File, Splits);
  for (CodeSplit &Split : Splits)
    Code.split(Split);
}

} // namespace cygnet
