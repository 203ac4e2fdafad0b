//===- ShortNames.cpp - C++ names that fit in a column --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/ShortNames.h"
#include "cygnet/Saturating.h"
#include "selection/Names.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cygnet {

/// This byte stands before a part of a label that must stay. No label has it.
static constexpr char KeptMark = '\1';

std::string tidyLabel(StringRef Label) {
  std::string Tidy = withoutHiddenScopes(Label);
  for (auto [Long, Short] :
       {std::pair("std::basic_string<char, std::char_traits<char>, "
                  "std::allocator<char>>",
                  "std::string"),
        {"std::basic_string_view<char, std::char_traits<char>>",
         "std::string_view"}})
    if (StringRef(Tidy).contains(Long))
      Tidy = join(split(Tidy, Long), Short);
  return Tidy;
}

/// Returns \p Label with `...` for the arguments in brackets of the kind
/// \p Opening that are nested deeper than \p Keep. An argument with a KeptMark
/// stays, and so does a list of at most \p MostKept bytes.
static std::string elide(StringRef Label, char Opening, unsigned Keep,
                         size_t MostKept) {
  struct List {
    char Closing;
    bool IsElided;
    /// Where it starts in the label and in the result.
    size_t LabelStart, Start;
    /// The same for its current argument.
    size_t ArgumentLabelStart, ArgumentStart;
  };
  std::string Short;
  SmallVector<List> Open;
  unsigned Depth = 0;
  // This is the position after the latest KeptMark.
  size_t LastMark = 0;
  for (size_t I = 0; I < Label.size();) {
    // The angles of `operator<<` and `operator->` are no brackets.
    StringRef Part =
        Label.substr(I, std::max<size_t>(operatorLength(Label, I), 1));
    char Letter = Part.size() == 1 ? Part.front() : '\0';
    bool Closes = !Open.empty() && Letter == Open.back().Closing;
    if (Closes || (Letter == ',' && !Open.empty())) {
      List &Inner = Open.back();
      bool HasMark = LastMark > Inner.ArgumentLabelStart;
      if (Inner.IsElided && Closes && I - Inner.LabelStart <= MostKept) {
        Short.replace(Inner.Start, std::string::npos,
                      Label.slice(Inner.LabelStart, I));
      } else if (Inner.IsElided && !HasMark) {
        Short.resize(Inner.ArgumentStart);
        if (StringRef(Short).ends_with("...,") && Short.size() > Inner.Start)
          Short.pop_back();
        else
          Short += Short.size() > Inner.Start ? " ..." : "...";
      }
      Inner.ArgumentLabelStart = I + 1;
      Inner.ArgumentStart = Short.size() + 1;
      if (Closes)
        Depth -= Open.pop_back_val().Closing == (Opening == '<' ? '>' : ')');
    }
    Short += Part;
    I += Part.size();
    LastMark = Letter == KeptMark ? I : LastMark;
    if (Letter == '<' || Letter == '(') {
      Depth += Letter == Opening;
      Open.push_back({Letter == '<' ? '>' : ')',
                      Letter == Opening && Depth > Keep, I, Short.size(), I,
                      Short.size()});
    }
  }
  return Short;
}

/// The later bytes of a UTF-8 character start with the bits 10.
static size_t startOfCharacter(StringRef Text, size_t Position) {
  while (Position && Position < Text.size() && (Text[Position] & 0xc0) == 0x80)
    --Position;
  return Position;
}

static std::string cutOut(StringRef Text, size_t From, size_t To) {
  return (Text.take_front(startOfCharacter(Text, From)).rtrim('.') + "..." +
          Text.substr(startOfCharacter(Text, To + 3)).ltrim('.'))
      .str();
}

std::string shortenFromStart(StringRef Text, size_t Width) {
  return cutOut(Text, 0, Text.size() - Width + 3);
}

std::string shortenFromEnd(StringRef Text, size_t Width) {
  return cutOut(Text, Width - 3, Text.size());
}

/// Returns \p Label with `...` for the scopes before each name inside brackets.
static std::string elideInnerScopes(StringRef Label) {
  std::string Short;
  while (!Label.empty()) {
    size_t End = std::min(Label.find_first_of("<(, "), Label.size() - 1) + 1;
    size_t Scopes = Label.take_front(End)
                        .take_until([](char Letter) {
                          return Letter != ':' && !isWordCharacter(Letter);
                        })
                        .rfind("::");
    bool IsElided = !Short.empty() && Scopes != StringRef::npos && Scopes > 3;
    Short +=
        (IsElided ? "..." : "") + Label.slice(IsElided ? Scopes : 0, End).str();
    Label = Label.drop_front(End);
  }
  return Short;
}

/// Returns for each byte of \p Label whether it is inside brackets.
static BitVector findBracketed(StringRef Label) {
  BitVector IsInside(Label.size());
  size_t Depth = 0;
  for (size_t I = 0, Length = 0; I < Label.size(); I += Length) {
    Length = std::max<size_t>(operatorLength(Label, I), 1);
    StringRef Part = Label.substr(I, Length);
    Depth -= Depth && (Part == ">" || Part == ")");
    if (Depth)
      IsInside.set(I, I + Part.size());
    Depth += Part == "<" || Part == "(";
  }
  return IsInside;
}

/// Returns \p Label with nothing inside its brackets but the marked words.
static std::string keepMarkedWords(StringRef Label) {
  BitVector IsInside = findBracketed(Label);
  std::string Short;
  bool IsMarked = false;
  for (auto [Index, Letter] : enumerate(Label)) {
    IsMarked = Letter == KeptMark ||
               (IsMarked &&
                (isWordCharacter(Letter) || StringRef("$*&").contains(Letter)));
    if (IsMarked || !IsInside[Index])
      Short += Letter;
    else if (!StringRef(Short).ends_with("..."))
      Short += "...";
  }
  return Short;
}

/// Returns \p Label without enough of its outer scopes to save \p Over bytes.
/// The function's own name stays, and so does the scope with the last KeptMark.
static std::string withoutOuterScopes(StringRef Label, size_t Over) {
  BitVector IsInside = findBracketed(Label);
  size_t Cut = 0, End = std::min(Label.rfind(KeptMark), Label.size());
  for (size_t I = 0; I < End && Cut < Over + 3; ++I)
    if (!IsInside[I] && Label.substr(I).starts_with("::"))
      Cut = I;
  return Cut > 3 ? ("..." + Label.substr(Cut)).str() : Label.str();
}

/// Returns \p Label with \p Over bytes less in its longest word, as far as that
/// stays readable.
static std::string shortenLongestWord(StringRef Label, size_t Over) {
  constexpr size_t LeastBytes = 8;
  StringRef Longest;
  for (size_t I = 0; I < Label.size(); ++I) {
    StringRef Word = Label.substr(I).take_while(isWordCharacter);
    Longest = Word.size() > Longest.size() ? Word : Longest;
    I += Word.size();
  }
  if (Longest.size() <= LeastBytes + 3)
    return Label.str();
  size_t Start = Longest.data() - Label.data();
  size_t Kept = std::max(lessOrZero(Longest.size(), Over + 3), LeastBytes);
  return (Label.take_front(startOfCharacter(Label, Start + Kept)) + "..." +
          Label.substr(Start + Longest.size()).ltrim('.'))
      .str();
}

/// \p Label is tidy, and may have KeptMarks.
static std::string shortenTidy(std::string Label, size_t Width) {
  constexpr size_t MostKeptArguments = 4, MostKeptParameters = 20;
  auto Over = [&] {
    return lessOrZero(Label.size() - StringRef(Label).count(KeptMark), Width);
  };
  for (unsigned Keep : {2, 1, 0})
    if (Over())
      Label = elide(Label, '<', Keep, MostKeptArguments);
  if (Over())
    Label = elide(Label, '(', 0, MostKeptParameters);
  if (Over())
    Label = elideInnerScopes(Label);
  if (Over())
    Label = withoutOuterScopes(Label, Over());
  if (Over())
    Label = keepMarkedWords(Label);
  for (int Words = 0; Words < 2 && Over(); ++Words)
    Label = shortenLongestWord(Label, Over());
  size_t Tail = StringRef(Label).contains(KeptMark) ? Width / 2 : 0;
  erase(Label, KeptMark);
  return Over() ? cutOut(Label, Width - 3 - Tail, Label.size() - Tail) : Label;
}

std::string shortLabel(StringRef Label, size_t Width) {
  return shortenTidy(tidyLabel(Label), Width);
}

/// Puts a KeptMark before the first word in which the \p Group of \p Labels
/// differ. Returns false if they are all equal.
static bool markDifference(ArrayRef<size_t> Group,
                           MutableArrayRef<std::string> Labels) {
  StringRef First = Labels[Group.front()];
  size_t Common = StringRef::npos;
  for (size_t Index : Group)
    if (StringRef Other = Labels[Index]; Other != First)
      Common =
          std::min<size_t>(Common, std::mismatch(First.begin(), First.end(),
                                                 Other.begin(), Other.end())
                                           .first -
                                       First.begin());
  if (Common == StringRef::npos)
    return false;
  constexpr size_t MostBytesBack = 12;
  size_t Start = Common;
  while (Start && Common - Start < MostBytesBack &&
         isWordCharacter(First[Start - 1]))
    --Start;
  Start = startOfCharacter(First, Start);
  for (size_t Index : Group)
    Labels[Index].insert(Start, 1, KeptMark);
  return true;
}

/// Returns the groups of positions at which \p Short is equal although
/// \p Labels are not.
static std::vector<SmallVector<size_t, 1>>
findConfused(ArrayRef<std::string> Short, ArrayRef<StringRef> Labels) {
  MapVector<StringRef, SmallVector<size_t, 1>> Alike;
  for (auto [Index, Text] : enumerate(Short))
    Alike[Text].push_back(Index);
  std::vector<SmallVector<size_t, 1>> Confused;
  for (ArrayRef<size_t> Group : make_second_range(Alike))
    if (any_of(Group, [&](size_t I) { return Labels[I] != Labels[Group[0]]; }))
      Confused.emplace_back(Group);
  return Confused;
}

std::vector<std::string> shortLabels(ArrayRef<StringRef> Labels, size_t Width) {
  constexpr unsigned MostMarks = 6;
  std::vector<std::string> Marked, Short;
  for (StringRef Label : Labels)
    Short.push_back(shortenTidy(Marked.emplace_back(tidyLabel(Label)), Width));
  auto Confused = findConfused(Short, Labels);
  for (unsigned Marks = 0; Marks < MostMarks && !Confused.empty(); ++Marks) {
    for (ArrayRef<size_t> Group : Confused)
      if (markDifference(Group, Marked))
        for (size_t Index : Group)
          Short[Index] = shortenTidy(Marked[Index], Width);
    Confused = findConfused(Short, Labels);
  }

  // Where nothing else helps, the names are numbered. Making room for a number
  // can make the names of two groups equal, so they are counted after that.
  size_t Count = 0;
  for (ArrayRef<size_t> Group : Confused)
    Count += Group.size();
  size_t Room = Width - (" #" + utostr(Count)).size();
  StringMap<StringMap<size_t>> Numbers;
  for (ArrayRef<size_t> Group : Confused)
    for (size_t Index : Group) {
      std::string Name = shortenTidy(Marked[Index], Room);
      StringMap<size_t> &Given = Numbers[Name];
      size_t Number =
          Given.try_emplace(Labels[Index], Given.size() + 1).first->second;
      Short[Index] = Name + " #" + utostr(Number);
    }
  return Short;
}

std::string shortPath(StringRef Path, size_t Width) {
  if (Path.size() <= Width)
    return Path.str();
  bool IsFromTop = Path.contains(" > ");
  StringRef Arrow = IsFromTop ? " > " : " < ";
  SmallVector<std::string> Frames(split(Path, Arrow));
  if (Frames.size() < 2)
    return shortLabel(Path, Width);
  size_t Bytes = Path.size() + Arrow.size() + 3, Dropped = 0;
  for (; Bytes > Width && Dropped + 2 < Frames.size(); ++Dropped)
    Bytes -=
        Frames[IsFromTop ? 1 + Dropped : Frames.size() - 1 - Dropped].size() +
        Arrow.size();
  if (auto *First = IsFromTop ? Frames.begin() + 1 : Frames.end() - Dropped;
      Dropped)
    Frames.insert(Frames.erase(First, First + Dropped), "...");
  // The innermost function gets the room that the other leaves.
  for (std::string *Frame : {IsFromTop ? &Frames.front() : &Frames[1],
                             IsFromTop ? &Frames.back() : &Frames.front()})
    if (size_t Over = lessOrZero(join(Frames, Arrow).size(), Width))
      *Frame = shortLabel(*Frame,
                          std::max(lessOrZero(Frame->size(), Over), Width / 3));
  return join(Frames, Arrow);
}

bool isShortFor(StringRef Short, StringRef Label) {
  // The number of one of several equal names is no part of the label.
  if (auto [Name, Number] = Short.rsplit(" #");
      !Number.empty() && all_of(Number, isDigit))
    Short = Name;
  if (!Short.contains("..."))
    return false;
  std::string Tidy = tidyLabel(Label);
  StringRef Rest = Tidy;
  SmallVector<StringRef> Parts(split(Short, "..."));
  if (!Rest.consume_front(Parts.front()) || !Rest.consume_back(Parts.back()))
    return false;
  return all_of(ArrayRef(Parts).drop_front().drop_back(), [&](StringRef Part) {
    size_t Found = Rest.find(Part);
    Rest = Rest.substr(Found).substr(Part.size());
    return Found != StringRef::npos;
  });
}

} // namespace cygnet
