//===- Rule.h - One line of a list ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_RULE_H
#define CYGNET_SELECTION_RULE_H

#include "selection/ListWarning.h"
#include "selection/PatternSet.h"
#include "selection/TextFile.h"

namespace cygnet {

/// The kinds of instrumentation that a list's sections can name: hooks and
/// probes, and each kind of PGO counters.
enum class Section : uint8_t { Hooks, Clang, LLVM, CSLLVM, SampleColdCov };
inline constexpr llvm::StringRef SectionNames[] = {"hooks", "clang", "llvm",
                                                   "csllvm", "sample-coldcov"};
static_assert(std::size(SectionNames) ==
                  static_cast<size_t>(Section::SampleColdCov) + 1,
              "each Section needs a name");

constexpr uint8_t sectionBit(Section Kind) {
  return 1U << static_cast<unsigned>(Kind);
}
inline constexpr uint8_t AllSections = (1U << std::size(SectionNames)) - 1;

/// What a rule says of the functions that it matches.
enum class Action : uint8_t { Allow, Skip, Forbid };
inline constexpr llvm::StringRef ActionNames[] = {"allow", "skip", "forbid"};
static_assert(std::size(ActionNames) == static_cast<size_t>(Action::Forbid) + 1,
              "each Action needs a name");

constexpr llvm::StringRef actionName(Action Outcome) {
  return ActionNames[static_cast<size_t>(Outcome)];
}

/// What a rule's pattern is matched against.
enum class Subject : uint8_t { Function, Source, Default, Root, Region, Call };

/// The forms of a rule, in Clang's order of precedence.
enum class Rank : uint8_t {
  Allow,   ///< `function:a=allow`
  Skip,    ///< `function:a=skip`
  Forbid,  ///< `function:a=forbid`
  Bare,    ///< `function:a`
  Negated, ///< `!fun:a`
  Old,     ///< `fun:a`
};

/// Returns the rank of a rule that spells out \p Outcome after its `=`.
constexpr Rank rankOf(Action Outcome) {
  if (Outcome == Action::Allow)
    return Rank::Allow;
  return Outcome == Action::Skip ? Rank::Skip : Rank::Forbid;
}

/// One rule of a list. For example, `function:io_*=skip  # noisy` under
/// `[hooks]` has the Text `function:io_*=skip` and the Pattern `io_*`. It is
/// About a Function, its Precedence is Skip, and Sections has the bit of Hooks.
struct Rule {
  const TextFile *List;
  /// The whole rule, without its comment.
  llvm::StringRef Text;
  llvm::StringRef Pattern;
  unsigned Line;
  unsigned Column;
  Subject About;
  Rank Precedence;
  Syntax Kind;
  /// The sectionBit of each section that the rule applies to.
  uint8_t Sections;

  Action action() const {
    if (Precedence == Rank::Skip)
      return Action::Skip;
    return Precedence == Rank::Forbid || Precedence == Rank::Negated
               ? Action::Forbid
               : Action::Allow;
  }
  /// Whether the rule makes its functions roots or regions.
  bool timesEntries() const {
    return About == Subject::Root || About == Subject::Region;
  }
  bool appliesTo(Section Sec) const { return Sections & sectionBit(Sec); }

  /// Returns the rule's place as `app.list:3`.
  std::string place() const { return List->Name + ":" + std::to_string(Line); }
  ListWarning warning(const llvm::Twine &Message,
                      const llvm::Twine &Fix) const {
    return {List->Name, Line, Column, Message.str(), Fix.str()};
  }
};

} // namespace cygnet

#endif // CYGNET_SELECTION_RULE_H
