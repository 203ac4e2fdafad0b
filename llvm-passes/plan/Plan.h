//===- Plan.h - What each function gets, and when -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is plain data: the planner makes it, and emit/ carries it out without
// deciding anything. With `profile` and the list `root:serve`,
// `function:log=skip`, three functions get these plans:
//
//   Function  probeName(Code)   When            Mark
//   serve     root              BeforeInlining  Selected
//   parse     path-under-roots  AfterInlining   Selected
//   log       none                              Excluded
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_PLAN_H
#define CYGNET_PLAN_PLAN_H

#include "cygnet/Layout.h"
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
  /// The probe of a context root or of a `region:` function, which times it.
  Root,
  /// The probe of a coroutine that may be a request, or run for one.
  Coroutine,
  /// A count of the calls on a device, with no path.
  DeviceCounter,
  Last = DeviceCounter,
};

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
  /// The probe is inline, and the inliner may still copy it into other
  /// functions.
  Inlinable,
  /// The probe is inline, and the function is in its final shape.
  Final,
  /// Like Final, but the probe's entry is a call of the runtime. That takes a
  /// third of the room, and twice the time.
  Compact,
};

/// How probes find the thread's slots, which are the profiler's TLS.
enum class SlotAccess : uint8_t {
  /// Probes load the slots' offset. This works in any kind of link.
  InitialExec,
  /// The offset is a constant. The executable must define the slots.
  LocalExec,
  /// Probes call the runtime, since code with emulated TLS cannot refer to the
  /// runtime's thread-local variable.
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
  /// A path probe runs only while the thread is beneath a context root.
  bool IsUnderRoots = false;
  /// The linker may take a path probe back, to insert it anew after LTO's
  /// inlining.
  bool IsProvisional = false;

  bool isPlainPath() const {
    return Kind == ProbeKind::Path && !IsUnderRoots && !IsProvisional;
  }
};

/// Returns the name that stands for the kind and the two flags of \p Code in
/// metadata and debug output, such as `provisional-path-under-roots`.
std::string probeName(const Probe &Code);

/// The opposite of probeName.
std::optional<Probe> parseProbeName(llvm::StringRef Name);

/// Who makes the caller's row current again when a probed function ends.
enum class RowRestorer : uint8_t {
  /// The probe restores the row at each return, and in a landing pad.
  Probe,
  /// Like Probe, but the runtime may restore the row and skip the landing pad;
  /// see emit/path/Personality.h.
  ProbeOrUnwinder,
  /// The probe restores the row at a return. The function has no landing pads,
  /// so after an exception the runtime's personality routine does.
  Unwinder,
  /// The probe restores the row at a return. After an exception, the caller's
  /// probe restores it.
  CallerAfterException,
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
  /// The probe is made of calls of helpers, as in emit/path/HelperProbes.h.
  bool IsOutlined = false;
  ProbeForm Form = ProbeForm::Inlinable;
  /// The probe must not make the function set up a stack frame.
  bool StaysFrameless = true;
  /// The probe prefetches the rows that follow its caller's, since the function
  /// may be on very many paths.
  bool PrefetchesRows = false;
  RowRestorer Restorer = RowRestorer::Probe;
  /// In these blocks the thread stays on its caller's path. The probe still
  /// counts the call at the start.
  std::vector<llvm::BasicBlock *> QuietBlocks;
  /// The code generator turns arithmetic such as `fmod` into a call. As a tail
  /// call, that would run after the exit, and its time would be the caller's.
  bool ForbidsNewTailCalls = false;
  /// The function keeps its plain body, and jumps to a probed copy while the
  /// thread collects.
  bool ForwardsToCopy = false;
  /// OpenMPOpt must not run the function's sequential code on all GPU threads.
  bool MustStaySequential = false;
  /// Cygnet may change the function's body, whether or not it has a probe.
  bool MayChangeBody = false;

  bool isSelected() const { return Code.Kind != ProbeKind::None; }
};

/// Copies of functions that only some callers use, and that have no probes.
///
/// If the hook at index 0 calls `format` at index 2, and the module has five
/// functions, Callers is {0} and Originals is {2}. The copy has the index 5,
/// by which a later group can refer to it.
struct PrivateCopies {
  /// The functions whose calls go to the copies. The copies' own calls do too.
  std::vector<FunctionIndex> Callers;
  std::vector<FunctionIndex> Originals;
};

/// Names the OpenMP construct that a call into libomp belongs to.
struct ConstructName {
  llvm::CallBase *Call = nullptr;
  /// An encoded SiteName.
  std::string Site;
};

/// Names the node of a CUDA or HIP kernel.
struct KernelName {
  llvm::Function *Stub = nullptr;
  /// An encoded SiteName, or an empty string if the kernel gets no node.
  std::string Site;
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
  std::vector<PlanWarning> Warnings;
  /// Set if each function whose body may change counts its work. Only the two
  /// flags of the probe matter.
  std::optional<Probe> Work;
  SlotAccess Slots = SlotAccess::InitialExec;
  /// A constructor tells the runtime to collect beneath context roots only.
  bool AnnouncesRoots = false;
  /// The current path survives `setjmp` and switches of fibers.
  bool TracksControlFlow = false;
  /// Set if a constructor tells the runtime of this file's device counters.
  std::optional<layout::DeviceApi> AnnouncedDevice;
  /// The runtime is told when a device is given work, waited for or reset.
  bool TracksDeviceCalls = false;
  /// The kernels of this file. It is set if launches of kernels get nodes.
  std::optional<std::vector<KernelName>> Kernels;
};

} // namespace cygnet

#endif // CYGNET_PLAN_PLAN_H
