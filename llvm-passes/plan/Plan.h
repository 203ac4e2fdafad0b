//===- Plan.h - What each function gets, and when -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is plain data: the planner makes it, and emit/ carries it out without
// deciding anything. With `profile` and the list `root:serve`,
// `function:log=skip`, three functions get these plans:
//
//   Function  Code.Kind       When            Mark
//   serve     Root            BeforeInlining  Selected
//   parse     PathUnderRoots  AfterInlining   Selected
//   log       None                            Excluded
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_PLAN_H
#define CYGNET_PLAN_PLAN_H

#include "cygnet/Layout.h"
#include "facts/LibraryFacts.h"
#include "facts/ModuleFacts.h"
#include <string>
#include <vector>

namespace cygnet {

/// The kinds of code that a function can get.
enum class ProbeKind : uint8_t {
  None,
  /// Calls of `__cyg_profile_func_enter` and `__cyg_profile_func_exit`.
  Hooks,
  /// Calls of the hooks through the guard.
  GuardedHooks,
  /// A call of `__cyg_profile_func_enter_bare`.
  BareHook,
  /// On a GPU, calls of hooks that are all empty. The optimiser removes them.
  StubHooks,
  /// On a GPU, calls of the hooks that this file defines. No other file can
  /// replace them.
  LocalHooks,
  /// On a GPU, calls of hooks that any file can define, with weak stubs.
  ReplaceableHooks,
  /// The profiler's probe, which counts the call on its path.
  Path,
  /// The same in a form that the linker can take back, to insert it anew after
  /// LTO's inlining.
  ProvisionalPath,
  /// The path probe, but only while the thread is beneath a context root.
  PathUnderRoots,
  /// The same in a form that the linker can take back.
  ProvisionalPathUnderRoots,
  /// The probe of a context root.
  Root,
  /// A count of the calls on a device, with no path.
  DeviceCounter,
  Last = DeviceCounter,
};

/// Returns the name that stands for \p Kind in metadata and debug output.
llvm::StringRef probeKindName(ProbeKind Kind);
std::optional<ProbeKind> parseProbeKind(llvm::StringRef Name);

/// Returns whether a probe of this kind calls the user's hooks.
bool callsHooks(ProbeKind Kind);

enum class Timing : uint8_t {
  /// `cygnet-plan` inserts the probe at once.
  BeforeInlining,
  /// `cygnet-insert-late` inserts it at the end of the optimiser.
  AfterInlining,
  /// LLVM's code generator inserts its own hooks, where Cygnet has no later
  /// pass.
  ByCodeGenerator,
};

/// The code of a path probe.
enum class ProbeForm : uint8_t {
  /// It is inline, and the inliner may still copy it into other functions.
  Inlinable,
  /// It is inline, and the function is in its final shape.
  Final,
  /// The same, but the entry is a call of the runtime. That takes a third of
  /// the room, and twice the time.
  Compact,
};

/// How probes find the thread's slots.
enum class SlotAccess : uint8_t {
  /// By an offset that they load. This works in any kind of link.
  InitialExec,
  /// By a constant offset. The executable must define the slots.
  LocalExec,
  /// By a call, since this compile cannot refer to a library's thread-local
  /// variable.
  AskingRuntime,
};

/// The part of a plan that can wait in the IR until after inlining.
struct Probe {
  ProbeKind Kind = ProbeKind::None;
  /// A function that has no loop and fewer instructions after inlining gets
  /// nothing.
  unsigned MinSize = 0;
  /// An encoded SiteName, for the profiler's probes and device counters.
  std::string Site;
};

/// The attribute that records the decision, so that a second run changes
/// nothing.
enum class DecisionMark : uint8_t { None, Selected, Excluded };

struct Plan {
  llvm::Function *F = nullptr;
  Probe Code;
  Timing When = Timing::BeforeInlining;
  DecisionMark Mark = DecisionMark::None;
  /// Says why the function gets its probe, or gets none.
  Verdict ProbeVerdict;
  /// Says why the function has PGO counters, or has none.
  Verdict CounterVerdict;
  /// PGO counters must be kept out of the function, as CounterVerdict says.
  bool ExcludesCounters = false;
  /// The hooks get the address of an empty stand-in, because that of the
  /// function itself must not be taken.
  bool UsesStandIn = false;
  /// The stand-in serves only if no other file turns out to define the
  /// function. Otherwise the hooks get that definition's address.
  bool PrefersLinkedCopy = false;
  /// The probe must not make the inliner give up on the function.
  bool MustStayInlinable = false;
  /// The probe is made of calls of helpers, as in emit/OutlinedProbes.h.
  bool IsOutlined = false;
  ProbeForm Form = ProbeForm::Inlinable;
  /// The probe must not make the function set up a stack frame.
  bool StaysFrameless = true;
  /// The probe prefetches the rows that follow its caller's, since the function
  /// may be on very many paths.
  bool PrefetchesRows = false;
  /// The probe does nothing when an exception leaves the function, since the
  /// probe of each caller puts the path right.
  bool LeavesUnwindingToCallers = false;
  /// Each caller also restores the current row after a normal return.
  bool LeavesExitToCallers = false;
  /// The function keeps its plain body, and jumps to a probed copy while the
  /// thread collects.
  bool ForwardsToCopy = false;
  /// OpenMPOpt must not run the function's sequential code on all GPU threads.
  bool MustStaySequential = false;
  /// The function's library calls may get nodes, whether or not it has a probe.
  bool MayWrapLibraryCalls = false;

  bool isSelected() const { return Code.Kind != ProbeKind::None; }
};

/// Copies of functions that only some callers use, and that have no probes.
///
/// If the hook at index 0 calls `format` at index 2, and the module has five
/// functions, Callers is {0} and Originals is {2}. The copy has the index 5,
/// by which a later group can refer to it.
struct PrivateCopies {
  /// The functions that call the copies from now on, as the copies do too.
  std::vector<FunctionIndex> Callers;
  std::vector<FunctionIndex> Originals;
  /// The first Originals only call their copies from now on, and each such call
  /// counts as one of the library's function that has the symbol given here.
  std::vector<std::string> CountedAs;
};

/// Names the OpenMP construct that a call into libomp belongs to.
struct ConstructName {
  llvm::CallBase *Call = nullptr;
  /// An encoded SiteName.
  std::string Site;
};

/// Names the row of a CUDA or HIP kernel.
struct KernelName {
  llvm::Function *Stub = nullptr;
  /// An encoded SiteName, or an empty string if the kernel gets no row.
  std::string Site;
};

/// How a function's library calls get their nodes, after inlining.
struct LibraryCallPolicy {
  /// The probe of each wrapper, which is Path or PathUnderRoots.
  ProbeKind Kind = ProbeKind::Path;
  /// The linker may take the wrappers back, to choose calls anew after LTO.
  bool IsProvisional = false;
  CallRules Rules;
  /// The source file as a profile records it, which names its static locks.
  std::string MainFile;
};

/// Each form is quicker than the one before, and takes more room at each call.
enum class WrapperForm : uint8_t {
  /// The wrapper has a whole probe.
  Returning,
  /// It enters the node and jumps to the library. Its caller puts the path
  /// back, in 20 bytes.
  Jumping,
  /// It is inlined, in 50 bytes or more.
  Inlined,
};

/// A call that goes through a wrapper, or that only names a lock.
struct LibraryCallPlan {
  llvm::CallBase *Call = nullptr;
  /// This is null if the call gets no wrapper.
  const LibraryFunction *Callee = nullptr;
  /// The wrapper's probe. One that releases a lock has none, and the site of
  /// one that takes a lock serves only if no call names that lock.
  Probe Code;
  /// The lock's encoded SiteName, or an empty string.
  std::string LockSite;
  bool IsProvisional = false;
  WrapperForm Form = WrapperForm::Returning;
  /// The callee is bound when the program loads, as with -fno-plt.
  bool BypassesPlt = false;
};

struct PlanWarning {
  /// The function that the warning is about, or null.
  const llvm::Function *F = nullptr;
  std::string Message;
};

struct ModulePlan {
  /// One plan for each of ModuleFacts::Functions, in the same order.
  std::vector<Plan> Functions;
  std::vector<PrivateCopies> Copies;
  /// The PGO names of unemitted functions whose coverage records must go.
  std::vector<std::string> DroppedCoverage;
  /// Declarations that lose `const` or `pure`, because their definitions get
  /// hooks in another file.
  std::vector<llvm::Function *> ImpureDeclarations;
  /// Hooks that nothing calls yet, which the optimiser must not drop or change.
  std::vector<llvm::Function *> RetainedHooks;
  std::vector<ConstructName> Constructs;
  std::optional<LibraryCallPolicy> LibraryCalls;
  std::vector<PlanWarning> Warnings;
  SlotAccess Slots = SlotAccess::InitialExec;
  /// A constructor tells the runtime to collect beneath context roots only.
  bool AnnouncesRoots = false;
  /// The current path survives `setjmp`, and the profile is saved before `exec`
  /// and `_exit`.
  bool TracksControlFlow = false;
  /// Set if a constructor tells the runtime of this file's device counters.
  std::optional<layout::DeviceApi> AnnouncedDevice;
  /// The runtime is told when a device is given work, waited for or reset.
  bool TracksDeviceCalls = false;
  /// Set if launches of kernels get rows. It has the kernels of this file.
  std::optional<std::vector<KernelName>> Kernels;
};

} // namespace cygnet

#endif // CYGNET_PLAN_PLAN_H
