//===- View.h - Reading a live profile that may be damaged ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_VIEW_H
#define CYGNET_HOST_LIVE_VIEW_H

#include "host/base/System.h"
#include "host/live/Cells.h"

namespace cygnet::runtime::live {

/// The cells in some mapped bytes. A program that crashed may have written over
/// them, so each access is checked.
class View {
public:
  View(char *Start, uint64_t MappedBytes)
      : Start(Start), MappedBytes(MappedBytes) {}

  Header &header() const { return *reinterpret_cast<Header *>(Start); }

  /// Whether it is a live profile of this version.
  bool hasHeader() const {
    return MappedBytes >= sizeof(Header) && header().LayoutVersion == Version;
  }

  uint64_t usedBytes() const {
    return smaller(header().UsedLines.load() * LineBytes, MappedBytes);
  }

  const char *end() const { return Start + usedBytes(); }

  /// Returns null unless \p Bytes at \p Place are inside the profile.
  template <typename Type>
  Type *find(Ref<Type> Place, uint64_t Bytes = sizeof(Type)) const {
    return Place && Place.offset() + Bytes <= usedBytes()
               ? reinterpret_cast<Type *>(Start + Place.offset())
               : nullptr;
  }

  /// Returns the string at \p Place, or an empty one.
  format::Text text(Ref<char> Place) const { return textAt(find(Place)); }

  /// Returns the string at \p First, which ends with the profile at the latest.
  format::Text textAt(const char *First) const {
    uint64_t Size = 0;
    for (const char *End = end(); First && First + Size < End && First[Size];)
      ++Size;
    return {Size ? First : "", Size};
  }

  /// Calls \p Visit with the place and the kind of each cell before \p End.
  /// Returns false if the cells' lengths do not add up to \p End.
  template <typename Visitor>
  bool forEachCell(uint64_t End, Visitor Visit) const {
    uint64_t Offset = 0;
    for (uint32_t Lines = 1; Offset < End && Lines;
         Offset += Lines * LineBytes) {
      const auto &Next = *reinterpret_cast<const Cell *>(Start + Offset);
      Lines = Next.Lines.load();
      Visit(static_cast<uint32_t>(Offset / Ref<Cell>::UnitBytes),
            Next.Listing.load());
    }
    return Offset == End;
  }

  /// Visits the edges that lead to \p Callee, and so hold some of its calls.
  template <typename Visitor>
  void forEachEdgeTo(const Path &Callee, Visitor Visit) const {
    if (layout::Edge *First = find(Callee.FirstEdge.load()))
      Visit(*First);
    // The limit ends a cycle, and is far above the number of a node's rows.
    unsigned LinksLeft = 1 << 20;
    for (const EdgeLink *Link = find(Callee.MoreEdges.load());
         Link && LinksLeft--; Link = find(Link->Older))
      if (layout::Edge *Further = find(Link->Edge))
        Visit(*Further);
  }

  /// The calls of \p Callee that its edges have counted, recorded or not.
  uint64_t edgeCalls(const Path &Callee) const {
    uint64_t Calls = 0;
    forEachEdgeTo(Callee, [&](const layout::Edge &Call) {
      Calls += loadProbeField(Call.Calls);
    });
    return Calls;
  }

  /// The runtime may subtract a call again, so the result may have wrapped
  /// below 0.
  uint64_t recordedCalls(const Path &Callee) const {
    return Callee.FrozenCalls + Callee.SlowCalls.load() +
           (header().IsRecording.load()
                ? lessOrZero(edgeCalls(Callee), Callee.BaselineCalls)
                : 0);
  }

private:
  char *Start;
  uint64_t MappedBytes;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_VIEW_H
