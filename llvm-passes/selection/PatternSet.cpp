//===- PatternSet.cpp - Many patterns, matched at once --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/PatternSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>
#include <numeric>

using namespace llvm;

namespace cygnet {

/// A gram is packed into 64 bits. With an eighth byte, it could equal one of
/// the keys that DenseMap reserves.
static constexpr size_t MaxGram = 7;
static constexpr size_t MaxAlternatives = 1024;
static constexpr size_t MaxRegexStates = 4096;

static uint64_t extendGram(uint64_t Gram, char Byte) {
  return Gram << 8 | static_cast<unsigned char>(Byte);
}

/// Spreads the bytes, since DenseMap hashes little of a key's upper half.
static uint64_t gramKey(uint64_t Gram) { return Gram ^ (Gram * 31 >> 29); }

namespace {
/// The parts of a glob that the index needs. `io_*_{a,b}` has the fixed runs
/// `io_` and `_`, and two alternatives.
struct GlobShape {
  /// Text outside wildcards, brackets and braces, with escapes resolved.
  SmallVector<std::string, 2> FixedRuns{1};
  bool HasWildcard = false;
  size_t Alternatives = 1;
};
} // namespace

static size_t endOfBrackets(StringRef Pattern, size_t Open, Syntax Kind) {
  // fnmatch's brackets nest, as in `[[:alpha:]]`, so no text before the last
  // `]` counts as fixed.
  size_t Close = Kind == Syntax::Fnmatch ? Pattern.rfind(']')
                                         : Pattern.find(']', Open + 2);
  return Close == StringRef::npos || Close < Open ? Pattern.size() : Close;
}

static GlobShape shapeOf(StringRef Pattern, Syntax Kind) {
  GlobShape Shape;
  size_t InBraces = 0;
  auto EndRun = [&] {
    Shape.HasWildcard = true;
    Shape.FixedRuns.emplace_back();
  };
  for (size_t I = 0; I < Pattern.size(); ++I) {
    char C = Pattern[I];
    if (C == '[') {
      I = endOfBrackets(Pattern, I, Kind);
      EndRun();
    } else if (C == '{' && Kind == Syntax::Glob) {
      InBraces = 1;
      EndRun();
    } else if (InBraces && C == ',') {
      ++InBraces;
    } else if (InBraces && C == '}') {
      Shape.Alternatives =
          std::min(Shape.Alternatives * InBraces, MaxAlternatives);
      InBraces = 0;
    } else if (C == '*' || C == '?' || (C == '\\' && ++I == Pattern.size())) {
      EndRun();
    } else if (!InBraces) {
      Shape.FixedRuns.back() += Pattern[I];
    }
  }
  return Shape;
}

std::string escapeGlob(StringRef Text) {
  std::string Glob;
  for (char C : Text) {
    if (StringRef("*?[]{}\\").contains(C))
      Glob += '\\';
    Glob += C;
  }
  return Glob;
}

/// Returns the glob that is equal to a simple regular expression. Globs can be
/// indexed, and regular expressions cannot.
static std::optional<std::string> regexAsGlob(StringRef Pattern) {
  std::string Glob;
  for (size_t I = 0; I < Pattern.size(); ++I) {
    char C = Pattern[I];
    if (C == '\\' && I + 1 < Pattern.size() && !isAlnum(Pattern[I + 1]) &&
        Pattern[I + 1] != '*')
      Glob += escapeGlob(Pattern.substr(++I, 1));
    else if (StringRef("()^$|+?[]\\{}").contains(C))
      return std::nullopt;
    else
      Glob += C == '.' ? '?' : C;
  }
  return Glob;
}

/// Refuses back-references and large repetition counts, which make llvm::Regex
/// exponential.
static Error checkRegexCost(StringRef Pattern) {
  size_t States = Pattern.size();
  for (size_t I = 0; I + 1 < Pattern.size() && States <= MaxRegexStates; ++I) {
    if (Pattern[I] == '\\' && isDigit(Pattern[++I]))
      return createStringError("back-references are not supported");
    if (Pattern[I] != '{')
      continue;
    StringRef Bounds = Pattern.substr(I + 1);
    size_t MinCount = 0, MaxCount = 0;
    if (!Bounds.consumeInteger(10, MinCount) && Bounds.consume_front(","))
      Bounds.consumeInteger(10, MaxCount);
    States *=
        std::clamp<size_t>(std::max(MinCount, MaxCount), 1, MaxRegexStates);
  }
  if (States > MaxRegexStates)
    return createStringError("longer than the limit of " +
                             Twine(MaxRegexStates) +
                             " bytes once its repetitions are written out");
  return Error::success();
}

Error PatternSet::add(StringRef Pattern, Syntax Kind, unsigned Id) {
  if (Kind == Syntax::Regex)
    return addRegex(Pattern, Id);
  if (Pattern.find_first_of("*?[{\\") != Pattern.npos)
    return addGlob(Pattern, Kind, Id);
  Literals[Pattern].push_back(Id);
  return Error::success();
}

Error PatternSet::addGlob(StringRef Pattern, Syntax Kind, unsigned Id) {
  GlobShape Shape = shapeOf(Pattern, Kind);
  if (!Shape.HasWildcard) {
    Literals[Shape.FixedRuns.front()].push_back(Id);
    return Error::success();
  }
  // Each alternative of a brace is a copy of the whole pattern.
  Expansions += (Shape.Alternatives - 1) * (1 + Pattern.size() / 256);
  StringRef Saved = StringSaver(Memory).save(Pattern);
  if (Kind == Syntax::Fnmatch)
    return index({Saved.begin(), Id}, Shape.FixedRuns);
  Expected<GlobPattern> Glob = GlobPattern::create(Saved, MaxAlternatives);
  if (!Glob)
    return Glob.takeError();
  return index({std::move(*Glob), Id}, Shape.FixedRuns);
}

Error PatternSet::addRegex(StringRef Pattern, unsigned Id) {
  if (std::optional<std::string> Glob = regexAsGlob(Pattern))
    return add(*Glob, Syntax::Glob, Id);
  if (Error Failure = checkRegexCost(Pattern))
    return Failure;
  Regex Compiled("^(" + join(split(Pattern, '*'), ".*") + ")$");
  if (std::string Problem; !Compiled.isValid(Problem))
    return createStringError(Problem);
  return index({std::move(Compiled), Id}, {});
}

Error PatternSet::index(Wildcard Pattern, ArrayRef<std::string> FixedRuns) {
  if (++Expansions > MaxWildcards)
    return createStringError("more than the limit of " + Twine(MaxWildcards) +
                             " patterns with wildcards");
  // Generated patterns share most of their text. Filing each under its least
  // used gram keeps every bucket short.
  size_t Length = 0;
  for (const std::string &Run : FixedRuns)
    Length = std::max(Length, std::min(Run.size(), MaxGram));
  std::optional<std::pair<size_t, uint64_t>> Best;
  for (StringRef Run : FixedRuns) {
    for (; Length && Run.size() >= Length; Run = Run.drop_front()) {
      uint64_t Key = gramKey(std::accumulate(Run.begin(), Run.begin() + Length,
                                             uint64_t{0}, extendGram));
      auto Bucket = ByGram.find(Key);
      size_t BucketSize = Bucket == ByGram.end() ? 0 : Bucket->second.size();
      if (!Best || BucketSize <= Best->first)
        Best = {BucketSize, Key};
    }
  }
  if (Best) {
    assert(Length > 0 && Length <= MaxGram && "a gram must fit its key");
    ByGram[Best->second].push_back(Wildcards.size());
    GramLengths |= 1U << Length;
  } else if (Unindexed.size() < MaxUnindexed) {
    Unindexed.push_back(Wildcards.size());
  } else {
    return createStringError("more than the limit of " + Twine(MaxUnindexed) +
                             " regular expressions and patterns with no fixed "
                             "text");
  }
  Wildcards.push_back(std::move(Pattern));
  return Error::success();
}

bool PatternSet::Wildcard::matches(const std::string &Name) const {
  if (const auto *Glob = std::get_if<GlobPattern>(&Matcher))
    return Glob->match(Name);
  if (const auto *Expression = std::get_if<Regex>(&Matcher))
    return Expression->match(Name);
  return fnmatch(std::get<const char *>(Matcher), Name.c_str(), 0) == 0;
}

void PatternSet::match(StringRef Name,
                       function_ref<void(unsigned, bool)> OnMatch) const {
  if (auto It = Literals.find(Name); It != Literals.end())
    for (unsigned Id : It->second)
      OnMatch(Id, true);
  if (Wildcards.empty())
    return;

  SmallVector<const SmallVector<unsigned, 1> *> Buckets;
  for (StringRef Rest = Name; !Rest.empty(); Rest = Rest.drop_front()) {
    uint64_t Gram = 0;
    for (size_t Length = 1; Length <= Rest.size() && GramLengths >> Length;
         ++Length) {
      Gram = extendGram(Gram, Rest[Length - 1]);
      if (GramLengths >> Length & 1)
        if (auto It = ByGram.find(gramKey(Gram)); It != ByGram.end())
          Buckets.push_back(&It->second);
    }
  }
  sort(Buckets);
  Buckets.erase(std::unique(Buckets.begin(), Buckets.end()), Buckets.end());

  std::string Terminated = Name.str();
  auto Try = [&](ArrayRef<unsigned> Candidates) {
    for (unsigned Index : Candidates)
      if (Wildcards[Index].matches(Terminated))
        OnMatch(Wildcards[Index].Id, false);
  };
  for (const auto *Bucket : Buckets)
    Try(*Bucket);
  Try(Unindexed);
}

} // namespace cygnet
