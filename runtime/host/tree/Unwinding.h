//===- Unwinding.h - Keeping the thread's place during a throw ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe's landing pad moves the thread back to the caller's place, but
// stopping there triples the time that it takes to unwind a frame. The tree
// usually knows that place: it is the parent of the frame's node. Only
// recursion hides it, since several frames then share a node. With these
// frames:
//
//   main > parse > term > term > term > fail > throw
//
//   fail         The thread moves to the parent of its node, main;parse;term.
//   term, term   Another `term` is still to come, so the thread stays.
//   term         The landing pad runs, and moves the thread to main;parse.
//   parse        The thread moves to the parent of its node, main.
//
// So a handler always starts in the right place, even if it has no probe. A
// destructor on the way runs on a path with just the functions of the stack.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_UNWINDING_H
#define CYGNET_HOST_TREE_UNWINDING_H

#include <stdint.h>

namespace cygnet::runtime {

/// These are _UA_SEARCH_PHASE, _UA_CLEANUP_PHASE and _URC_CONTINUE_UNWIND of
/// the Itanium ABI.
inline constexpr int Searching = 1, CleaningUp = 2, ContinueUnwind = 8;

struct UnwoundFrame {
  const void *Exception;
  /// The frame's stack pointer.
  uintptr_t Stack;
  uint64_t SiteId;
};

/// What one thread knows of the exception that it threw last.
class Unwinding {
public:
  /// The search for a handler calls this with each frame, innermost first.
  void noteFrame(const UnwoundFrame &Frame) {
    if (!IsSearching || Frame.Exception != Exception) {
      Exception = Frame.Exception;
      IsSearching = true;
      HasFallenBehind = false;
      LandedSiteId = 0;
    }
    Outermost[Frame.SiteId % RememberedFunctions] = {Frame.SiteId, Frame.Stack};
    LastStack = Frame.Stack;
  }

  /// Moves the thread out of \p Frame. Returns false if only the frame's
  /// landing pad can do that.
  bool leaveFrame(const UnwoundFrame &Frame);

  /// Takes the place of that landing pad in a frame that has none. \p
  /// IsOutermost says that the stack has no other frame of the function beyond
  /// this one.
  void leaveWithoutPad(const UnwoundFrame &Frame, bool IsOutermost);

private:
  static constexpr unsigned RememberedFunctions = 32;

  /// The outermost frame of each function, in a direct-mapped cache that is
  /// indexed by the lowest bits of the site's id. A search writes each entry
  /// that its frames will read, so none is ever cleared.
  struct {
    uint64_t SiteId;
    uintptr_t Stack;
  } Outermost[RememberedFunctions];
  const void *Exception;
  uintptr_t LastStack;
  /// The function whose landing pad has just run, or 0.
  uint64_t LandedSiteId;
  bool IsSearching;
  /// The thread is still in the place of a frame that has been unwound.
  bool HasFallenBehind;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_UNWINDING_H
