// The total of a user's expression over the members of an automaton, by a pass over the digits.
#pragma once

#include "core/signed.hpp"
#include "formula/expression.hpp"
#include "formula/members.hpp"

namespace nimber::formula {

/// `set`, `bounds` and `rising` are as for Members, and `values` as for `solutions`. Throws NotLinear if some part of
/// the expression is neither a sum, nor a product, nor something that an automaton can follow.
Signed total_by_digits(const Automaton& set, const std::vector<Bounds>& bounds, bool rising, const Expression& term,
                       const Automaton* values, Budget& budget);

}  // namespace nimber::formula
