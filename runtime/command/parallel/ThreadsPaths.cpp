//===- ThreadsPaths.cpp - The time of each thread's paths -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "parallel/ThreadsPaths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

static StringRef nameOfCall(const format::Site &Call) {
  return text(Call.Name.Size ? Call.Name : Call.Symbol);
}

/// Sleeping and waiting for a file are the thread's own business.
static bool waitsForThreads(const format::Site &Site) {
  static constexpr StringRef Prefixes[] = {"pthread_", "thrd_join", "cnd_",
                                           "sem_",     "futex",     "std::"};
  SiteKind Kind = kindOf(Site);
  if (Kind != SiteKind::LibraryWait)
    return format::isWait(Kind) && !format::isMpi(Kind);
  StringRef Name = nameOfCall(Site);
  return !Name.contains("sleep") && any_of(Prefixes, [&](StringRef Prefix) {
    return Name.starts_with(Prefix);
  });
}

ThreadsPaths::ThreadsPaths(const Records &File, const Estimate &Times)
    : Threads(File.Threads.size() + 1), BusyNs(File.Paths.size() + 1) {
  for (const auto &[Thread, Path, Role, Time] : Times.Paths)
    if (Role == format::SampleRole::Own && Path)
      addTo(BusyNs[Path], Time[Metric::WallNs]);
  for (auto [Thread, Time] : zip_equal(drop_begin(Threads), Times.Threads))
    Thread.UsefulNs = Thread.WallNs = Time.Whole[Metric::WallNs];

  // Each path has the site of the outermost MPI call on it, or null.
  std::vector<const format::Site *> MpiCalls(BusyNs.size());
  for (auto [Index, Path] : enumerate(File.Paths)) {
    const format::Site &Site = File.Sites[Path.Site - 1];
    const format::Site *&Call = MpiCalls[Index + 1];
    Call = MpiCalls[Path.Parent]         ? MpiCalls[Path.Parent]
           : format::isMpi(kindOf(Site)) ? &Site
                                         : nullptr;
    OfThread &Owner = Threads[Path.Thread];
    Owner.CallsMpi |= Call != nullptr;
    uint64_t Ns = BusyNs[Index + 1];
    if (!Ns)
      continue;
    bool IsInMpiWait = Call && kindOf(*Call) == SiteKind::MpiWait,
         IsInStart = Call && nameOfCall(*Call).contains("MPI_Init"),
         IsForThreads = waitsForThreads(Site);
    for (auto [Holds, Sum] :
         {std::pair(format::isWait(kindOf(Site)), &Owner.WaitNs),
          {Call != nullptr, &Owner.MpiNs},
          {IsInMpiWait, &Owner.MpiWaitNs},
          {IsInStart, &Owner.StartNs},
          {Call && nameOfCall(*Call).ends_with("MPI_Finalize"), &Owner.EndNs}})
      addTo(*Sum, Holds ? Ns : 0);
    if (Call || IsForThreads)
      Owner.UsefulNs = lessOrZero(Owner.UsefulNs, Ns);
    if (IsInMpiWait || IsInStart || IsForThreads)
      BusyNs[Index + 1] = 0;
  }
  for (size_t Position = File.Paths.size(); Position; --Position)
    addTo(BusyNs[File.Paths[Position - 1].Parent], BusyNs[Position]);
}

} // namespace cygnet
