// Decides sums under either convention, and keeps its misère table from one to the next.
#pragma once

#include "misere/solver.hpp"

namespace nimber {

/// Normal play, with up to `most_moves` winning moves. What is out of reach is an unknown outcome, or a list of moves
/// marked as incomplete, each with its reason.
Decision decide_normal(const Sum& sum, size_t most_moves, Budget& budget);

/// For a sum in which play may go on for ever. Empty if play must end, and the usual solvers apply.
std::optional<Decision> decide_endless(const Sum& sum, size_t most_moves, Budget& budget);

/// For a user's rule that no solver has finished: empty unless one player can force the end within a few moves.
std::optional<Decision> decide_nearby(const Sum& sum, size_t most_moves, Budget& budget);

/// The numbers of a few positions of one user's game, as a formula reads them.
std::optional<std::vector<Natural>> numbers_of(const Parts& games);
/// Empty unless a formula for the lost positions of such a sum has been found, and none as sure for the values.
std::optional<Decision> decide_by_formula(const Sum& sum, size_t most_moves, Budget& budget);
/// For such a decision: the digits of the position, and of the one that a winning move leaves.
std::vector<std::string> walk_formula(const Sum& sum, const Decision& decision, Budget& budget);

class Solver {
 public:
  Decision decide(const Sum& sum, size_t most_moves, Budget& budget) {
    std::optional<Decision> known = decide_by_formula(sum, most_moves, budget);
    return known ? std::move(*known) : search(sum, most_moves, budget);
  }

  /// The same, but with no formula for outcomes alone.
  Decision search(const Sum& sum, size_t most_moves, Budget& budget);

  MisereSolver& misere() { return misere_; }

 private:
  MisereSolver misere_;
};

/// Decides the sum with each heap game free to assume the period that its values show. A lone heap may also follow a
/// period of its outcomes alone. If the moves contradict what was assumed, the outcome is unknown.
Decision decide_assuming(Solver& solver, const Sum& sum, size_t most_moves, Budget& budget);

/// Shows why `decision` holds: each value as a mex, the values stacked in binary, and the move that follows.
Explanation explain(Solver& solver, const Sum& sum, Decision& decision, Budget& budget);

/// The move from a position that cannot be won. It takes as little as it can, so that the game is long, and of those
/// moves the one with the fewest winning replies, so that it is hard. Empty if there is no move. If the budget runs out
/// it returns the best so far.
std::optional<Choice> stubborn_move(Solver& solver, const Sum& sum, Budget& listing, Budget& budget);

}  // namespace nimber
