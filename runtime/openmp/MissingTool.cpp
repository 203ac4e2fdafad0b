//===- MissingTool.cpp - Saying when OpenMP's events were not seen --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The static runtime is no OMPT tool, so it needs this check too.
//===----------------------------------------------------------------------===//

#include "host/base/Caveats.h"
#include "host/process/Process.h"
#include "host/threads/Part.h"
#include "openmp/Events.h"
#include <link.h>
#include <stdlib.h>

namespace cygnet::runtime {

static Shared<bool> HasToolStarted;

void noteToolStarted() { HasToolStarted.store(true); }

static int checkLibrary(dl_phdr_info *Library, size_t, void *Opaque) {
  // libomp has the functions of libgomp, and runs all regions if it comes
  // first.
  bool &HasLibomp = *static_cast<bool *>(Opaque);
  const char *Name = baseName(Library->dlpi_name);
  const char *Switch = secure_getenv("OMP_TOOL");
  bool IsToolDisabled = Switch && (*Switch == 'd' || *Switch == 'D');
  HasLibomp |= startsWith(Name, "libomp.");
  if (startsWith(Name, "libgomp") && !HasLibomp)
    addCaveat(CaveatCode::GnuOpenMP);
  if (startsWith(Name, "libomp.") && IsToolDisabled)
    addCaveat(CaveatCode::NoOpenMPTool);
  return 0;
}

static void checkLibraries() {
  bool HasLibomp = false;
  dl_iterate_phdr(checkLibrary, &HasLibomp);
}

namespace {
class MissingToolCheck final : public Part {
  void start() override { checkLibraries(); }

  void beforeExit() override {
    if (mayListLoadedImages())
      checkLibraries();
    for (const KnownSite *Known = &firstSite(); Known && !HasToolStarted.load();
         Known = Known->Next.load())
      if (format::isHostRegion(Known->Site.Kind))
        addCaveat(CaveatCode::NoOpenMPTool);
  }
} MissingTool;
} // namespace

Part &MissingToolPart = MissingTool;

} // namespace cygnet::runtime
