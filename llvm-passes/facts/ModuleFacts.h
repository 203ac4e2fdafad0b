//===- ModuleFacts.h - All that planning may know of a module -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is plain data. The pointers into the IR are handles, which the planner
// passes on to emit/ and never follows. For this file, under the list
// `function:step=skip`:
//
//   static void step(void) {}
//   void solve(void) { step(); }
//
// the facts are:
//
//   Functions[0]  solve  ProbeVerdict: allow  Calls.Callees: {1}
//   Functions[1]  step   ProbeVerdict: skip   Calls.Callees: {}
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_MODULEFACTS_H
#define CYGNET_FACTS_MODULEFACTS_H

#include "facts/SourceFacts.h"
#include "selection/Selection.h"
#include <vector>

namespace llvm {
class BasicBlock;
class CallBase;
class Function;
} // namespace llvm

namespace cygnet {

/// Clang puts this before a kernel's name to make that of its stub.
inline constexpr llvm::StringLiteral KernelStubMark = "__device_stub__";

/// An index into ModuleFacts::Functions.
using FunctionIndex = unsigned;

/// The facts on which a module's Mode depends.
struct TargetFacts {
  bool IsGpu = false;
  /// The module is for a GPU, or for the CPU as an offload target.
  bool IsOffloadDevice = false;
  /// The profiler's data layout fits the target.
  bool CanProfile = true;
  /// The embedded guard was compiled for this kind of target.
  bool CanGuard = true;
  /// The embedded stubs and counters were compiled for this GPU.
  bool HasGpuRuntime = false;
  /// The module defines a hook whose body does something.
  bool DefinesWorkingHook = false;
  /// An earlier run of Cygnet has instrumented the module.
  bool IsInstrumented = false;
};

/// A function's node in the graph of direct calls among definitions.
struct CallGraphNode {
  /// The definitions that the function calls, in the order of the first calls.
  llvm::SmallVector<FunctionIndex, 4> Callees;
  /// The definitions whose address it passes as an argument, as to `qsort`.
  llvm::SmallVector<FunctionIndex, 0> PassedFunctions;
  /// The function is used, and each use passes it as an argument.
  bool IsOnlyPassed = false;
  /// A private copy of the function would behave like the original.
  bool CanCopy = true;
};

/// The measures that `min-size` goes by.
struct FunctionSize {
  unsigned Instructions = 0;
  /// How many of the instructions are Clang's PGO counters.
  unsigned Counters = 0;
  bool HasLoop = false;
};

/// One function that the module defines.
struct FunctionFacts {
  llvm::Function *F = nullptr;
  /// A generated function has the source facts of the function it came from.
  SourceFacts Source;
  /// Set if the function holds the code of an OpenMP region.
  std::optional<format::SiteKind> Region;
  /// This tells apart the OpenMP regions of a function that have the same line.
  /// It is 0 for the first.
  unsigned EarlierRegions = 0;
  /// The function's file as a profile should record it.
  std::string RecordedFile;
  /// The lists' answer for hooks, probes and device counters.
  Verdict ProbeVerdict;
  /// The lists' answer for PGO counters.
  Verdict CounterVerdict;
  CallGraphNode Calls;
  FunctionSize Size;
  /// The name of the GPU hook that the function would be, if it did not have a
  /// C++ symbol. It is empty for all other functions.
  std::string MangledHook;

  /// An earlier run of Cygnet selected the function, or left it out.
  bool WasSelected = false;
  bool WasExcluded = false;
  bool IsNaked = false;
  bool IsInterruptHandler = false;
  bool IsGpuKernel = false;
  /// The function is the host's stub that launches a CUDA or HIP kernel.
  bool IsKernelStub = false;
  bool IsFortranMain = false;
  /// It is a coroutine, and the lists have roots or `region:` rules.
  bool MayRunForRequest = false;
  /// See facts/RegionEffects.h.
  bool IsRegionHelper = false;
  bool HasNoProfileAttribute = false;
  /// `-pg` has asked the code generator for a call at the function's entry.
  bool HasMcount = false;
  /// The body is only there to be inlined; calls go to another file's copy.
  bool IsAvailableExternally = false;
  bool IsDiscardable = false;
  bool IsAlwaysInline = false;
  bool IsAddressTaken = false;
  /// The function may fail to compile or link unless every call is inlined.
  bool IsInlineOnly = false;
  /// The function is a hook whose body does something.
  bool IsWorkingHook = false;
};

/// A `const` or `pure` function that another file defines.
struct PureDeclaration {
  llvm::Function *F = nullptr;
  Verdict ProbeVerdict;
};

/// A function that has a coverage record, although Clang did not emit it.
struct UnemittedFunction {
  std::string PGOName;
  Verdict CounterVerdict;
};

/// A call into the OpenMP runtime that starts a region, waits at a barrier or
/// concerns a lock.
struct ConstructFacts {
  llvm::CallBase *Call = nullptr;
  format::SiteKind Kind = format::SiteKind::Parallel;
  /// If the call starts a region, Owner is the function with the region's code.
  /// Otherwise Owner is the function that makes the call.
  bool StartsRegion = false;
  FunctionIndex Owner = 0;
  /// The call's line, if the module has lines.
  std::optional<unsigned> Line;
  /// The name of a `critical` construct.
  std::string Detail;
};

struct ModuleFacts {
  std::vector<FunctionFacts> Functions;
  /// The hooks that the module defines.
  std::vector<FunctionIndex> Hooks;
  /// The ifunc resolvers, which run before TLS or the hooks' library is ready.
  std::vector<FunctionIndex> Resolvers;
  /// Functions such as `__tsan_default_options`, which a sanitizer calls before
  /// it is ready for the calls that the profiler's runtime makes.
  std::vector<FunctionIndex> SanitizerSettings;
  /// These are declared in the user's own code, and not in system headers.
  std::vector<PureDeclaration> PureDeclarations;
  std::vector<UnemittedFunction> Unemitted;
  std::vector<ConstructFacts> Constructs;
  /// The source file as a profile should record it.
  std::string RecordedMainFile;
  /// The lists have context roots.
  bool HasRoots = false;
  /// The module has the variable through which the host finds device counters.
  bool HasDeviceAnchor = false;
  bool IsOpenMPDevice = false;
  /// The module has an OpenMP kernel with a part that only one thread runs.
  bool HasSequentialKernel = false;
};

/// Says which of the costlier facts a compile has a use for.
struct NeededFacts {
  /// The section whose PGO counters are on.
  std::optional<Section> CounterSection;
  bool ProbeVerdicts = false;
  bool Sizes = false;
  bool RecordedFiles = false;
  bool PureDeclarations = false;
  bool Constructs = false;
};

/// See facts/QuietBlocks.h.
struct QuietBlocks {
  /// This is empty unless the function can return without a busy block.
  std::vector<llvm::BasicBlock *> Blocks;
  /// The number of blocks that a block of the other kind leads to.
  unsigned Borders = 0;
};

/// The facts about a function that only hold once inlining is done.
struct OptimizedFacts {
  FunctionSize Size;
  bool IsAvailableExternally = false;
  bool IsGpuKernel = false;
  /// The function can be copied, and can jump to its copy by a guaranteed tail
  /// call.
  bool CanForwardToCopy = false;
  /// The source or a PGO profile says that the function seldom runs, or that
  /// only its size matters.
  bool IsCold = false;
  /// The function is compiled as at -O0.
  bool IsUnoptimized = false;
  /// About how many instructions run on the function's shortest path to a
  /// return, with an estimate for each call.
  unsigned ShortestRun = 0;
  /// The function makes a call after which it may still return.
  bool NeedsFrame = false;
  /// The function's callers, if they are all in this module and none makes a
  /// tail call of it.
  std::optional<std::vector<const llvm::Function *>> AllCallers;
  /// The function calls through a pointer, or calls many different functions.
  bool Dispatches = false;
  bool HasLandingPad = false;
  /// A layout::FunctionMark can go before the function, as prefix data.
  bool CanBeMarked = false;
  /// The function returns a floating-point type or a 128-bit integer, for whose
  /// arithmetic the code generator may call a library.
  bool ReturnsSoftArithmetic = false;
  /// The function cannot throw, as in C, but code without probes may call it
  /// and catch what one of its callees throws.
  bool MayPassExceptions = false;
  QuietBlocks Quiet;
  /// The function adds its work to the current path, which must thus be its
  /// own.
  bool CountsWork = false;
};

} // namespace cygnet

#endif // CYGNET_FACTS_MODULEFACTS_H
