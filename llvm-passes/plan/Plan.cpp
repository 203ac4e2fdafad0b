//===- Plan.cpp - What each function gets, and when -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Plan.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace cygnet {

StringRef probeKindName(ProbeKind Kind) {
  switch (Kind) {
  case ProbeKind::None:
    return "none";
  case ProbeKind::Hooks:
    return "hooks";
  case ProbeKind::GuardedHooks:
    return "guarded-hooks";
  case ProbeKind::BareHook:
    return "bare-hook";
  case ProbeKind::StubHooks:
    return "stub-hooks";
  case ProbeKind::LocalHooks:
    return "local-hooks";
  case ProbeKind::ReplaceableHooks:
    return "replaceable-hooks";
  case ProbeKind::Path:
    return "path";
  case ProbeKind::ProvisionalPath:
    return "provisional-path";
  case ProbeKind::PathUnderRoots:
    return "path-under-roots";
  case ProbeKind::ProvisionalPathUnderRoots:
    return "provisional-path-under-roots";
  case ProbeKind::Root:
    return "root";
  case ProbeKind::DeviceCounter:
    return "device-counter";
  }
  llvm_unreachable("unknown probe kind");
}

std::optional<ProbeKind> parseProbeKind(StringRef Name) {
  for (unsigned Number = 0; Number <= static_cast<unsigned>(ProbeKind::Last);
       ++Number)
    if (auto Kind = static_cast<ProbeKind>(Number); probeKindName(Kind) == Name)
      return Kind;
  return std::nullopt;
}

bool callsHooks(ProbeKind Kind) {
  switch (Kind) {
  case ProbeKind::Hooks:
  case ProbeKind::GuardedHooks:
  case ProbeKind::BareHook:
  case ProbeKind::StubHooks:
  case ProbeKind::LocalHooks:
  case ProbeKind::ReplaceableHooks:
    return true;
  case ProbeKind::None:
  case ProbeKind::Path:
  case ProbeKind::ProvisionalPath:
  case ProbeKind::PathUnderRoots:
  case ProbeKind::ProvisionalPathUnderRoots:
  case ProbeKind::Root:
  case ProbeKind::DeviceCounter:
    return false;
  }
  llvm_unreachable("unknown probe kind");
}

} // namespace cygnet
