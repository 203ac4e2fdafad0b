//===- Frames.h - Names for time that no probe names ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *frame* is a node with time but no calls. A sampled instruction gives the
// frames beneath its path, and time outside all paths gets a frame at the top:
//
//   main > parse > skip_blanks                 inlined, or skipped by a list
//   main > compress > deflate > longest_match  inside a library call
//   main > parse > [libm.so.6]                 in a library, with no symbol
//   main > parse > [probes]
//   [outside profiled code] > [python3.11] > _PyEval_EvalFrameDefault
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_FRAMES_H
#define CYGNET_COMMAND_MODEL_FRAMES_H

#include "estimate/CodeSplit.h"
#include "model/Profile.h"
#include "llvm/ADT/StringSet.h"

namespace cygnet {

inline constexpr char UnprobedThreadsLabel[] = "[threads without probes]";

/// Finds the frames of one file's time.
class FrameFinder {
public:
  /// Returns the id of a site in the profile, or nothing if it is to be hidden.
  using Interner = llvm::function_ref<std::optional<SiteId>(format::Site)>;

  /// The kinds of node that instructions give, besides those of outsideOf.
  struct Wanted {
    bool Functions, Lines;
  };

  /// \p File must have all its sites yet, and is narrowed later. \p Symbols may
  /// be null if no \p Kinds are wanted.
  FrameFinder(const Records &File, Symbolizer *Symbols, Wanted Kinds,
              Interner Intern);

  /// Returns the frame that has the time of the thread at position \p Thread
  /// outside all its paths. A \p Thread of 0 is none in particular.
  std::optional<SiteId> outsideOf(uint64_t Thread);

  /// Returns the frames beneath its TruePath that \p Piece belongs to,
  /// outermost first.
  llvm::SmallVector<SiteId> framesOf(const CodePiece &Piece);

  /// Returns the frame of probes, if \p Piece belongs to that.
  std::optional<SiteId> probesOf(const CodePiece &Piece) {
    llvm::SmallVector<SiteId> Found = framesOf(Piece);
    return Found.size() == 1 && Found[0] == Probes ? Probes : std::nullopt;
  }

  std::optional<SiteId> unsampled() {
    return Kinds.Functions ? frame(SiteKind::Unsampled, "[no sample]")
                           : std::nullopt;
  }

  /// Returns the module at \p Position of the file, or one with no name for 0.
  const ModuleInfo &module(uint64_t Position) const {
    return Modules[Position];
  }

private:
  std::optional<SiteId> frame(SiteKind Kind, llvm::StringRef Name,
                              llvm::StringRef Symbol = "",
                              llvm::StringRef SourceFile = "",
                              uint64_t Line = 0);
  std::optional<SiteId> lineIn(llvm::StringRef SourceFile,
                               llvm::ArrayRef<llvm::DILineInfo> Frames);
  llvm::ArrayRef<llvm::DILineInfo>
  withoutProbedFunctions(llvm::ArrayRef<llvm::DILineInfo> Frames,
                         const CodePiece &Piece) const;

  const Records &File;
  Symbolizer *Symbols;
  Wanted Kinds;
  Interner Intern;
  std::vector<ModuleInfo> Modules;
  /// Whether each module is known to have probes, even if its file is gone.
  std::vector<bool> HasProbes;
  /// The symbols of the probed functions, and of those among them whose probes
  /// were inlined with them.
  llvm::StringSet<> Probed, ProbedEarly;
  std::vector<bool> HasPaths;
  bool UsesRoots = false;
  /// This is set once the file has time in probes.
  std::optional<SiteId> Probes;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_FRAMES_H
