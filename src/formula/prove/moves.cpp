#include "formula/prove/moves.hpp"

#include <algorithm>

namespace nimber::formula {

std::vector<MoveSet> move_sets(const LinearRule& rule, Arithmetic& arithmetic, Budget& budget) {
  std::vector<MoveSet> sets;
  for (const Clause& clause : rule.clauses) {
    const auto shown = static_cast<Variable>(rule.width + clause.to.size());
    const Automaton pairs = exists_from(arithmetic.solutions(clause.conditions, budget), shown, budget);
    auto set = std::ranges::find(sets, clause.to, &MoveSet::to);
    if (set == sets.end()) {
      std::vector<Variable> tracks = first_variables(rule.width);
      std::ranges::copy_if(clause.to, std::back_inserter(tracks), [&](Variable v) { return v >= rule.width; });
      set = sets.insert(set, {clause.to, nothing(arithmetic.numeration(), tracks)});
    }
    set->pairs = either(set->pairs, pairs, budget);
  }
  return sets;
}

Automaton moves_into(const MoveSet& moves, const Automaton& positions, Budget& budget) {
  return both(moves.pairs, on_tracks(positions, moves.to, budget), budget);
}

std::optional<std::vector<Natural>> misjudged(const Automaton& lost, const std::vector<MoveSet>& moves,
                                              Convention convention, Budget& budget) {
  const auto width = static_cast<Variable>(lost.tracks.size());
  Automaton unexplained = without(everything(lost.numeration, lost.tracks, budget), lost, budget);
  if (convention == Convention::misere) {
    Automaton moving = nothing(lost.numeration, lost.tracks);
    for (const MoveSet& set : moves) moving = either(moving, exists_from(set.pairs, width, budget), budget);
    if (auto ended = least_member(without(lost, moving, budget), width, budget)) return ended;
    unexplained = both(unexplained, moving, budget);
  }
  // Closure needs no subsets, so it comes first.
  std::vector<Automaton> winning;
  for (const MoveSet& set : moves) {
    winning.push_back(moves_into(set, lost, budget));
    if (auto open = least_member(both(winning.back(), lost, budget), width, budget)) return open;
  }
  for (const Automaton& pairs : winning) {
    if (!is_empty(unexplained)) unexplained = without(unexplained, exists_from(pairs, width, budget), budget);
  }
  return least_member(unexplained, width, budget);
}

Automaton all_misjudged(const Automaton& lost, const std::vector<MoveSet>& moves, Convention convention,
                        Budget& budget) {
  const auto width = static_cast<Variable>(lost.tracks.size());
  Automaton unwon = everything(lost.numeration, lost.tracks, budget);
  if (convention == Convention::misere) {
    unwon = nothing(lost.numeration, lost.tracks);
    for (const MoveSet& set : moves) unwon = either(unwon, exists_from(set.pairs, width, budget), budget);
  }
  for (const MoveSet& set : moves)
    unwon = without(unwon, exists_from(moves_into(set, lost, budget), width, budget), budget);
  return differing(unwon, lost, budget);
}

std::optional<std::vector<Natural>> faulty_position(const LinearRule& rule, Arithmetic& arithmetic, Budget& budget) {
  for (const Clause& fault : rule.faults) {
    if (auto position = least_member(arithmetic.solutions(fault.conditions, budget), rule.width, budget))
      return position;
  }
  return std::nullopt;
}

}  // namespace nimber::formula
