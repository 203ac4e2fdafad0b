//===- Fingerprint.cpp - Telling compiler caches what has changed ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cc/Fingerprint.h"
#include "cc/Programs.h"
#include "cc/Step.h"
#include "options/Options.h"
#include "selection/Paths.h"
#include "selection/Quote.h"
#include "selection/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <chrono>
#include <unistd.h>

using namespace llvm;

namespace cygnet {

static std::string hashText(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true);
}

static Expected<std::string> hashList(StringRef Path) {
  // Reading a pipe would leave nothing for the compiler. The time stands in
  // for its content, so that no cached object fits.
  if (isPipe(Path))
    return itostr(std::chrono::system_clock::now().time_since_epoch().count());
  Expected<TextFile> List = TextFile::read(Path);
  if (List)
    return hashText(List->Text);
  bool MayBeElsewhere = sys::path::is_relative(Path) && !sys::fs::exists(Path);
  return createStringError(
      toString(List.takeError()) +
      (MayBeElsewhere
           ? " in " + currentDirectory() +
                 "; a build that changes folders needs its absolute path"
           : ""));
}

Expected<Fingerprint> takeFingerprint(StringRef Plugin,
                                      const Words &PluginOptions,
                                      bool DependsOnFolder) {
  Expected<Options> Opts = Options::parse(PluginOptions);
  if (!Opts)
    return Opts.takeError();
  Fingerprint Print{Opts->Filter.Lists, Plugin.str()};
  append_range(Print.Lists, Opts->Filter.ScorepFilters);

  auto Library = MemoryBuffer::getFile(Plugin, /*IsText=*/false,
                                       /*RequiresNullTerminator=*/false);
  if (!Library)
    return createStringError("cannot read " + Plugin + ": " +
                             Library.getError().message());
  Words Parts{hashText((*Library)->getBuffer()),
              DependsOnFolder ? currentDirectory() : ""};
  for (StringRef List : Print.Lists)
    if (Error Failure = hashList(List).moveInto(Parts.emplace_back()))
      return Failure;
  Print.Hash = hashText(join(Parts, "\n"));
  return Print;
}

bool isRunByCcache() {
  SmallString<256> Parent;
  return !sys::fs::real_path("/proc/" + Twine(getppid()) + "/exe", Parent) &&
         sys::path::filename(Parent) == "ccache";
}

void writeCcacheTrailer(const Fingerprint &Print, const Compiler &Tool,
                        raw_ostream &OS) {
  // ccache skips the preprocessor while no included file has changed, though
  // PATH may now lead to another compiler. It never does so if an included file
  // is missing, and this line marker names such a file.
  OS << "\n# 1 \"/dev/null/cygnet\"";
  // ccache takes `cygnet` for the compiler, and does not look at the real one.
  sys::fs::file_status Status;
  if (!sys::fs::status(Tool.Path, Status))
    OS << "\n/* " << Status.getSize() << ' '
       << sys::toTimeT(Status.getLastModificationTime()) << " */";
  OS << "\n/* " << hashText(Tool.Version) << ' ' << Print.Hash << " */\n";
}

/// Returns the base folders with colons between them, or nothing if the compile
/// does not go through ccache.
static std::string askForBaseFolders(const Request &Asked,
                                     const Compiler &Tool) {
  // The compiler's name may be a link to ccache.
  StringRef First = Asked.Launchers.empty() ? Tool.Path : Asked.Launchers[0];
  SmallString<256> Ccache;
  if (sys::fs::real_path(expectedToOptional(findProgram(First)).value_or(""),
                         Ccache) ||
      sys::path::filename(Ccache) != "ccache")
    return "";
  return StringRef(askOrEmpty(Ccache, {Ccache, "--get-config", "base_dir"}))
      .rtrim('\n')
      .str();
}

void makeListsRelativeForCcache(Request &Asked, const Compiler &Tool) {
  std::optional<std::string> BaseFolders;
  auto Rewrite = [&](std::string &Word, StringRef Prefix) {
    auto [Name, Path] = StringRef(Word).split('=');
    if (!Name.consume_front(Prefix) || !sys::path::is_absolute(Path) ||
        (Name != "list" && Name != "scorep-filter"))
      return;
    if (!BaseFolders)
      BaseFolders = askForBaseFolders(Asked, Tool);
    auto Holds = [List = Path](StringRef Folder) {
      return !Folder.empty() && List.starts_with(Folder.rtrim('/').str() + "/");
    };
    std::string Relative = relativePath(normalPath(Path), currentDirectory());
    // After a symbolic link, `..` may lead elsewhere.
    if (any_of(split(*BaseFolders, ':'), Holds) &&
        sys::fs::equivalent(Relative, Path))
      Word = (Prefix + Name + "=" + Relative).str();
  };
  for (std::string &Option : Asked.PluginOptions)
    Rewrite(Option, "");
  for (std::string &Argument : Asked.Arguments)
    Rewrite(Argument, "-fplugin-arg-cygnet-");
}

} // namespace cygnet
