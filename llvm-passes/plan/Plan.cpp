//===- Plan.cpp - What each function gets ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Plan.h"

using namespace llvm;

namespace cygnet {

static constexpr StringLiteral ProbeKindNames[] = {
    "none",       "hooks",       "guarded-hooks",     "bare-hook",
    "stub-hooks", "local-hooks", "replaceable-hooks", "path",
    "root",       "coroutine",   "device-counter"};
static_assert(std::size(ProbeKindNames) ==
              static_cast<size_t>(ProbeKind::Last) + 1);

static constexpr StringLiteral ProvisionalPrefix = "provisional-",
                               UnderRootsSuffix = "-under-roots";

std::string probeName(const Probe &Code) {
  return (Twine(Code.IsProvisional ? ProvisionalPrefix : "") +
          ProbeKindNames[static_cast<size_t>(Code.Kind)] +
          (Code.IsUnderRoots ? UnderRootsSuffix : ""))
      .str();
}

std::optional<Probe> parseProbeName(StringRef Name) {
  Probe Code;
  Code.IsProvisional = Name.consume_front(ProvisionalPrefix);
  Code.IsUnderRoots = Name.consume_back(UnderRootsSuffix);
  const auto *Found = find(ProbeKindNames, Name);
  if (Found == std::end(ProbeKindNames))
    return std::nullopt;
  Code.Kind = static_cast<ProbeKind>(Found - ProbeKindNames);
  return Code;
}

bool callsHooks(ProbeKind Kind) {
  return Kind >= ProbeKind::Hooks && Kind <= ProbeKind::ReplaceableHooks;
}

} // namespace cygnet
