//===- Folded.cpp - Folded stacks, for flame graph tools ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cygnet {

void writeFolded(const Profile &Run, Metric Weight, raw_ostream &OS) {
  // Sites can share a label, as a constructor's variants do. They become one
  // frame, so that no two lines have the same stack.
  StringMap<SiteId> FrameIds;
  std::vector<StringRef> Frames;
  std::vector<SiteId> FrameOf;
  for (const Site &Named : Run.Sites) {
    std::string Frame = Named.Label;
    std::replace(Frame.begin(), Frame.end(), ';', ':');
    auto [Known, IsNew] = FrameIds.try_emplace(Frame, Frames.size());
    if (IsNew)
      Frames.push_back(Known->first());
    FrameOf.push_back(Known->second);
  }
  // A tree lists its newest child first, so the copy has the original order.
  CallTree Stacks;
  PathId Current = Top;
  Run.Tree.walk(
      [&](PathId Id) {
        Current = Stacks.child(Current, FrameOf[Run.Tree[Id].Site]);
        Stacks[Current] += Run.Tree[Id];
      },
      [&](PathId) { Current = Stacks[Current].Parent; });

  std::string Line;
  Stacks.walk(
      [&](PathId Id) {
        const Path &Node = Stacks[Id];
        Line += Frames[Node.Site];
        if (uint64_t Value = Node.Self[Weight])
          OS << Line << ' ' << Value << '\n';
        Line += ';';
      },
      [&](PathId Id) {
        Line.resize(Line.size() - Frames[Stacks[Id].Site].size() - 1);
      });
}

} // namespace cygnet
