//===- Instrument.cpp - From lists to probes, for one module --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Instrument.h"
#include "Decisions.h"
#include "HookPlans.h"
#include "Inserter.h"
#include "ProfilePlans.h"
#include "Remarks.h"
#include "placement/HookNames.h"
#include "probes/Bitcode.h"
#include "probes/DeviceCounters.h"
#include "probes/Profile.h"

using namespace llvm;

namespace cygnet {

namespace {
/// What the selected functions of one module get.
enum class Work : uint8_t { Nothing, Hooks, Profile, DeviceCounts, DeviceOff };
} // namespace

static Work chooseWork(const Module &M, const Request &Wanted) {
  bool WantsHooks = Wanted.Hooks != HookRequest::None;
  if (!isOffloadDevice(M)) {
    if (Wanted.Settings.Profile)
      return Work::Profile;
    return WantsHooks ? Work::Hooks : Work::Nothing;
  }
  DeviceMode Mode = Wanted.Settings.deviceMode();
  if (Mode == DeviceMode::Count)
    return Work::DeviceCounts;
  if (!WantsHooks)
    return Work::Nothing;
  bool HasStubs = !isGpu(M) || hasRuntimePart(M, RuntimePart::DeviceStubs);
  return Mode == DeviceMode::Off || !HasStubs ? Work::DeviceOff : Work::Hooks;
}

static Error checkSupport(const Module &M, const Request &Wanted, Work Chosen) {
  if (Chosen == Work::Profile && !canProfile(M))
    return createStringError("'profile' needs a 64-bit Linux target");
  if (Chosen == Work::Profile && !Wanted.RunsAfterInlining)
    return createStringError(
        "'profile' works after inlining, which this compile does in a later "
        "step; add -fpass-plugin with the same library as -fplugin");
  if (Chosen == Work::Hooks && Wanted.Settings.Guard && !isGpu(M) &&
      !hasRuntimePart(M, RuntimePart::Guard))
    return createStringError("'guard' needs a 64-bit Linux target");
  if (Chosen == Work::DeviceCounts && isGpu(M) &&
      !hasRuntimePart(M, RuntimePart::DeviceCounters))
    return createStringError("'device=count' needs an NVPTX or AMDGPU device");
  return Error::success();
}

static void remarkAll(ArrayRef<Decision> All, Work Chosen) {
  StringRef What = Chosen == Work::Profile        ? "probes"
                   : Chosen == Work::DeviceCounts ? "device counters"
                                                  : "hooks";
  for (const Decision &Each : All)
    remarkVerdict(*Each.F, Each.Facts.Who, Each.name(), What, Each.isSelected(),
                  Each.Choice.reason());
}

static void instrumentSelected(Module &M, MutableArrayRef<Decision> All,
                               const Request &Wanted, Work Chosen,
                               Selection &Lists, Frontend &Source) {
  bool IsGuarded =
      Wanted.Settings.Guard && !isGpu(M) && Wanted.Hooks != HookRequest::Bare;
  decideProbes(M, All, Lists, IsGuarded || Chosen != Work::Hooks);
  if (Chosen == Work::DeviceOff)
    for (Decision &Each : All)
      Each.reject("this device gets nothing, as under 'device=off'");

  std::optional<HookPlanner> Hooks;
  if (Chosen == Work::Hooks)
    Hooks.emplace(M, Wanted, Source);
  // What waits for inlining is measured then.
  if (unsigned MinSize = Wanted.Settings.MinSize)
    for (Decision &Each : All)
      if (Each.isSelected() && !Each.Choice.IsNamed &&
          !(Hooks ? Hooks->isDeferred()
                  : Chosen == Work::Profile && !isProbedEarly(Each)) &&
          isTooSmall(*Each.F, MinSize))
        Each.reject(tooSmallReason(MinSize));

  if (wantsRemarks(M.getContext()))
    remarkAll(All, Chosen);
  for_each(All, markDecision);
  if (Hooks)
    Hooks->run(All, Lists);
  else if (Chosen == Work::Profile)
    planProfile(M, All, Wanted.Settings, Lists.hasRoots(), Source);
  else if (Chosen == Work::DeviceCounts)
    planDeviceCounts(M, All, Source);
}

Error instrument(Module &M, const Request &Wanted, Selection &Lists,
                 Frontend &Source) {
  Work Chosen = chooseWork(M, Wanted);
  if (Error Failure = checkSupport(M, Wanted, Chosen))
    return Failure;
  bool IsNew = none_of(M, [](const Function &F) {
    return F.hasFnAttribute(SelectedAttribute) ||
           F.getName() == CYGNET_ENTRY_NAME(add_device_unit);
  });
  if (Chosen != Work::Nothing || Wanted.Counters) {
    std::vector<Decision> All = describeFunctions(M, Source);
    if (Wanted.Counters)
      decideCounters(M, All, Lists, *Wanted.Counters, Source);
    if (Chosen != Work::Nothing)
      instrumentSelected(M, All, Wanted, Chosen, Lists, Source);
  }
  if (!IsNew || isOffloadDevice(M))
    return Error::success();
  bool CountsOnDevice = Wanted.Settings.deviceMode() == DeviceMode::Count;
  if (CountsOnDevice)
    announceDeviceCounters(M, Wanted.DeviceApi);
  // Any profiled file may launch or reset for one that counts.
  if (CountsOnDevice ||
      (Chosen == Work::Profile && any_of(M, [](const Function &F) {
         return F.hasFnAttribute(SelectedAttribute);
       })))
    trackCudaCalls(M);
  return Error::success();
}

} // namespace cygnet
