//===- Rule.h - One line of a list ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_RULE_H
#define CYGNET_SELECTION_RULE_H

#include "selection/Finding.h"
#include "selection/PatternSet.h"
#include "selection/TextFile.h"

namespace cygnet {

/// What a list's sections can name.
enum class Section : uint8_t { Hooks, Clang, LLVM, CSLLVM, SampleColdCov };
inline constexpr llvm::StringRef SectionNames[] = {"hooks", "clang", "llvm",
                                                   "csllvm", "sample-coldcov"};

constexpr uint8_t sectionBit(Section Kind) {
  return 1U << static_cast<unsigned>(Kind);
}
inline constexpr uint8_t AllSections = (1U << std::size(SectionNames)) - 1;

enum class Action : uint8_t { Allow, Skip, Forbid };
inline constexpr llvm::StringRef ActionNames[] = {"allow", "skip", "forbid"};

enum class Subject : uint8_t { Function, Source, Default, Root };

/// The forms of a rule, in Clang's order of precedence.
enum class Rank : uint8_t {
  Allow,   ///< `function:a=allow`
  Skip,    ///< `function:a=skip`
  Forbid,  ///< `function:a=forbid`
  Bare,    ///< `function:a`
  Negated, ///< `!fun:a`
  Old,     ///< `fun:a`
};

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
  bool appliesTo(Section Where) const { return Sections & sectionBit(Where); }

  /// `app.list:3`
  std::string place() const { return List->Name + ":" + std::to_string(Line); }
  Finding finding(const llvm::Twine &Message, const llvm::Twine &Fix) const {
    return {List->Name, Line, Column, Message.str(), Fix.str()};
  }
};

} // namespace cygnet

#endif // CYGNET_SELECTION_RULE_H
