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

static int checkLibrary(dl_phdr_info *Library, size_t, void *) {
  const char *Name = baseName(Library->dlpi_name);
  const char *Switch = secure_getenv("OMP_TOOL");
  bool IsToolDisabled = Switch && (*Switch == 'd' || *Switch == 'D');
  if (startsWith(Name, "libgomp"))
    addCaveat(CaveatCode::GnuOpenMP);
  if (startsWith(Name, "libomp.") && IsToolDisabled)
    addCaveat(CaveatCode::NoOpenMPTool);
  return 0;
}

namespace {
class MissingToolCheck final : public Part {
  void start() override { dl_iterate_phdr(checkLibrary, nullptr); }

  void beforeExit() override {
    if (mayListLoadedImages())
      dl_iterate_phdr(checkLibrary, nullptr);
    for (const KnownSite *Known = &firstSite(); Known && !HasToolStarted.load();
         Known = Known->Next.load())
      if (format::isHostRegion(Known->Site.Kind))
        addCaveat(CaveatCode::NoOpenMPTool);
  }
} MissingTool;
} // namespace

Part &MissingToolPart = MissingTool;

} // namespace cygnet::runtime
