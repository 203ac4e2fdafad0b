//===- Json.cpp - The whole profile as JSON -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// docs/command.md has the schema. The HTML page is drawn from it too.
//===----------------------------------------------------------------------===//

#include "llvm/Support/JSON.h"
#include "export/Export.h"
#include "profile/Caveats.h"
#include "profile/Labels.h"
#include "profile/Words.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cygnet {

static constexpr int JsonSchemaVersion = 1;

namespace {
class JsonWriter {
public:
  JsonWriter(const Profile &Run, raw_ostream &OS) : Run(Run), Out(OS) {}
  void write(bool PackPaths);

private:
  /// An array with one object for each of \p Items.
  template <typename Range, typename Fields>
  void objects(StringRef Key, const Range &Items, Fields Write) {
    Out.attributeArray(Key, [&] {
      for (const auto &Item : Items)
        Out.object([&] { Write(Item); });
    });
  }
  void process(const ProcessInfo &Process);
  void function(SiteId Id);
  void paths(bool IsPacked);
  void lock(const LockTotals &Lock);
  void reference(SiteId Id);
  void figures(const Figures &Of);
  void spread(StringRef Key, Spread Range, uint64_t Sum);
  void lockUse(const LockUse &Use, Time Waited);

  const Profile &Run;
  json::OStream Out;
};
} // namespace

void JsonWriter::process(const ProcessInfo &Process) {
  const format::Process &Header = Process.Header;
  Out.attribute("file", printable(Process.File));
  Out.attribute("program", Process.Program);
  Out.attribute("host", Process.Host);
  Out.attribute("pid", Header.Pid);
  Out.attribute("rank", Header.RankPlusOne ? json::Value(Header.RankPlusOne - 1)
                                           : nullptr);
  Out.attribute("complete", Header.Complete != 0);
  Out.attribute("start_unix_ns", Header.StartUnixNs);
  Out.attribute("wall_ns", Header.WallNs);
  Out.attribute("threads", Header.Threads);
  Out.attribute("sample_period_ns", Header.SamplePeriodNs);
  Out.attribute("sample_every", Header.SampleEvery);
  Out.attribute("memory_used", Header.MemoryUsed);
  Out.attribute("memory_limit", Header.MemoryLimit);
}

void JsonWriter::reference(SiteId Id) {
  Out.attribute("function", Id);
  Out.attribute("name", Run.Sites[Id].Label);
}

void JsonWriter::figures(const Figures &Of) {
  Out.attribute("calls", Of.Calls);
  Out.attribute("self_ns", Of.Self.Ns);
  Out.attribute("total_ns", Of.Total.Ns);
  Out.attribute("self_samples", Of.Self.Samples);
  Out.attribute("total_samples", Of.Total.Samples);
}

void JsonWriter::spread(StringRef Key, Spread Range, uint64_t Sum) {
  Out.attributeObject(Key, [&] {
    Out.attribute("least", Range.Least);
    Out.attribute("mean", double(Sum) / Run.Ranks);
    Out.attribute("most", Range.Most);
  });
}

void JsonWriter::function(SiteId Id) {
  const Site &One = Run.Sites[Id];
  Out.attribute("name", One.Label);
  Out.attribute("short_name", shortLabel(One.Label));
  Out.attribute("kind", kindName(One.Kind));
  Out.attribute("symbol", printable(One.Symbol));
  Out.attribute("file", printable(One.File));
  Out.attribute("line", One.Line);
  Out.attribute("on_host", One.IsInTree);
  Out.attribute("wait", One.isWait());
  Out.attribute("before_inlining",
                (One.Flags & format::SiteBeforeInlining) != 0);
  figures(One);
  if (Run.Ranks > 1)
    Out.attributeObject("per_rank", [&] {
      spread("calls", One.CallsPerRank, One.Calls);
      spread("self_ns", One.SelfPerRank, One.Self.Ns);
      spread("total_ns", One.TotalPerRank, One.Total.Ns);
    });
}

/// The array has no element for Top, so a path's index is one less than its id.
void JsonWriter::paths(bool IsPacked) {
  Out.attributeArray("paths", [&] {
    for (PathId Id = 1; Id < Run.Tree.size(); ++Id) {
      const Path &Node = Run.Tree[Id];
      json::Value Parent = Node.Parent ? json::Value(Node.Parent - 1) : nullptr;
      if (IsPacked)
        Out.value({Parent, Node.Site, Node.Calls, Node.Self.Ns, Node.Total.Ns,
                   Node.Self.Samples, Node.Total.Samples});
      else
        Out.object([&] {
          Out.attribute("parent", Parent);
          Out.attribute("function", Node.Site);
          figures(Node);
        });
    }
  });
}

void JsonWriter::lockUse(const LockUse &Use, Time Waited) {
  Out.attribute("set", Use.Set);
  Out.attribute("test_ok", Use.TestOk);
  Out.attribute("test_failed", Use.TestFailed);
  Out.attribute("waited_ns", Waited.Ns);
  Out.attribute("held_ns", Use.HeldNs);
}

void JsonWriter::lock(const LockTotals &Lock) {
  reference(Lock.Site);
  Out.attribute("kind", kindName(Run.Sites[Lock.Site].Kind));
  lockUse(Lock.Use, Run.Sites[Lock.Site].Self);
  objects("paths", Lock.Paths, [&](PathId Id) {
    Out.attribute("path", Id - 1);
    Out.attributeArray("stack", [&] {
      for (SiteId Frame : Run.Tree.stack(Run.Tree[Id].Parent))
        Out.value(StringRef(Run.Sites[Frame].Label));
    });
    lockUse(Run.Tree.Locks.at(Id), Run.Tree[Id].Self);
  });
}

void JsonWriter::write(bool PackPaths) {
  Out.objectBegin();
  Out.attribute("schema", JsonSchemaVersion);
  Out.attribute("title", headline(Run));
  Out.attribute("complete", Run.isComplete());
  Out.attribute("scaled", Run.isScaled());
  Out.attribute("ranks", Run.Ranks);
  Out.attribute("calls", Run.Tree[Top].Calls);
  Out.attribute("total_ns", Run.totalTime().Ns);
  Out.attribute("samples", Run.totalTime().Samples);
  Out.attribute("few_samples", FewSamples);
  Out.attribute("notes", caveats(Run));
  Out.attribute("method", methodNotes(Run));
  objects("processes", Run.Processes, [&](const auto &One) { process(One); });
  objects("functions", seq<SiteId>(0, Run.Sites.size()),
          [&](SiteId Id) { function(Id); });
  paths(PackPaths);
  objects("roots", Run.Tree.Roots, [&](const auto &Root) {
    reference(Run.Tree[Root.first].Site);
    Out.attribute("path", Root.first - 1);
    Out.attribute("entries", Root.second.Entries);
    Out.attribute("collected", Root.second.Collected);
    Out.attribute("total_ns", Run.Tree[Root.first].Total.Ns);
  });
  objects("locks", Run.locks(), [&](const LockTotals &Lock) { lock(Lock); });
  objects("targets", Run.targets(), [&](const TargetTotals &Target) {
    reference(Target.Site);
    Out.attribute("launches", Run.Sites[Target.Site].Calls);
    Out.attribute("total_ns", Run.Sites[Target.Site].Total.Ns);
    Out.attribute("bytes_to", Target.Bytes.ToDevice);
    Out.attribute("bytes_from", Target.Bytes.FromDevice);
  });
  objects("device_functions", Run.DeviceCalls, [&](const auto &Count) {
    reference(Count.first.second);
    Out.attribute("device", Count.first.first);
    Out.attribute("calls", Count.second);
  });
  Out.objectEnd();
}

void writeJson(const Profile &Run, raw_ostream &OS, bool PackPaths) {
  JsonWriter(Run, OS).write(PackPaths);
  OS << '\n';
}

} // namespace cygnet
