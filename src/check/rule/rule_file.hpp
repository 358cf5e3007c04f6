// The Lean file that solves a linear rule: its moves as conditions on natural numbers, and who wins every position.
#pragma once

#include "check/lean_file.hpp"
#include "check/rule/facts.hpp"
#include "formula/prove/ending.hpp"

namespace nimber::lean {

struct Solution {
  std::string about;  ///< For the opening comment.
  formula::LinearRule rule;
  std::vector<std::string> names;
  std::vector<formula::Measure> order;
  Convention convention = Convention::normal;
  /// The lost positions: in words if there are any, and otherwise by the automaton.
  std::optional<formula::Expression> lost = std::nullopt;
  const Automaton* automaton = nullptr;
};

struct RuleFile : LeanFile {
  std::string statement;  ///< Its main theorem.
};

/// Throws formula::NotLinear if the library has no words for `lost`. `afford` is as for Facts.
RuleFile rule_file(const Solution& solution, const std::function<void(const Cost&)>& afford, Budget& budget);

}  // namespace nimber::lean
