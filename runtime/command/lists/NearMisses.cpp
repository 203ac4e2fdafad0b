//===- NearMisses.cpp - What a dead rule may have meant -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/NearMisses.h"
#include "selection/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

NearMisses::NearMisses(ArrayRef<Identity> Program) {
  for (const Identity &Function : Program) {
    std::string Name = displayName(Function);
    Names[withoutTemplateArguments(Name)].insert(
        Name + parameterList(Function.Symbols.front()));
    for (const std::string &File : Function.Files)
      Files[File].insert(File);
  }
}

static constexpr unsigned TooFar = ~0U;

/// The fewest edits that turn \p Meant into \p Known, or into its start or end
/// if the pattern is open there.
static unsigned editsBetween(StringRef Meant, StringRef Known, bool OpenStart,
                             bool OpenEnd) {
  unsigned Allowed = std::min<size_t>(3, (Meant.size() + 3) / 4);
  // Short words are all close to one another.
  if (Meant.size() < 4)
    Allowed = 0;
  unsigned Best = TooFar;
  auto Compare = [&](StringRef Part) {
    unsigned Edits = Meant.edit_distance_insensitive(Part, true, Allowed + 1);
    if (Edits <= Allowed)
      Best = std::min(Best, Edits);
  };
  Compare(Known);
  for (size_t Size : {Meant.size() - 1, Meant.size(), Meant.size() + 1}) {
    if (OpenEnd)
      Compare(Known.take_front(Size));
    if (OpenStart)
      Compare(Known.take_back(Size));
  }
  if ((OpenStart || OpenEnd) && Known.contains_insensitive(Meant))
    Best = std::min(Best, 1U);
  return Best;
}

static StringRef lastPart(StringRef Text, StringRef Separator) {
  return Text.contains(Separator) ? Text.rsplit(Separator).second : Text;
}

std::vector<std::string> NearMisses::find(const Rule &Dead) const {
  bool IsPath = Dead.About == Subject::Source;
  StringRef Separator = IsPath ? "/" : "::";
  // Wrong parameters or template arguments are near misses too.
  std::string Pattern =
      IsPath ? Dead.Pattern.str()
             : withoutTemplateArguments(qualifiedName(Dead.Pattern));
  StringRef Meant = Pattern;
  bool OpenStart = Meant.starts_with("*"), OpenEnd = Meant.ends_with("*");
  Meant = Meant.trim('*');
  if (Meant.empty())
    return {};
  StringRef MeantLeaf = lastPart(Meant, Separator);

  constexpr size_t MaxShown = 3;
  unsigned Fewest = TooFar;
  std::vector<std::string> Best;
  for (const auto &[Known, FullForms] : IsPath ? Files : Names) {
    unsigned Edits = editsBetween(Meant, Known, OpenStart, OpenEnd);
    // The right name in another scope or folder comes after a slip of the pen.
    if (Edits == TooFar && !MeantLeaf.empty()) {
      Edits = editsBetween(MeantLeaf, lastPart(Known, Separator),
                           OpenStart && MeantLeaf == Meant, OpenEnd);
      Edits = SaturatingMultiplyAdd(Edits, 2U, 2U);
    }
    if (Edits == TooFar || Edits > Fewest)
      continue;
    if (Edits < std::exchange(Fewest, Edits))
      Best.clear();
    if (Pattern == Dead.Pattern)
      Best.push_back(Known);
    else
      append_range(Best, FullForms);
  }
  Best.resize(std::min(Best.size(), MaxShown));
  return Best;
}

} // namespace cygnet
