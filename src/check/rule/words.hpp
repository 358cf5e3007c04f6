// Conditions in Lean's notation, on natural numbers wherever no difference can be negative.
#pragma once

#include <string>

#include "formula/prove/predicate.hpp"

namespace nimber::lean {

/// What each variable is called. Each must bind as tightly as an argument does.
using Names = std::vector<std::string>;

/// Those of the user, changed where Lean has a use for one.
Names lean_names(const std::vector<std::string>& names);
/// `(ρ 0)`, `(ρ 1)`, …
Names environment();

/// A condition as `left ≤ right`, `left = right` or `left % modulus = right % modulus`, with no negative factor.
struct TwoSides {
  explicit TwoSides(const formula::Condition& condition);

  formula::Linear left;
  formula::Linear right;
};

/// Lean takes these words and the Term of each side as the same by definition.
std::string words(const formula::Condition& condition, const Names& names);
std::string term(const formula::Linear& side);
/// A sum with no negative part.
std::string words(const formula::Linear& side, const Names& names);

/// A condition, or a number. Throws formula::NotLinear for what the library has no words for.
std::string words(const formula::Expression& expression, const Names& names);
/// With each `let` replaced by what it stands for.
std::string words(const formula::Predicate& predicate, Names names);

}  // namespace nimber::lean
