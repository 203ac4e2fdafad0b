//===- Json.cpp - The whole profile as JSON -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// docs/reference/json.md has the schema. The HTML page is drawn from it too.
//===----------------------------------------------------------------------===//

#include "llvm/Support/JSON.h"
#include "export/Export.h"
#include "model/Labels.h"
#include "notes/Caveats.h"
#include "notes/Method.h"
#include "notes/MpiSummary.h"
#include "selection/Quote.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cygnet {

static constexpr int JsonSchemaVersion = 1;

namespace {
class JsonWriter {
public:
  JsonWriter(const Profile &Run, raw_ostream &OS) : Run(Run), Out(OS) {}
  void write(bool WithPaths);

private:
  /// Writes an array with one object for each of \p Items.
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
  void lock(const SitePaths &Lock);
  void mpi(const MpiSummary &Summary, bool WithPairs);
  void reference(SiteId Id);
  void thread(const ThreadInfo &Thread);
  void figures(const Figures &Values);
  void duration(const Figures &Entered);
  void entries(const EntryTimes *Times);
  void region(SiteId Id);
  void perRank(const Site &Summed);
  void lockUse(const Metrics &Use);
  void target(SiteId Id);
  /// A metric that the profile lacks is null.
  void figure(StringRef Key, const Metrics &Values, Metric Id) {
    Out.attribute(Key, Run.has(Id) ? json::Value(Values[Id]) : nullptr);
  }

  /// Calls \p Visit with the JSON key, the member of Figures and the MetricInfo
  /// of each figure.
  template <typename Visitor> static void forEachFigure(Visitor Visit) {
    for (const MetricInfo &Info : MetricTable) {
      if (!Info.SelfKey.empty())
        Visit(Info.SelfKey, &Figures::Self, Info);
      if (!Info.TotalKey.empty())
        Visit(Info.TotalKey, &Figures::Total, Info);
    }
  }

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
                Process.HasThreads ? json::Value(Header.CpuNs) : nullptr);
  for (auto [Key, Field] :
       {std::pair("heap_peak_at_ns", &format::Heap::PeakAtNs),
        {"peak_resident_bytes", &format::Heap::PeakResidentBytes}})
    Out.attribute(Key,
                  Process.Heap ? json::Value(*Process.Heap.*Field) : nullptr);
}

void JsonWriter::thread(const ThreadInfo &Thread) {
  Out.attribute("name", Thread.Name);
  Out.attribute("tid", Thread.Tid ? json::Value(Thread.Tid) : nullptr);
  Out.attribute("process", Thread.Process);
  Out.attribute("count", Thread.Count);
  Out.attribute("wall_ns", Thread.Times[Metric::WallNs]);
  Out.attribute("cpu_ns", Thread.Times[Metric::CpuNs]);
  Out.attribute("ready_ns", Thread.Times[Metric::ReadyNs]);
  Out.attribute("openmp_number", Thread.OpenMPNumber);
}

void JsonWriter::reference(SiteId Id) {
  Out.attribute("function", Id);
  Out.attribute("name", Run.Sites[Id].Label);
}

void JsonWriter::figures(const Figures &Values) {
  forEachFigure([&](StringRef Key, auto Part, const MetricInfo &Info) {
    figure(Key, Values.*Part, Info.Id);
  });
}

void JsonWriter::duration(const Figures &Entered) {
  Out.attribute("duration_ns", Entered.Self[Metric::DurationNs]);
  figure("total_cpu_ns", Entered.Total, Metric::CpuNs);
}

void JsonWriter::entries(const EntryTimes *Times) {
  Out.attribute("timed", Times ? Times->count() : 0);
  Out.attribute("p50_ns",
                Times ? json::Value(Times->percentileNs(0.5)) : nullptr);
  Out.attribute("p99_ns",
                Times ? json::Value(Times->percentileNs(0.99)) : nullptr);
  Out.attribute("max_ns", Times ? json::Value(Times->longestNs()) : nullptr);
  Out.attribute("suspended_ns",
                Times ? json::Value(Times->SuspendedNs) : nullptr);
}

void JsonWriter::region(SiteId Id) {
  const Site &Named = Run.Sites[Id];
  Out.attribute("function", Id);
  Out.attribute("name",
                Named.isNamedByUser() ? printable(Named.Name) : Named.Label);
  Out.attribute("kind", infoOf(Named.Kind).Name);
  Out.attribute("entries", Named.calls());
  Out.attribute("total_ns", Run.timeOfEntries(Id).Ns);
  figure("total_cpu_ns", Named.Total, Metric::CpuNs);
  figure("total_work", Named.Total, Metric::Work);
  figure("total_allocated_bytes", Named.Total, Metric::AllocatedBytes);
  entries(Run.Past.entriesOf(Id));
}

void JsonWriter::perRank(const Site &Summed) {
  Out.attribute("slowest_process", Run.Ranks[Summed.SlowestInSelf].Process);
  forEachFigure([&](StringRef Key, auto Part, const MetricInfo &Info) {
    if (Key.ends_with("samples") || !Run.has(Info.Id))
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
  Out.attribute("short_name", Named.Short);
  Out.attribute("kind", infoOf(Named.Kind).Name);
  Out.attribute("symbol", printable(Named.Symbol));
  Out.attribute("file", printable(Named.File));
  Out.attribute("line", Named.Line);
  Out.attribute("on_host", Named.IsInTree);
  Out.attribute("wait", Named.isWait());
  Out.attribute("before_inlining",
                (Named.Flags & format::SiteBeforeInlining) != 0);
  figures(Named);
  std::optional<double> Points =
      shareError(Named.Self.cpu(), Run.total().cpu());
  Out.attribute("cpu_error_ns",
                Points
                    ? json::Value(toWhole(*Points / 100 * Run.total().cpu().Ns))
                    : nullptr);
  if (auto Spread = Run.Load.Regions.find(Id); Spread != Run.Load.Regions.end())
    Out.attribute("per_thread",
                  json::Object{{"threads", Spread->second.Threads},
                               {"least_ns", Spread->second.LeastNs},
                               {"mean_ns", Spread->second.meanNs()},
                               {"most_ns", Spread->second.MostNs}});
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

void JsonWriter::lockUse(const Metrics &Use) {
  figure("set", Use, Metric::LockSets);
  figure("test_ok", Use, Metric::LockTestsOk);
  figure("test_failed", Use, Metric::LockTestsFailed);
  figure("waited_ns", Use, Metric::WallNs);
  figure("held_ns", Use, Metric::HeldNs);
  figure("blamed_ns", Use, Metric::BlamedNs);
  figure("waited_cpu_ns", Use, Metric::CpuNs);
  figure("waited_ready_ns", Use, Metric::ReadyNs);
}

void JsonWriter::target(SiteId Id) {
  const Site &Target = Run.Sites[Id];
  reference(Id);
  figure("launches", Target.Self, Metric::Calls);
  figure("total_ns", Target.Total, Metric::WallNs);
  figure("bytes_to", Target.Self, Metric::BytesToDevice);
  figure("bytes_from", Target.Self, Metric::BytesFromDevice);
  figure("host_launches", Target.Self, Metric::HostLaunches);
  if (Target.Kind == SiteKind::Kernel) {
    figure("timed_launches", Target.Self, Metric::TimedLaunches);
    figure("device_ns", Target.Self, Metric::TimedNs);
    figure("waited_ns", Target.Self, Metric::WaitedForDeviceNs);
  }
  duration(Target);
}

void JsonWriter::lock(const SitePaths &Lock) {
  reference(Lock.Site);
  Out.attribute("kind", infoOf(Run.Sites[Lock.Site].Kind).Name);
  lockUse(Run.Sites[Lock.Site].Self);
  objects("paths", Lock.Paths, [&](PathId Id) {
    Out.attribute("path", Id - 1);
    Out.attributeArray("stack", [&] {
      for (SiteId Frame : Run.Tree.stack(Run.Tree[Id].Parent))
        Out.value(StringRef(Run.Sites[Frame].Label));
    });
    lockUse(Run.Tree[Id].Self);
  });
}

void JsonWriter::mpi(const MpiSummary &Summary, bool WithPairs) {
  Out.attribute("thread_ns", Summary.WholeNs);
  Out.attribute("mpi_ns", Summary.MpiNs);
  Out.attribute("wait_ns", Summary.WaitNs);
  json::Array Awaited;
  const std::optional<SlowRanks> &Slow = Summary.Slow;
  for (size_t Rank : Slow ? ArrayRef(Slow->Ranks) : ArrayRef<size_t>())
    Awaited.push_back(Run.Ranks[Rank].Process);
  Out.attribute("awaited_process",
                Awaited.size() == 1 ? Awaited.front() : nullptr);
  Out.attribute("awaited_processes", std::move(Awaited));
  Out.attribute("slow_function", Slow && !Slow->Cause.empty()
                                     ? json::Value(Slow->Cause.back())
                                     : nullptr);
  Out.attribute("sentences", describeMpi(Run));
  if (const std::optional<Efficiency> &Use = Summary.Use)
    Out.attribute("efficiency",
                  json::Object{{"parallel", Use->parallel()},
                               {"load_balance", Use->LoadBalance},
                               {"communication", Use->Communication},
                               {"openmp", Use->OpenMP}});
  else
    Out.attribute("efficiency", nullptr);
  auto Counts = [&](MessageCount Alike) {
    Out.attribute("count", Alike.Count);
    Out.attribute("bytes", Alike.Bytes);
  };
  if (WithPairs)
    objects("messages", Run.Messages, [&](const RankPair &Pair) {
      Out.attribute("from", Pair.From);
      Out.attribute("to", Pair.To);
      Counts(Pair);
    });
  objects("message_sizes", Run.MessageSizes, [&](const auto &Alike) {
    Out.attribute("least", sizesWithBits(Alike.first).first);
    Out.attribute("most", sizesWithBits(Alike.first).second);
    Counts(Alike.second);
  });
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
  figure("total_cpu_ns", Run.total(), Metric::CpuNs);
  figure("cpu_samples", Run.total(), Metric::CpuSamples);
  figure("total_ready_ns", Run.total(), Metric::ReadyNs);
  figure("total_work", Run.total(), Metric::Work);
  for (const MetricInfo &Info : MetricTable)
    if (isOfHeap(Info.Id) && !Info.SelfKey.empty())
      figure(Info.SelfKey, Run.total(), Info.Id);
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
    Out.attributeObject("mpi", [&] { mpi(*Summary, WithPaths); });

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
  objects("regions", Run.regions(), [&](SiteId Id) { region(Id); });
  objects("locks", Run.costliest(format::isLock),
          [&](const SitePaths &Lock) { lock(Lock); });
  objects("targets", Run.costliest(format::isTarget),
          [&](const SitePaths &Target) { target(Target.Site); });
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
