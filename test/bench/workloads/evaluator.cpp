//===- evaluator.cpp - evaluator ROUNDS: very many hot paths --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It evaluates a random tree of 262,143 operators of 48 kinds. Nearly each
// operator is on a path of its own, and each path runs once in a round.
//===----------------------------------------------------------------------===//

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <utility>

namespace {
struct Expression {
  std::unique_ptr<Expression> Left, Right;
  virtual ~Expression() = default;
  virtual unsigned evaluate() const = 0;
};

template <unsigned Kind> struct Operator final : Expression {
  unsigned evaluate() const override {
    if (!Left)
      return Kind;
    unsigned First = Left->evaluate();
    return (First ^ Kind) * 31 + Right->evaluate();
  }
};
} // namespace

template <unsigned Kind> static std::unique_ptr<Expression> makeOperator() {
  return std::make_unique<Operator<Kind>>();
}

template <unsigned... Kinds>
static constexpr auto listMakers(std::integer_sequence<unsigned, Kinds...>) {
  return std::array{makeOperator<Kinds>...};
}

static std::unique_ptr<Expression> grow(int Levels, std::minstd_rand &Random) {
  static constexpr auto Makers =
      listMakers(std::make_integer_sequence<unsigned, 48>());
  std::unique_ptr<Expression> Top = Makers[Random() % Makers.size()]();
  if (Levels > 1) {
    Top->Left = grow(Levels - 1, Random);
    Top->Right = grow(Levels - 1, Random);
  }
  return Top;
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  std::minstd_rand Random;
  // The tree is never destroyed, which would add as many paths again.
  static const Expression *Tree = grow(18, Random).release();
  unsigned Sum = 0;
  for (long Round = std::atol(Argv[1]); Round > 0; --Round)
    Sum += Tree->evaluate();
  std::printf("%u\n", Sum);
}
