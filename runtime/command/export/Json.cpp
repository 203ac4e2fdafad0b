//===- Json.cpp - The whole profile as JSON -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// docs/command.md has the schema. The HTML page is drawn from it too.
//===----------------------------------------------------------------------===//

#include "llvm/Support/JSON.h"
#include "export/Export.h"
#include "profile/Caveats.h"
#include "profile/Labels.h"
#include "profile/Method.h"
#include "profile/MpiSummary.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cygnet {

static constexpr int JsonSchemaVersion = 1;

namespace {
class JsonWriter {
public:
  JsonWriter(const Profile &Run, raw_ostream &OS)
      : Run(Run), HasCpuTime(Run.hasCpuTime()), Out(OS) {}
  void write(bool WithPaths);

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
  void paths();
  void lock(const LockTotals &Lock);
  void mpi(const MpiSummary &Summary);
  void reference(SiteId Id);
  void thread(const ThreadInfo &Thread);
  void figures(const Figures &Values);
  void duration(const Figures &Entered);
  void entries(const EntryTimes *Times);
  void perRank(const Site &Summed);
  void lockUse(const LockUse &Use, const Metrics &Waited);
  json::Value cpuFigure(uint64_t Value) const {
    return HasCpuTime ? json::Value(Value) : nullptr;
  }
  /// Calls \p Visit with the key, the part and the row of each figure.
  template <typename Visitor> static void forEachFigure(Visitor Visit) {
    for (const MetricInfo &Info : MetricTable) {
      if (!Info.SelfKey.empty())
        Visit(Info.SelfKey, &Figures::Self, Info);
      if (!Info.TotalKey.empty())
        Visit(Info.TotalKey, &Figures::Total, Info);
    }
  }
  json::Value figure(const Metrics &Values, const MetricInfo &Info) const {
    return Info.NeedsCpuTime ? cpuFigure(Values[Info.Id]) : Values[Info.Id];
  }

  const Profile &Run;
  bool HasCpuTime;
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
  Out.attribute("job_size",
                Header.JobSize ? json::Value(Header.JobSize) : nullptr);
  Out.attribute("complete", Header.Complete != 0);
  Out.attribute("start_unix_ns", Header.StartUnixNs);
  Out.attribute("wall_ns", Header.WallNs);
  Out.attribute("threads", Header.Threads);
  Out.attribute("sample_period_ns", Header.SamplePeriodNs);
  Out.attribute("sample_every", Header.SampleEvery);
  Out.attribute("memory_used", Header.MemoryUsed);
  Out.attribute("memory_limit", Header.MemoryLimit);
  Out.attribute("format", Process.FormatVersion);
  Out.attribute("cpu_ns",
                Process.hasCpuTime() ? json::Value(Header.CpuNs) : nullptr);
}

void JsonWriter::thread(const ThreadInfo &Thread) {
  Out.attribute("name", Thread.Name);
  Out.attribute("tid", Thread.Tid ? json::Value(Thread.Tid) : nullptr);
  Out.attribute("process", Thread.Process);
  Out.attribute("count", Thread.Count);
  Out.attribute("wall_ns", Thread.Times[Metric::WallNs]);
  Out.attribute("cpu_ns", Thread.Times[Metric::CpuNs]);
  Out.attribute("ready_ns", Thread.Times[Metric::ReadyNs]);
}

void JsonWriter::reference(SiteId Id) {
  Out.attribute("function", Id);
  Out.attribute("name", Run.Sites[Id].Label);
}

void JsonWriter::figures(const Figures &Values) {
  forEachFigure([&](StringRef Key, auto Part, const MetricInfo &Info) {
    Out.attribute(Key, figure(Values.*Part, Info));
  });
}

void JsonWriter::duration(const Figures &Entered) {
  Out.attribute("duration_ns", Entered.Self[Metric::DurationNs]);
  Out.attribute("total_cpu_ns", cpuFigure(Entered.Total[Metric::CpuNs]));
}

void JsonWriter::entries(const EntryTimes *Times) {
  Out.attribute("timed", Times ? Times->count() : 0);
  Out.attribute("p50_ns",
                Times ? json::Value(Times->percentileNs(0.5)) : nullptr);
  Out.attribute("p99_ns",
                Times ? json::Value(Times->percentileNs(0.99)) : nullptr);
  Out.attribute("max_ns", Times ? json::Value(Times->longestNs()) : nullptr);
}

void JsonWriter::perRank(const Site &Summed) {
  Out.attribute("slowest_process", Run.Ranks[Summed.SlowestInSelf].Process);
  forEachFigure([&](StringRef Key, auto Part, const MetricInfo &Info) {
    if (Key.ends_with("samples") || (Info.NeedsCpuTime && !HasCpuTime))
      return;
    Out.attributeObject(Key, [&] {
      Out.attribute("least", (Summed.LeastPerRank.*Part)[Info.Id]);
      Out.attribute("mean", double((Summed.*Part)[Info.Id]) / Run.Ranks.size());
      Out.attribute("most", (Summed.MostPerRank.*Part)[Info.Id]);
    });
  });
}

void JsonWriter::function(SiteId Id) {
  const Site &Named = Run.Sites[Id];
  Out.attribute("name", Named.Label);
  Out.attribute("short_name", shortLabel(Named.Label));
  Out.attribute("kind", kindName(Named.Kind));
  Out.attribute("symbol", printable(Named.Symbol));
  Out.attribute("file", printable(Named.File));
  Out.attribute("line", Named.Line);
  Out.attribute("on_host", Named.IsInTree);
  Out.attribute("wait", Named.isWait());
  Out.attribute("before_inlining",
                (Named.Flags & format::SiteBeforeInlining) != 0);
  figures(Named);
  if (Run.Ranks.size() > 1)
    Out.attributeObject("per_rank", [&] { perRank(Named); });
}

/// The array has no element for Top, so a path's index is one less than its id.
void JsonWriter::paths() {
  objects("paths", seq<PathId>(1, Run.Tree.size()), [&](PathId Id) {
    const Path &Node = Run.Tree[Id];
    Out.attribute("parent",
                  Node.Parent ? json::Value(Node.Parent - 1) : nullptr);
    Out.attribute("function", Node.Site);
    figures(Node);
  });
}

void JsonWriter::lockUse(const LockUse &Use, const Metrics &Waited) {
  Out.attribute("set", Use.Set);
  Out.attribute("test_ok", Use.TestOk);
  Out.attribute("test_failed", Use.TestFailed);
  Out.attribute("waited_ns", Waited[Metric::WallNs]);
  Out.attribute("held_ns", Use.HeldNs);
  Out.attribute("blamed_ns", cpuFigure(Use.BlamedNs));
  Out.attribute("waited_cpu_ns", cpuFigure(Waited[Metric::CpuNs]));
  Out.attribute("waited_ready_ns", cpuFigure(Waited[Metric::ReadyNs]));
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

void JsonWriter::mpi(const MpiSummary &Summary) {
  Out.attribute("thread_ns", Summary.WholeNs);
  Out.attribute("mpi_ns", Summary.MpiNs);
  Out.attribute("wait_ns", Summary.WaitNs);
  Out.attribute("awaited_process",
                Summary.AwaitedRank
                    ? json::Value(Run.Ranks[*Summary.AwaitedRank].Process)
                    : nullptr);
  Out.attribute("slow_function",
                Summary.SlowSite ? json::Value(*Summary.SlowSite) : nullptr);
  Out.attribute("sentences", describeMpi(Run));
}

void JsonWriter::write(bool WithPaths) {
  Out.objectBegin();
  Out.attribute("schema", JsonSchemaVersion);
  Out.attribute("title", headline(Run));
  Out.attribute("complete", Run.isComplete());
  Out.attribute("scaled", Run.isScaled());
  Out.attribute("ranks", Run.Ranks.size());
  Out.attribute("calls", Run.total()[Metric::Calls]);
  Out.attribute("total_ns", Run.total()[Metric::WallNs]);
  Out.attribute("samples", Run.total()[Metric::WallSamples]);
  Out.attribute("total_cpu_ns", cpuFigure(Run.total()[Metric::CpuNs]));
  Out.attribute("cpu_samples", cpuFigure(Run.total()[Metric::CpuSamples]));
  Out.attribute("total_ready_ns", cpuFigure(Run.total()[Metric::ReadyNs]));
  Out.attribute("few_samples", FewSamples);
  json::Array Sentences, Codes;
  for (const Caveat &Noted : caveats(Run)) {
    Sentences.push_back(Noted.Sentence);
    Codes.push_back(Noted.Code);
  }
  Out.attribute("notes", std::move(Sentences));
  Out.attribute("caveats", std::move(Codes));
  Out.attribute("method", methodNotes(Run));
  if (std::optional<MpiSummary> Summary = summariseMpi(Run))
    Out.attributeObject("mpi", [&] { mpi(*Summary); });

  objects("processes", Run.Processes,
          [&](const auto &Process) { process(Process); });
  objects("threads", Run.Threads, [&](const auto &Thread) { thread(Thread); });
  objects("functions", seq<SiteId>(0, Run.Sites.size()),
          [&](SiteId Id) { function(Id); });
  if (WithPaths)
    paths();
  objects("roots", Run.Tree.Roots, [&](const auto &Root) {
    reference(Run.Tree[Root.first].Site);
    Out.attribute("path", Root.first - 1);
    Out.attribute("entries", Root.second.Entries);
    Out.attribute("collected", Root.second.Collected);
    Out.attribute("total_ns", Run.Tree[Root.first].Total[Metric::WallNs]);
    duration(Run.Tree[Root.first]);
    entries(Run.Past.entriesOf(Run.Tree[Root.first].Site));
  });
  objects("locks", Run.locks(), [&](const LockTotals &Lock) { lock(Lock); });
  objects("targets", Run.targets(), [&](const TargetTotals &Target) {
    reference(Target.Site);
    Out.attribute("launches", Run.Sites[Target.Site].calls());
    Out.attribute("total_ns", Run.Sites[Target.Site].Total[Metric::WallNs]);
    Out.attribute("bytes_to", Target.Use.ToDevice);
    Out.attribute("bytes_from", Target.Use.FromDevice);
    Out.attribute("host_launches", Target.Use.OnHost);
    if (Run.Sites[Target.Site].Kind == SiteKind::Kernel) {
      Out.attribute("timed_launches", Target.Use.Timed);
      Out.attribute("device_ns", Target.Use.TimedNs);
      Out.attribute("waited_ns", Target.Use.WaitedNs);
    }
    duration(Run.Sites[Target.Site]);
  });
  objects("device_functions", Run.DeviceCalls, [&](const auto &Count) {
    reference(Count.first.second);
    Out.attribute("device", Count.first.first);
    Out.attribute("calls", Count.second);
  });
  Out.objectEnd();
}

void writeJson(const Profile &Run, raw_ostream &OS, bool WithPaths) {
  JsonWriter(Run, OS).write(WithPaths);
  OS << '\n';
}

} // namespace cygnet
