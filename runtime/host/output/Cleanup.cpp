//===- Cleanup.cpp - Which leftovers a process finishes -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Cleanup.h"
#include "host/files/Leftovers.h"
#include "host/live/Memory.h"

#include <fcntl.h>
#include <unistd.h>

namespace cygnet::runtime {

namespace {
/// Saving to an unrelated run's folder could delay the program, so that waits
/// until the leftovers have to go.
class OwnSweep final : public Sweep {
public:
  /// A \p RunId of 0 stands for all runs.
  OwnSweep(uint64_t RunId, uint64_t SinceTicks, bool Discards = false)
      : RunId(RunId) {
    EarliestBirthTicks = SinceTicks;
    IsForced = Discards;
  }

private:
  const char *choosePath(const Leftover &Found) override {
    return Found.Owner == kernel(SYS_geteuid) &&
                   (!RunId || Found.RunId == RunId)
               ? Found.Profile
               : nullptr;
  }

  uint64_t RunId;
};
} // namespace

void finishLeftovers(uint64_t RunId, uint64_t SinceTicks) {
  // Leftovers whose profile file is gone are kept longer, since the file may
  // only have been moved.
  constexpr unsigned MostLeftovers = 16, MostWithoutFile = 64;
  for (const char *Folder : live::Folders) {
    unsigned Kept = OwnSweep(RunId, SinceTicks).run(Folder);
    bool MustFreeSpace = Kept && !live::hasSpareSpace(Folder);
    if (MustFreeSpace || Kept > MostLeftovers)
      Kept = OwnSweep(0, 0).run(Folder);
    if (Kept >
        (MustFreeSpace && !live::hasSpareSpace(Folder) ? 0 : MostWithoutFile))
      OwnSweep(0, 0, /*Discards=*/true).run(Folder);
    // Listing a later folder may be slow, and is needless if it is not in use.
    if (live::ownFile().size()
            ? startsWith(live::ownFile().data(), Folder)
            : live::hasSpareSpace(Folder) &&
                  kernel(SYS_faccessat, AT_FDCWD, Folder, W_OK) == 0)
      return;
  }
}

} // namespace cygnet::runtime
