//===- HeapSummary.cpp - The figures of the whole heap, in words ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/HeapSummary.h"

using namespace llvm;

namespace cygnet {

static uint64_t sumOverHeaps(const Profile &Run,
                             uint64_t format::Heap::*Field) {
  uint64_t Sum = 0;
  for (const ProcessInfo &Process : Run.Processes)
    addTo(Sum, Process.Heap.value_or(format::Heap()).*Field);
  return Sum;
}

static std::string showPartial(const Profile &Run, uint64_t Bytes) {
  return showBytes(Bytes) +
         (Run.has(format::CaveatCode::BlocksLost) ? " or more" : "");
}

bool showsLeaks(const Profile &Run) {
  return all_of(Run.Processes, [](const ProcessInfo &Process) {
    return !Process.Heap || Process.Heap->HasEnded;
  });
}

std::string describePeak(const Profile &Run) {
  if (!Run.has(Metric::PeakBytes))
    return "";
  std::string Peak = showPartial(Run, Run.total()[Metric::PeakBytes]), Text;
  const std::optional<format::Heap> &First = Run.Processes.front().Heap;
  if (Run.Processes.size() > 1 || !First)
    Text = "The peaks of the processes' heaps add up to " + Peak;
  else if (Run.ThreadFilter.empty())
    Text = "The heap peaked at " + Peak + " after " + showNs(First->PeakAtNs);
  else
    Text = "These threads held " + Peak + " when the heap peaked, after " +
           showNs(First->PeakAtNs);
  if (uint64_t Bytes = sumOverHeaps(Run, &format::Heap::PeakResidentBytes))
    Text += (Run.Processes.size() > 1 ? ", and their peak resident sizes to "
                                      : "; the peak resident size was ") +
            showBytes(Bytes);
  return Text + ".";
}

static std::string describeGain(const Profile &Run) {
  uint64_t Before = 0, After = sumOverHeaps(Run, &format::Heap::LiveBytes);
  for (const ProcessInfo &Process : Run.Processes)
    addTo(Before, Process.EarlierLiveBytes);
  return "Since the earlier save, the heap " +
         (After == Before
              ? "has stayed at "
              : (After > Before ? "has grown by " : "has shrunk by ") +
                    showBytes(AbsoluteDifference(After, Before)) + " to ") +
         showBytes(After) + ".";
}

std::vector<std::string> describeHeap(const Profile &Run) {
  const Metrics &Whole = Run.total();
  std::string Asked = counted(Whole[Metric::Allocations], "allocation") +
                      " asked for " + showBytes(Whole[Metric::AllocatedBytes]) +
                      ".";
  if (Run.has(format::CaveatCode::AllocatorOfSanitizer) ||
      Run.has(format::CaveatCode::AllocatorNotIntercepted))
    return {Asked};
  if (!Run.has(Metric::LiveBytes))
    return {Asked,
            "For the peak and leaks, run the program with CYGNET_HEAP=on."};
  if (Run.isSinceSave())
    return {Asked, describeGain(Run)};
  if (!Whole[Metric::LiveBlocks] && !Run.has(format::CaveatCode::BlocksLost))
    return {Asked,
            showsLeaks(Run) ? "None leaked." : "None was held at the save."};
  return {Asked, showPartial(Run, Whole[Metric::LiveBytes]) + " in " +
                     counted(Whole[Metric::LiveBlocks], "block") +
                     (showsLeaks(Run) ? " were never freed."
                                      : " were held at the save.")};
}

} // namespace cygnet
