//===- Trace.cpp - The timeline in Chrome's trace event format ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "notes/Method.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cygnet {

namespace {
/// Turns one thread's moments into nested slices. Times are whole microseconds,
/// so that no rounding makes a slice outlast its caller.
class Track {
public:
  Track(const Profile &Run, uint64_t Pid, uint64_t Tid, json::OStream &Out)
      : Run(Run), Pid(Pid), Tid(Tid), Out(Out) {}

  /// Moments must come in the order of their starts.
  void add(const Moment &Next);
  void finish() { closeFrom(0); }

private:
  struct Slice {
    /// A site, or a negative number for what the thread does off the CPU.
    int64_t Frame;
    uint64_t StartUs;
  };

  void closeFrom(size_t Depth);

  const Profile &Run;
  uint64_t Pid, Tid;
  json::OStream &Out;
  std::vector<Slice> Open;
  /// The end and the length of the last moment that was added.
  uint64_t EndUs = 0, LengthUs = 0;
};
} // namespace

void Track::closeFrom(size_t Depth) {
  for (const Slice &Ended : drop_begin(Open, Depth))
    Out.object([&] {
      bool IsSite = Ended.Frame >= 0;
      Out.attribute(
          "name",
          IsSite
              ? Run.Sites[Ended.Frame].Label
              : ("[" + activityName(static_cast<Activity>(-Ended.Frame)) + "]")
                    .str());
      Out.attribute("cat", IsSite ? "function" : "off_cpu");
      Out.attribute("ph", "X");
      Out.attribute("ts", Ended.StartUs);
      Out.attribute("dur", EndUs - Ended.StartUs);
      Out.attribute("pid", Pid);
      Out.attribute("tid", Tid);
    });
  Open.resize(Depth);
}

void Track::add(const Moment &Next) {
  // Moments that overlap in time are laid end to end, each as long as the time
  // that it stands for.
  uint64_t StartUs = std::max(Next.StartNs / 1000, EndUs);
  uint64_t NextEndUs =
      std::min(StartUs + Next.WallNs / 1000, Next.EndNs / 1000);
  if (NextEndUs <= StartUs)
    return;
  // Small gaps between samples are usual. After a longer gap, the open slices
  // are closed, since nothing shows that their calls went on.
  constexpr uint64_t UsualGapUs = 20'000;
  if (StartUs - EndUs > std::max(UsualGapUs, LengthUs))
    closeFrom(0);
  EndUs = StartUs;

  std::vector<int64_t> Frames;
  append_range(Frames, Run.Past.Stacks.stack(Next.Stack));
  if (Next.Doing != Activity::OnCpu && !Frames.empty())
    Frames.push_back(-static_cast<int64_t>(Next.Doing));
  size_t Shared = 0;
  while (Shared < std::min(Frames.size(), Open.size()) &&
         Open[Shared].Frame == Frames[Shared])
    ++Shared;
  closeFrom(Shared);
  for (int64_t Frame : drop_begin(Frames, Shared))
    Open.push_back({Frame, StartUs});
  LengthUs = NextEndUs - StartUs;
  EndUs = NextEndUs;
}

/// Returns \p Wanted, or another id if \p Wanted is 0 or taken, as by a process
/// on another host.
static uint64_t uniqueId(uint64_t Wanted, std::set<uint64_t> &Taken) {
  constexpr uint64_t AboveKernelsIds = 1 << 23;
  uint64_t Id = Wanted && Wanted < AboveKernelsIds && !Taken.count(Wanted)
                    ? Wanted
                    : AboveKernelsIds + Taken.size();
  Taken.insert(Id);
  return Id;
}

/// Writes each slow entry as a slice. Entries overlap each other and their
/// threads' slices, so they have tracks of their own, which \p AddTrack makes
/// for a process.
static void writeSlowEntries(const Profile &Run, ArrayRef<uint64_t> Pids,
                             json::OStream &Out,
                             function_ref<uint64_t(uint64_t Pid)> AddTrack) {
  std::multimap<uint64_t, std::pair<SiteId, const SlowEntry *>> ByStart;
  for (const auto &[Id, Times] : Run.Past.Entries)
    for (const SlowEntry &Entry : Times.Slowest)
      ByStart.insert({Entry.StartNs, {Id, &Entry}});
  // Each process has its tracks by the time at which they are free again.
  std::vector<std::multimap<uint64_t, uint64_t>> Tracks(Pids.size());
  for (auto [Id, Entry] : make_second_range(ByStart)) {
    size_t Process = Run.Threads[Entry->Thread].Process;
    auto &Own = Tracks[Process];
    uint64_t EndNs = SaturatingAdd(Entry->StartNs, Entry->Ns);
    uint64_t Tid = !Own.empty() && Own.begin()->first < Entry->StartNs
                       ? Own.extract(Own.begin()).mapped()
                       : AddTrack(Pids[Process]);
    Own.emplace(EndNs, Tid);
    uint64_t FromUs = Entry->StartNs / 1000, ToUs = EndNs / 1000 + 1;
    Out.value(json::Object{
        {"name", Run.Sites[Id].Label},
        {"cat", "entry"},
        {"ph", "X"},
        {"ts", Entry->StartNs / 1e3},
        {"dur", Entry->Ns / 1e3},
        {"pid", Pids[Process]},
        {"tid", Tid},
        {"args", json::Object{{"span", formatv("--from={0:f6} --to={1:f6}",
                                               FromUs / 1e6, ToUs / 1e6)},
                              {"ended_on_thread", Entry->Tid},
                              {"suspended_ns", Entry->SuspendedNs}}}});
  }
}

void writeTrace(const Profile &Run, raw_ostream &OS) {
  json::OStream Out(OS);
  auto Describe = [&](StringRef What, uint64_t Pid, uint64_t Tid, StringRef Key,
                      json::Value Value) {
    Out.value(json::Object{{"name", What},
                           {"ph", "M"},
                           {"ts", 0},
                           {"cat", "__metadata"},
                           {"pid", Pid},
                           {"tid", Tid},
                           {"args", json::Object{{Key, std::move(Value)}}}});
  };
  std::vector<std::vector<Moment>> MomentsOf(Run.Threads.size());
  for (const Moment &Kept : Run.Past.Timeline)
    MomentsOf[Kept.Thread].push_back(Kept);

  Out.objectBegin();
  Out.attributeArray("traceEvents", [&] {
    std::set<uint64_t> TakenPids, TakenTids;
    std::vector<uint64_t> Pids;
    for (const ProcessInfo &Process : Run.Processes) {
      uint64_t Rank = Process.Header.RankPlusOne;
      Pids.push_back(uniqueId(Process.Header.Pid, TakenPids));
      Describe("process_name", Pids.back(), 0, "name",
               (Rank ? "rank " + utostr(Rank - 1) + ": " : "") +
                   Process.Program);
      Describe("process_sort_index", Pids.back(), 0, "sort_index", Pids.size());
    }
    for (auto [Thread, Moments] : zip_equal(Run.Threads, MomentsOf)) {
      uint64_t Tid = uniqueId(Thread.Tid, TakenTids);
      Describe("thread_name", Pids[Thread.Process], Tid, "name", Thread.Name);
      stable_sort(Moments, [](const Moment &Left, const Moment &Right) {
        return Left.StartNs < Right.StartNs;
      });
      Track Slices(Run, Pids[Thread.Process], Tid, Out);
      for (const Moment &Next : Moments)
        Slices.add(Next);
      Slices.finish();
    }
    writeSlowEntries(Run, Pids, Out, [&](uint64_t Pid) {
      uint64_t Tid = uniqueId(0, TakenTids);
      Describe("thread_name", Pid, Tid, "name", "slowest entries");
      return Tid;
    });
    double HeapBytes = 0;
    for (auto [Ns, Change] : Run.Past.HeapChanges)
      Out.value(json::Object{
          {"name", "heap"},
          {"ph", "C"},
          {"ts", Ns / 1000},
          {"cat", "memory"},
          {"pid", Pids.front()},
          {"tid", 0},
          {"args", json::Object{{"bytes", toWhole(HeapBytes += Change)}}}});
  });
  Out.attribute("displayTimeUnit", "ms");
  Out.attribute(
      "otherData",
      json::Object{
          {"title", headline(Run)},
          {"method",
           "A thread's slice is a run of samples with that frame, and not one "
           "call. Each slice of the slowest entries is one entry."}});
  Out.objectEnd();
  OS << '\n';
}

} // namespace cygnet
