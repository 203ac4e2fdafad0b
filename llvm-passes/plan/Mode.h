//===- Mode.h - What one module's functions get, and when -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The flags and the target are turned into a Mode once for each module. For
// example:
//
//   Flags                             Target  Output        Kind
//   -finstrument-functions            x86-64  Hooks         Hooks
//   -finstrument-functions, guard     x86-64  Hooks         GuardedHooks
//   -finstrument-functions            NVPTX   Hooks         StubHooks
//   profile                           x86-64  Profile       Path
//   profile                           NVPTX   Nothing       None
//   profile, device=count             NVPTX   DeviceCounts  DeviceCounter
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_MODE_H
#define CYGNET_PLAN_MODE_H

#include "cygnet/Layout.h"
#include "facts/ModuleFacts.h"
#include "options/Options.h"
#include "plan/Plan.h"
#include "llvm/Config/llvm-config.h"

namespace cygnet {

/// Clang's flag for hooks: none, `-finstrument-functions`,
/// `-finstrument-functions-after-inlining` or
/// `-finstrument-function-entry-bare`.
enum class HookFlag : uint8_t { None, BeforeInlining, AfterInlining, Bare };

/// What the compiler's command line says.
struct CompileFlags {
  Options Opts;
  HookFlag Hooks = HookFlag::None;
  /// The kind of PGO counters that is on.
  std::optional<Section> CounterSection;
  /// `cygnet-insert-late` will run. It does not in a split compile without
  /// `-fpass-plugin`.
  bool HasLatePass = true;
  /// `-femulated-tls` is given.
  bool HasEmulatedTLS = false;
  /// The compile emits only bitcode, which the linker optimises further.
  bool IsForLTO = false;
  layout::DeviceApi DeviceApi = layout::DeviceApi::OpenMP;
  /// The compiler, and those of its flags that change the code most.
  std::string Build = "LLVM " LLVM_VERSION_STRING;

  /// Returns whether a compile with these flags would be wrong without Cygnet.
  bool needsCygnet() const {
    return Hooks != HookFlag::None || Opts.Profile || CounterSection ||
           Opts.deviceMode() == DeviceMode::Count;
  }
};

enum class Product : uint8_t {
  Nothing,
  Hooks,
  Profile,
  DeviceCounts,
  /// Hooks were asked for, but this device gets none. Each function still gets
  /// a remark.
  DeviceOff,
  /// Only the attributes that keep other passes out, for `cygnet-select`.
  Exclusions,
};

struct Mode {
  CompileFlags Flags;
  Product Output = Product::Nothing;
  /// The kind of probe that a selected function gets. In a profile, a context
  /// root gets ProbeKind::Root instead.
  ProbeKind Kind = ProbeKind::None;
  bool IsGpu = false;
  /// Calls of library functions get nodes.
  bool HasLibraryCalls = false;
  /// The module is a host's, and no earlier run has instrumented it. Only such
  /// a module tells the runtime about devices.
  bool IsFreshHostModule = false;
  /// The API through which the host reads this file's device counters, if its
  /// device side has any.
  std::optional<layout::DeviceApi> CountedDevice;

  /// Returns whether the linker can insert the probes anew after LTO. It cannot
  /// if TLS is emulated.
  bool mayBeProvisional() const {
    return Flags.IsForLTO && !Flags.HasEmulatedTLS;
  }
  NeededFacts neededFacts() const;
};

/// Fails if the target cannot have what the flags ask for.
llvm::Expected<Mode> chooseMode(const CompileFlags &Flags,
                                const TargetFacts &Target);

/// Returns the mode of `cygnet-select`.
Mode exclusionsMode();

/// Decides when \p Function gets its probe, if it is selected. Nothing else
/// makes this decision.
Timing chooseTiming(const Mode &ModuleMode, const FunctionFacts &Function);

/// Returns whether an ordinary host function that the lists answered with
/// \p Answer gets a probe before inlining. The Clang plugin asks this while it
/// parses, when there is no module to plan yet.
bool willBeProbedEarly(const CompileFlags &Flags, const Verdict &Answer);

} // namespace cygnet

#endif // CYGNET_PLAN_MODE_H
