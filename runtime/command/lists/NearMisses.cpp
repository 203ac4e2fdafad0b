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

/// Returns the fewest edits that turn \p Written into \p Known, or into its
/// start or end if the pattern is open there.
static unsigned editsBetween(StringRef Written, StringRef Known, bool OpenStart,
                             bool OpenEnd) {
  unsigned MaxEdits = std::min<size_t>(3, (Written.size() + 3) / 4);
  // Short words are all close to one another.
  if (Written.size() < 4)
    MaxEdits = 0;
  unsigned Best = TooFar;
  auto Compare = [&](StringRef Part) {
    unsigned Edits =
        Written.edit_distance_insensitive(Part, true, MaxEdits + 1);
    if (Edits <= MaxEdits)
      Best = std::min(Best, Edits);
  };
  Compare(Known);
  for (size_t Size : {Written.size() - 1, Written.size(), Written.size() + 1}) {
    if (OpenEnd)
      Compare(Known.take_front(Size));
    if (OpenStart)
      Compare(Known.take_back(Size));
  }
  if ((OpenStart || OpenEnd) && Known.contains_insensitive(Written))
    Best = std::min(Best, 1U);
  return Best;
}

/// Returns the last \p Count scopes or folders of \p Text.
static StringRef lastParts(StringRef Text, StringRef Separator,
                           size_t Count = 1) {
  StringRef Before = Text;
  for (; Count; --Count) {
    if (!Before.contains(Separator))
      return Text;
    Before = Before.rsplit(Separator).first;
  }
  return Text.drop_front(Before.size() + Separator.size());
}

std::vector<std::string> NearMisses::find(const Rule &Dead) const {
  bool IsPath = Dead.About == Subject::Source;
  StringRef Separator = IsPath ? "/" : "::";
  // Wrong parameters or template arguments are near misses too.
  std::string Pattern =
      IsPath ? Dead.Pattern.str()
             : withoutTemplateArguments(qualifiedName(Dead.Pattern));
  StringRef Written = Pattern;
  bool OpenStart = Written.starts_with("*"), OpenEnd = Written.ends_with("*");
  Written = Written.trim('*');
  if (Written.empty())
    return {};
  StringRef WrittenLeaf = lastParts(Written, Separator);
  size_t WrittenParts = Written.count(Separator) + 1;

  constexpr size_t MaxShown = 3;
  unsigned FewestEdits = TooFar;
  std::vector<std::string> Best;
  for (const auto &[Known, FullForms] : IsPath ? Files : Names) {
    unsigned Edits = editsBetween(Written, Known, OpenStart, OpenEnd);
    // The rule may only lack outer scopes or folders.
    if (WrittenParts > 1)
      Edits = std::min(
          Edits,
          SaturatingAdd(editsBetween(Written,
                                     lastParts(Known, Separator, WrittenParts),
                                     /*OpenStart=*/false, OpenEnd),
                        1U));
    // A misspelling ranks above the right name in another scope or folder.
    if (Edits == TooFar && !WrittenLeaf.empty()) {
      Edits = editsBetween(WrittenLeaf, lastParts(Known, Separator),
                           OpenStart && WrittenLeaf == Written, OpenEnd);
      Edits = SaturatingMultiplyAdd(Edits, 2U, 2U);
    }
    if (Edits == TooFar || Edits > FewestEdits)
      continue;
    if (Edits < std::exchange(FewestEdits, Edits))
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
