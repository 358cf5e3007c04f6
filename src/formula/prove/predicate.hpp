// A user's condition in the few steps that automata can follow, and the automaton that they give.
#pragma once

#include "formula/expression.hpp"
#include "formula/prove/arithmetic.hpp"
#include "formula/prove/relations.hpp"

namespace nimber::formula {

struct Predicate {
  enum class Kind : uint8_t {
    linear,
    result,  // The last of `variables` is the operation `meaning.kind` of the others.
    count,   // That operation gives one of `counts` for the only variable.
    negation,
    both,
    either,
    let,  // The second part holds for the one value of the only variable that satisfies the first: `meaning`.
  };

  Kind kind = Kind::linear;
  Condition condition = {};
  std::vector<Variable> variables = {};
  std::vector<Predicate> parts = {};
  Expression meaning = {};
  Counts counts = {};
};

/// The variables from `spare` on are free for its own use. Throws NotLinear, and says why, if no automaton can follow.
Predicate to_predicate(const Expression& condition, Variable spare, Budget& budget);

/// The tuples that satisfy it, on the variables that it names. `values` is the game's own automaton, for `g`; it may be
/// null. Throws NotLinear if the numeration does not suit.
Automaton solutions(const Predicate& predicate, Arithmetic& arithmetic, const Automaton* values, Budget& budget);

}  // namespace nimber::formula
