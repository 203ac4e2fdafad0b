//===- OpenEntries.h - The regions and requests that a thread is in -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An entry keeps the place to go back to at its end. That is all that the
// thread's place needs: a probed function that returns or throws moves the
// thread out of its open regions anyway. Their entries stay here until the
// stack is pruned.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_OPENENTRIES_H
#define CYGNET_HOST_ENTRIES_OPENENTRIES_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

enum class EntryKind : uint8_t {
  Region,
  /// The user has begun or resumed a request.
  Request,
  /// One run of a coroutine that is a request.
  OwnCoroutine,
  /// One run of any other coroutine, which may run for such a request.
  OtherCoroutine,
};

struct OpenEntry {
  Context Before, Inside;
  /// When the thread entered it, or 0 if it is not timed.
  uint64_t StartTsc;
  /// The handle of its request, or 0.
  uint64_t Request;
  EntryKind Kind;
};

/// Returns the id of the site at \p Place, or 0. Unlike a node, that is the
/// same in the trees of all threads and forked children.
inline uint64_t siteIdAt(Context Place) {
  const Node *Path = Place.node();
  return Path ? Path->Id : 0;
}

/// Whether the site \p Id is on the calling thread's path.
bool isOnCurrentPath(uint64_t Id);

/// Counts a call of \p Site, and returns its place or, where no call is
/// collected, none. The thread stays on its path, but may get another row for
/// it.
Context countIfCollecting(const layout::Site &Site);

/// Zeros are an empty stack.
class OpenEntries {
public:
  /// Returns null at the memory limit.
  static OpenEntries *ofCaller();
  /// This is null until the calling thread's first use of ofCaller.
  static inline __thread OpenEntries *Callers;

  bool hasRoom() const { return Next != End; }
  /// Returns false at the memory limit.
  bool makeRoom() { return hasRoom() || pruneOrGrow(); }
  /// Moves the thread \p Inside a new entry, for which there must be room.
  OpenEntry &enter(Context Inside, EntryKind Kind) {
    OpenEntry &Added = *Next++;
    Added.Before = Context::current();
    Added.Inside = Inside;
    Added.StartTsc = Added.Request = 0;
    Added.Kind = Kind;
    Inside.makeCurrent();
    return Added;
  }
  OpenEntry *top() const { return Next != First ? Next - 1 : nullptr; }
  void pop() { --Next; }

  /// Returns the innermost entry that \p IsWanted, or null.
  template <typename Test> OpenEntry *find(Test IsWanted) const {
    for (OpenEntry *Entry = Next; Entry != First;)
      if (IsWanted(*--Entry))
        return Entry;
    return nullptr;
  }
  /// Takes \p Gone out, and returns it. Entries need not end in order, since
  /// fibers and other tools' ranges may overlap.
  OpenEntry remove(OpenEntry &Gone);

  /// Forgets the regions that the thread has left without ending them, and the
  /// requests that another thread has ended.
  void prune();
  void clear() { Next = First; }

  /// Does copyPath into the calling thread's tree, mostly in constant time.
  Node &ownCopyOf(Node &Path);
  void forgetCopies();

private:
  bool pruneOrGrow();

  OpenEntry *First, *Next, *End;
  struct {
    const Node *Foreign;
    Node *Own;
  } Copies[61];
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_OPENENTRIES_H
