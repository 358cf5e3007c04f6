#include "check/sweep.hpp"

#include <algorithm>

#include "check/induction.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

uint64_t count_positions(const Ruleset& ruleset, uint64_t heaps, uint64_t to) {
  const unsigned numbers = ruleset.traits().is_list ? 1 : ruleset.traits().numbers;
  if (numbers == 0) throw InputError("positions of " + ruleset.name() + " are not given by numbers");
  if (heaps == 0 || heaps > limit::kVerifyHeaps)
    throw InputError(fmt::format("expected 1 to {} heaps, but found {}", limit::kVerifyHeaps, heaps));
  if (heaps % numbers != 0)
    throw InputError(fmt::format("one game of {0} takes {1} numbers, so expected {1}, {2}, {3}, … heaps",
                                 ruleset.name(), numbers, 2 * numbers, 3 * numbers));
  const Natural count = (Natural(to) + 1).pow(heaps);
  if (count > limit::kVerifyPositions) {
    throw InputError(fmt::format("{} of 0 to {} make {} positions, past the limit of {}", counted(heaps, "heap"), to,
                                 count, limit::kVerifyPositions));
  }
  return count.capped();
}

// Steps to the next list of digits, the last one fastest.
void count_up(std::vector<uint32_t>& digits, uint64_t base) {
  for (size_t place = digits.size(); place-- > 0;) {
    if (++digits[place] < base) return;
    digits[place] = 0;
  }
}

// What is wrong with the solver's decision; empty if nothing is.
std::string fault(const Decision& decision, const Sum& sum, const Induction::Position& position, bool loses,
                  Induction& induction, Budget& budget) {
  if ((decision.outcome == Outcome::loss) != loses) return fmt::format("the solver says {}", name(decision.outcome));
  if (!loses && decision.moves.empty() &&
      std::ranges::any_of(sum.games, [&](auto& game) { return has_move(*game, budget); }))
    return "the solver gives no winning move";
  for (const Choice& move : decision.moves) {
    Induction::Position left = induction.numbers(move.parts, budget);
    std::ranges::sort(left);
    const std::vector<Induction::Position>& options = induction.options(position[move.component], budget);
    if (std::ranges::find(options, left) == options.end()) return "the solver's move is illegal";
    Induction::Position next = position;
    next.insert(next.erase(next.begin() + static_cast<ptrdiff_t>(move.component)), left.begin(), left.end());
    if (!induction.loses(next, budget)) return "the solver's move does not win";
  }
  return {};
}

// In Nim a heap's number is its size.
void count_facts(const Induction::Position& heaps, Induction& induction, Verification::Facts& facts, Budget& budget) {
  uint32_t sum = 0;
  for (const uint32_t heap : heaps) sum ^= heap;
  const bool reaches_zero = std::ranges::any_of(heaps, [&](uint32_t heap) {
    return std::ranges::any_of(induction.options(heap, budget),
                               [&](auto& left) { return (sum ^ heap ^ left[0]) == 0; });
  });
  ++(sum == 0 ? facts.zero_positions : facts.nonzero_positions);
  if (reaches_zero) ++(sum == 0 ? facts.zero_with_move_to_zero : facts.nonzero_with_move_to_zero);
}

}  // namespace

Verification sweep(Ruleset& ruleset, uint64_t heaps, uint64_t to, Convention convention, const Decide& decide,
                   Budget& budget) {
  const uint64_t total = count_positions(ruleset, heaps, to);
  const uint64_t numbers = ruleset.traits().is_list ? heaps : ruleset.traits().numbers;
  Verification report;
  report.game = ruleset.name();
  report.description = ruleset.description();
  report.convention = convention;
  Verification::Facts facts;
  const bool with_facts = ruleset.traits().is_nim && convention == Convention::normal;
  try {
    Induction induction(convention);
    Parts singles;
    Induction::Position single_numbers;
    std::vector<uint32_t> spelling(to_size(numbers));
    for (uint64_t left = (Natural(to) + 1).pow(numbers).capped(); left > 0; --left, count_up(spelling, to + 1)) {
      singles.push_back(ruleset.from_numbers(std::vector<Natural>(spelling.begin(), spelling.end())));
      single_numbers.push_back(induction.number(singles.back(), budget));
    }
    std::vector<uint32_t> digits(to_size(heaps / numbers));
    induction.prepare_table(digits.size(), budget);

    Sum sum{Parts(digits.size()), convention};
    Induction::Position position(digits.size());
    for (; report.positions < total; ++report.positions, count_up(digits, singles.size())) {
      budget.reached("positions", report.positions, total);
      budget.spend(1000);
      for (size_t i = 0; i < digits.size(); ++i) {
        sum.games[i] = singles[digits[i]];
        position[i] = single_numbers[digits[i]];
      }
      // The solver goes first, as it meets any cycle in a user's rule, and induction would follow one for ever.
      const Decision decision = decide(sum, budget);
      if (ruleset.traits().has_cycles) throw Undecided("play has a cycle, which backward induction cannot follow");
      if (!decision.reason.empty() && decision.moves.empty()) throw Undecided(decision.reason);
      const bool loses = induction.loses(position, budget);
      const std::string wrong = fault(decision, sum, position, loses, induction, budget);
      if (!wrong.empty() && report.mismatches++ == 0)
        report.first_mismatch = fmt::format("{} is a {}, but {}", to_text(sum.games), loses ? "loss" : "win", wrong);
      if (with_facts) count_facts(position, induction, facts, budget);
      report.losing += loses ? 1 : 0;
    }
  } catch (const Undecided& error) {
    report.reason = fmt::format("{}, after {} of {} positions", error.what(), report.positions, total);
  }
  if (with_facts) report.facts = facts;
  return report;
}

}  // namespace nimber
