#include "solve/solver.hpp"

#include "model/sum.hpp"
#include "search/value_search.hpp"

namespace nimber {
namespace {

// The move is one that the search itself found, so it leads towards the end even if play could cycle.
std::optional<Decision> decide_alone(const Sum& sum, size_t most_moves, Budget& budget) {
  if (!sum.outcome_only || most_moves > 1 || sum.games.size() != 1) return std::nullopt;
  const Game& game = *sum.games[0];
  Decision decision(1);
  decision.hasty = true;
  try {
    const std::optional<bool> lost = game.loses_alone(sum.convention, Effort::full, budget);
    if (!lost) return std::nullopt;
    decision.outcome = *lost ? Outcome::loss : Outcome::win;
    decision.grounds.add({game.ruleset().name(), Basis::search, std::string(kDecidedFromRule)});
    decision.more_moves = !*lost && most_moves == 0;
    if (*lost || most_moves == 0) return decision;
    const auto offer = [&](Parts parts) {
      return parts.size() != 1 || parts[0]->loses_alone(sum.convention, Effort::cheap, budget) != true ||
             decision.offer({0, std::move(parts)}, most_moves);
    };
    // If the move is a split, or was found by its value, the usual solvers name it.
    if (game.options(offer, budget)) return std::nullopt;
  } catch (const Undecided& error) {
    decision.reason = blame(game, error);
    decision.more_moves = decision.outcome == Outcome::win;
  }
  return decision;
}

}  // namespace

Decision Solver::search(const Sum& sum, size_t most_moves, Budget& budget) {
  for (const GamePtr& game : sum.convention == Convention::misere ? std::span(sum.games) : std::span<const GamePtr>())
    check_convention(game->ruleset(), sum.convention);
  if (std::optional<Decision> alone = decide_alone(sum, most_moves, budget)) return std::move(*alone);
  if (std::optional<Decision> endless = decide_endless(sum, most_moves, budget)) return std::move(*endless);
  // A rule's cycle shows only once it is met, and then all that was made of the sum is void.
  const auto has_shown_cycle = [](const GamePtr& game) {
    return game->ruleset().traits().has_cycles && game->ruleset().traits().may_cycle;
  };
  try {
    Decision decision = sum.convention == Convention::normal ? decide_normal(sum, most_moves, budget)
                                                             : misere_.decide(sum.games, most_moves, budget);
    if (std::ranges::none_of(sum.games, has_shown_cycle)) return decision;
  } catch (const EndlessPlay&) {  // NOLINT(bugprone-empty-catch): as above.
  }
  return decide_endless(sum, most_moves, budget).value();
}

}  // namespace nimber
