//===- Flags.cpp - The flags that a step needs ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Flags.h"
#include "cygnet/Allocators.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

static void add(Words &Command, std::initializer_list<std::string> Flags) {
  append_range(Command, Flags);
}

static void addForLinker(Words &Command, const Words &Flags) {
  // `-Wl,` would split a path at its commas, but Flang 19 has no `-Xlinker`.
  if (none_of(Flags, [](StringRef Flag) { return Flag.contains(','); }))
    return add(Command, {"-Wl," + join(Flags, ",")});
  for (const std::string &Flag : Flags) {
    // The compiler would itself read a file that a word names with `@`.
    if (StringRef(Flag).starts_with("@"))
      add(Command, {"--for-linker=" + Flag});
    else
      add(Command, {"-Xlinker", Flag});
  }
}

static void addFlangFlags(Words &Command, const Request &Asked,
                          const Step &Work, const Fingerprint &Print) {
  if (!Work.CompilesSource)
    return;
  // Flang 19 reads `-mllvm` before it loads a pass plugin, hence `-load`.
  add(Command, {"-Xflang", "-load", "-Xflang", Print.Plugin,
                "-fpass-plugin=" + Print.Plugin});
  for (const std::string &Option : Asked.PluginOptions)
    add(Command, {"-Xflang", "-mllvm", "-Xflang", "-cygnet=" + Option});
}

/// The plugin for Clang needs the source, so IR gets the plugin for passes.
static void addFlagsForIR(Words &Command, const Words &Options,
                          const Fingerprint &Print) {
  add(Command, {"-Xclang", "-load", "-Xclang", Print.Plugin,
                "-fpass-plugin=" + Print.Plugin});
  for (const std::string &Option : Options)
    add(Command, {"-Xclang", "-mllvm", "-Xclang", "-cygnet=" + Option});
  add(Command,
      {"-Xclang", "-mllvm", "-Xclang", "-cygnet=fingerprint=" + Print.Hash});
}

static void addClangFlags(Words &Command, const Request &Asked,
                          const Step &Work, const Prefix &Installed,
                          const Fingerprint &Print) {
  if (Work.Preprocesses)
    add(Command, {"-idirafter", Installed.headers()});
  // Otherwise the plugin names the lists in the dependency file.
  if (Work.Preprocesses && Work.ListsDependencies && Work.PreprocessesApart)
    for (const std::string &List : Print.Lists)
      add(Command, {"-Xpreprocessor", "-fdepfile-entry=" + List});
  if (!Work.CompilesSource)
    return;
  add(Command, {"-fpass-plugin=" + Print.Plugin, "-fplugin=" + Print.Plugin,
                "-fplugin-arg-cygnet-fingerprint=" + Print.Hash});
  for (const std::string &Option : Asked.PluginOptions)
    add(Command, {"-fplugin-arg-cygnet-" + Option});
  if (Asked.WantsHooks && !Work.ChoosesHooks)
    add(Command, {"-finstrument-functions"});
}

/// libstdc++'s operators call `malloc`, but those of other allocators do not.
/// Asking for them in a link of C would bring in code that needs C++.
static Words wrapCxxOperators() {
  Words Flags;
  for (const layout::Allocator &Listed : layout::Allocators)
    if (std::string Symbol = Listed.Symbol; Listed.isOperator())
      add(Flags, {"--wrap=" + Symbol, "-u", Symbol});
  return Flags;
}

Expected<Words> buildCommand(Request Asked, const Compiler &Tool,
                             const Step &Work, const Prefix &Installed,
                             const Fingerprint &Print) {
  bool DefinesSlots =
      Work.LinksOpenExecutable && Asked.AllowsSlots && !Asked.WantsHooks;
  // The objects that this step compiles go only into this executable, so their
  // probes may use local-exec TLS.
  if (DefinesSlots)
    Asked.PluginOptions.emplace_back("executable");
  Words Command = Asked.Launchers;
  Command.push_back(Asked.Compiler);
  if (Tool.IsFlang)
    addFlangFlags(Command, Asked, Work, Print);
  else if (Work.compilesOnlyIR())
    addFlagsForIR(Command, Asked.PluginOptions, Print);
  else
    addClangFlags(Command, Asked, Work, Installed, Print);

  Words Trailing;
  if (Work.Link != Linking::None && !Asked.WantsHooks) {
    if (Work.LacksLibc)
      return createStringError(
          "the profiler's runtime needs libc, which this "
          "static link leaves out; add -lc, or use --hooks");
    bool IsStatic = Work.Link == Linking::Static;
    StringRef Target = Work.Target.empty() ? Tool.Target : Work.Target;
    Expected<std::string> Runtime =
        Installed.runtime(IsStatic ? "libcygnet.a" : "libcygnet.so", Target);
    if (!Runtime)
      return Runtime.takeError();
    // The runtime intercepts functions of libc and libomp, so it comes before
    // them and before the objects that need it. The offloading linker does not
    // know --pop-state, hence --no-whole-archive.
    addForLinker(Command, {"--push-state", "--no-as-needed", "--whole-archive",
                           *Runtime, "--no-whole-archive", "--pop-state"});
    // Before glibc 2.34, the probe of a mutex and the static runtime need
    // libpthread. As an archive it must follow all that uses it.
    addForLinker(
        IsStatic ? Trailing : Command,
        {"--push-state", "--no-as-needed", "-lpthread", "--pop-state"});
    if (IsStatic) {
      Expected<std::string> Wraps =
          Installed.runtime("cygnet-static.args", Target);
      if (!Wraps)
        return Wraps.takeError();
      addForLinker(Command, {"@" + *Wraps});
      if (Work.LinksCxx)
        addForLinker(Command, wrapCxxOperators());
    }
    if (DefinesSlots && !IsStatic) {
      Expected<std::string> Slots = Installed.runtime("cygnet-slots.o", Target);
      if (!Slots)
        return Slots.takeError();
      addForLinker(Command, {*Slots});
    }
    if (!Work.LTOLinker.empty() && canLoadPlugin(Asked, Tool, Work.LTOLinker)) {
      Expected<std::string> Passes = Installed.plugin(Tool, /*IsForIR=*/true);
      if (!Passes)
        return Passes.takeError();
      addForLinker(Command, {"--load-pass-plugin=" + *Passes});
    }
    // The runtime's rpath would hide the one that a cluster's modules set.
    if (const char *RunPath = std::getenv("LD_RUN_PATH");
        RunPath && *RunPath && !IsStatic && !Work.HasRpath)
      addForLinker(Trailing, {"-rpath", RunPath});
    if (!IsStatic)
      addForLinker(Trailing,
                   {"-rpath", sys::path::parent_path(*Runtime).str()});
  }
  // The runtime's folder comes last, as it may hold older copies of the
  // program's own libraries.
  append_range(Command, Work.EndsOptions ? Trailing : Asked.Arguments);
  append_range(Command, Work.EndsOptions ? Asked.Arguments : Trailing);
  return Command;
}

} // namespace cygnet
