//===- ProfilePlans.cpp - Which probes selected functions get, and when ---===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ProfilePlans.h"
#include "EarlyInserter.h"
#include "probes/Constructs.h"
#include "probes/DeviceCounters.h"
#include "probes/Profile.h"
#include "selection/Names.h"

using namespace llvm;

namespace cygnet {

bool isProbedEarly(const Decision &Made) {
  // Fortran's main program would vanish into a `main` that has no probe.
  return Made.Choice.IsNamed || Made.Region || Made.F->getName() == "_QQmain";
}

static SiteName nameSite(const Decision &Made, bool IsEarly, Frontend &Source) {
  const Identity &Who = Made.Facts.Who;
  SiteName Site;
  Site.Kind = Made.Region.value_or(format::SiteKind::Function);
  Site.Flags = (IsEarly ? format::SiteBeforeInlining : 0) |
               (Made.Choice.IsRoot ? format::SiteRoot : 0);
  Site.Line = Who.Line;
  Site.Symbol = baseSymbol(Who.Symbols.front());
  if (Who.IsFortran)
    Site.Name = Who.SourceName;
  Site.File =
      Source.recordedPath(Who.Files.empty() ? Who.MainFile : Who.Files.back());
  return Site;
}

void planProfile(Module &M, ArrayRef<Decision> All, const Options &Settings,
                 bool HasRoots, Frontend &Source) {
  if (none_of(All, [](const Decision &Each) { return Each.isSelected(); }))
    return;
  if (HasRoots)
    announceRoots(M);
  trackControlFlow(M);
  DenseMap<const Function *, const Decision *> ByFunction;
  for (const Decision &Each : All)
    ByFunction[Each.F] = &Each;
  nameOpenMPConstructs(
      M, [&](const Function *F) -> std::optional<NamedFunction> {
        const Decision *Found = ByFunction.lookup(F);
        if (!Found)
          return std::nullopt;
        return NamedFunction{nameSite(*Found, /*IsEarly=*/true, Source),
                             Found->isSelected()};
      });

  EarlyInserter Early(M);
  for (const Decision &Each : All) {
    if (!Each.isSelected())
      continue;
    Plan What{Each.Choice.IsRoot ? ProbeKind::Root
              : HasRoots         ? ProbeKind::PathUnderRoots
                                 : ProbeKind::Path,
              Settings.MinSize};
    What.Site = nameSite(Each, isProbedEarly(Each), Source).encode();
    if (isProbedEarly(Each))
      Early.insert(Each, What, /*NeedsAddress=*/false);
    else
      What.deferOn(*Each.F);
  }
  Early.finish();
}

void planDeviceCounts(Module &M, ArrayRef<Decision> All, Frontend &Source) {
  std::vector<std::pair<Function *, SiteName>> Counted;
  for (const Decision &Each : All) {
    if (!Each.isSelected())
      continue;
    Counted.emplace_back(Each.F, nameSite(Each, /*IsEarly=*/true, Source));
    Counted.back().second.Flags &= ~format::SiteRoot;
  }
  if (Counted.empty())
    return;
  if (!findDeviceAnchor(M))
    Source.warn(nullptr, "the host cannot read this file's device counts; they "
                         "need Clang's -fplugin, and do not work with "
                         "'requires unified_shared_memory'");
  insertDeviceCounters(M, Counted);
}

} // namespace cygnet
