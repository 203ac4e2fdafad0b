//===- Callgrind.cpp - Callgrind's format, for KCachegrind ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each function has its own costs by line, and then its calls with their total
// costs. Only CPU time is known by line, so all else is on the function's
// first:
//
//   fn=(1) main
//   12 40 0          line 12: 40 of work, and no time
//   15 0 3000000
//   cfn=(2) solve
//   calls=8 30       8 calls of `solve`, which starts on line 30
//   12 9000 70000000
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "notes/Caveats.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cygnet {

namespace {
struct CallgrindEvent {
  Metric Id;
  StringRef Name, Meaning;
};

struct CallEdge {
  uint64_t Calls = 0;
  /// What is in and beneath those calls. Recursion counts once.
  Metrics Total;
};

struct FunctionCosts {
  std::map<uint64_t, Metrics> ByLine;
  std::map<SiteId, CallEdge> Callees;
};

/// Spells a name out at its first use, and by its number alone afterwards.
class CompressedNames {
public:
  std::string operator()(StringRef Name) {
    auto [Known, IsNew] = Numbers.try_emplace(Name, Numbers.size() + 1);
    return ("(" + Twine(Known->second) + ")" + (IsNew ? " " + Name : Twine()))
        .str();
  }

private:
  StringMap<unsigned> Numbers;
};
} // namespace

static std::vector<FunctionCosts> sumByFunction(const Profile &Run) {
  std::vector<FunctionCosts> Costs(Run.Sites.size());
  Run.Tree.forEachShare(
      Run.Sites.size(), [&](const Path &Node, const Figures &Share) {
        const Site &Named = Run.Sites[Node.Site];
        SiteId Caller = Run.Tree[Node.Parent].Site;
        bool IsLine = Named.Kind == SiteKind::Line;
        Costs[IsLine ? Caller : Node.Site].ByLine[Named.Line] += Node.Self;
        if (IsLine || Node.Parent == Top)
          return;
        CallEdge &Edge = Costs[Caller].Callees[Node.Site];
        addTo(Edge.Calls, Node.calls());
        Edge.Total += Share.Total;
      });
  return Costs;
}

void writeCallgrind(const Profile &Run, raw_ostream &OS) {
  // Viewers sort by the first event.
  SmallVector<CallgrindEvent> Events = {
      {Metric::Work, "Work", "Instructions by LLVM's cost model"},
      {Metric::CpuNs, "CpuNs", "CPU time in nanoseconds"},
      {Metric::WallNs, "WallNs", "Wall-clock time in nanoseconds"},
      {Metric::Calls, "Calls", "Calls"},
      {Metric::Bytes, "Bytes", "Bytes allocated or given to MPI"}};
  erase_if(Events, [&](const CallgrindEvent &Event) {
    return Event.Id != Metric::Calls && !Run.total()[Event.Id];
  });
  auto WriteCosts = [&](const Metrics &Values) {
    for (const CallgrindEvent &Event : Events)
      OS << ' ' << Values[Event.Id];
    OS << '\n';
  };
  OS << "# callgrind format\nversion: 1\ncreator: cygnet\ncmd: "
     << Run.Processes.front().Program << '\n';
  for (const Caveat &Noted : caveats(Run))
    OS << "desc: Note: " << Noted.Sentence << '\n';
  OS << "positions: line\n";
  for (const CallgrindEvent &Event : Events)
    OS << "event: " << Event.Name << " : " << Event.Meaning << '\n';
  OS << "events:";
  for (const CallgrindEvent &Event : Events)
    OS << ' ' << Event.Name;
  OS << "\nsummary:";
  WriteCosts(Run.total());

  CompressedNames Files, Functions;
  auto FileOf = [&](const Site &Named) {
    return Files(Named.File.empty() ? "???" : printable(Named.File));
  };
  std::vector<FunctionCosts> AllCosts = sumByFunction(Run);
  for (auto [Caller, Costs] : zip_equal(Run.Sites, AllCosts)) {
    if (Costs.ByLine.empty())
      continue;
    OS << "\nfl=" << FileOf(Caller) << "\nfn=" << Functions(Caller.Label)
       << '\n';
    for (const auto &[Line, Values] : Costs.ByLine) {
      OS << Line;
      WriteCosts(Values);
    }
    for (const auto &[Id, Edge] : Costs.Callees) {
      // Readers would take the costs of an edge without calls for the caller's.
      if (!Edge.Calls)
        continue;
      const Site &Callee = Run.Sites[Id];
      if (Callee.File != Caller.File)
        OS << "cfl=" << FileOf(Callee) << '\n';
      OS << "cfn=" << Functions(Callee.Label) << "\ncalls=" << Edge.Calls << ' '
         << Callee.Line << '\n'
         << Caller.Line;
      WriteCosts(Edge.Total);
    }
  }
}

} // namespace cygnet
