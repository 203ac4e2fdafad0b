//===- Step.h - What one run of the compiler does -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_STEP_H
#define CYGNET_COMMAND_CC_STEP_H

#include "cc/Request.h"

namespace cygnet {

enum class Linking : uint8_t { None, Dynamic, Static };

/// What the compiler's arguments ask for. `-c app.c` preprocesses and compiles
/// source, `app.o -lm` only links, and `-v` does nothing.
struct Step {
  bool Preprocesses = false;
  bool CompilesSource = false;
  bool CompilesIR = false;
  /// The kind of link. It is None for `-r`, which makes an object for a later
  /// link, and for a link that already names the runtime.
  Linking Link = Linking::None;

  /// The link makes an executable, and lets libraries see its symbols.
  bool LinksOpenExecutable = false;
  /// The compiler links a C++ library by itself.
  bool LinksCxx = false;
  /// The link has an rpath, and so ignores the variable LD_RUN_PATH.
  bool HasRpath = false;
  /// The step ends after `-E`.
  bool PrintsSource = false;
  /// The step lists the files that the source depends on, as with `-M` or
  /// `-MD`.
  bool ListsDependencies = false;
  /// The preprocessor runs by itself, and so without the plugin.
  bool PreprocessesApart = false;
  /// A static link has no C library, which the runtime needs.
  bool LacksLibc = false;
  /// For a link with LTO by lld, the linker's name or path.
  std::string LTOLinker;
  /// A flag such as `-finstrument-functions-after-inlining` is given.
  bool ChoosesHooks = false;
  bool HasRelativeSource = false;
  /// The arguments have `--`, after which a flag of Cygnet's would be taken for
  /// an input.
  bool EndsOptions = false;
  /// The value of `--target`, if there is one.
  std::string Target;
  std::string Output = "-";
  /// The plugin's options among the arguments, with each `-fprofile-list`.
  Words PluginOptions;

  bool compilesOnlyIR() const { return CompilesIR && !CompilesSource; }
};

/// Returns whether a file may be readable only once.
bool isPipe(llvm::StringRef Path);

/// Reads the arguments of \p Asked, with their response files and config files.
/// A response file that is a pipe is replaced by its words.
Step readStep(Request &Asked);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_STEP_H
