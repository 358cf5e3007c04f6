// A linear rule's moves as automata, and the check that a set of positions is the set of lost ones.
//
// If play ends, only one set has both of Bouton's facts. Closure: no move leads from the set into it. Progress: from
// outside it, some move does. After Mignoty, Renard, Rigo and Whiteland, "Automatic proofs in combinatorial game
// theory", 2025.
#pragma once

#include "formula/prove/arithmetic.hpp"
#include "nimber/answer.hpp"

namespace nimber::formula {

/// The moves that change the same numbers.
struct MoveSet {
  std::vector<Variable> to;  ///< As in Clause.
  Automaton pairs;           ///< Reads the position and the changed numbers.
};

std::vector<MoveSet> move_sets(const LinearRule& rule, Arithmetic& arithmetic, Budget& budget);

/// Those of `moves` that lead into `positions`.
Automaton moves_into(const MoveSet& moves, const Automaton& positions, Budget& budget);

/// A position at which one of the two facts fails for `lost`, which is as sets.hpp asks; empty if both hold
/// everywhere. In misère play a position with no move must be outside the set.
std::optional<std::vector<Natural>> misjudged(const Automaton& lost, const std::vector<MoveSet>& moves,
                                              Convention convention, Budget& budget);

/// Every such position.
Automaton all_misjudged(const Automaton& lost, const std::vector<MoveSet>& moves, Convention convention,
                        Budget& budget);

/// A position at which the rule itself fails, if there is one.
std::optional<std::vector<Natural>> faulty_position(const LinearRule& rule, Arithmetic& arithmetic, Budget& budget);

}  // namespace nimber::formula
