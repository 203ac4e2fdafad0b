//===- Span.cpp - Keeping the time of one part of a run -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "narrow/Span.h"

using namespace llvm;

namespace cygnet {

static constexpr uint64_t NsPerUs = 1000;

TimeSpan spanOf(const format::Moment &Moment, const ProcessInfo &Process) {
  auto InNs = [&](uint64_t Us) {
    return std::min(SaturatingMultiply(Us, NsPerUs), Process.Header.WallNs);
  };
  return {InNs(Moment.StartUs),
          InNs(SaturatingAdd(Moment.StartUs, Moment.LengthUs))};
}

void clipHistory(Records &File, TimeSpan Span) {
  for (format::Moment &Moment : File.Moments) {
    TimeSpan Whole = spanOf(Moment, File.Process);
    uint64_t FromNs = std::max(Whole.FromNs, Span.FromNs),
             ToNs = std::min(Whole.ToNs, Span.ToNs);
    if (FromNs == Whole.FromNs && ToNs == Whole.ToNs)
      continue;
    double Part =
        FromNs < ToNs ? double(ToNs - FromNs) / (Whole.ToNs - Whole.FromNs) : 0;
    Moment.Weight = toWhole(Part * Moment.Weight);
    Moment.Count = toWhole(std::ceil(Part * Moment.Count));
    Moment.StartUs = FromNs / NsPerUs;
    Moment.LengthUs = lessOrZero(ToNs, FromNs) / NsPerUs;
  }
  erase_if(File.Moments,
           [](const format::Moment &Moment) { return !Moment.Weight; });
  for (SlowEntryRecords &Entry : File.SlowEntries)
    Entry.IsOutside = Entry.StartNs >= Span.ToNs ||
                      SaturatingAdd(Entry.StartNs, Entry.Ns) <= Span.FromNs;
}

void narrowToSpan(Records &File, TimeSpan Span) {
  File.Lives.assign(File.Threads.size(), {UINT64_MAX, 0});
  for (const format::Moment &Moment : File.Moments) {
    TimeSpan Own = spanOf(Moment, File.Process),
             &Life = File.Lives[Moment.Thread - 1];
    Life = {std::min(Life.FromNs, Own.FromNs), std::max(Life.ToNs, Own.ToNs)};
  }
  File.Span = Span;
  clipHistory(File, Span);
}

Error requireTimeline(const Records &File, StringRef Option) {
  std::string Cause;
  if (!File.Process.HasThreads)
    Cause = File.Process.whyItLacksThreads();
  else if (!File.Process.Header.SamplePeriodNs)
    Cause = "it has no time at all, as with CYGNET_TIME=off";
  else if (File.Moments.empty() && File.Samples.size() > 1 &&
           none_of(File.Caveats, [](const format::Caveat &Noted) {
             return Noted.Code ==
                    static_cast<uint64_t>(format::CaveatCode::TimelineLost);
           }))
    Cause = "an older runtime wrote it";
  if (Cause.empty())
    return Error::success();
  return createStringError(
      Option + " needs a timeline, which this profile lacks since " + Cause);
}

} // namespace cygnet
