// The queries that are one call into a layer below.

#include "api/answer.hpp"
#include "api/resume.hpp"
#include "api/slice.hpp"
#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "check/sweep.hpp"
#include "core/numbers.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"

namespace nimber {

std::string_view version() { return NIMBER_VERSION; }

Answer solve(std::string_view position, const SolveOptions& options, Budget& budget) {
  if (options.checkpoint != nullptr) return solve_resuming(position, options, budget);
  Notation notation(budget);
  Solver solver;
  return answer_for(position, [&] { return notation.position(position); }, solver, options, budget);
}

Period period(std::string_view game, std::optional<uint64_t> to, Budget& budget) {
  const RulesetPtr ruleset = read_game_or_slice(game, budget);
  // A checkpoint holds the work of the rule itself.
  if (budget.limits().checkpoint == nullptr) finishes_within(UINT64_MAX, budget, [&] { ruleset->unmask(budget); });
  Sequence* sequence = ruleset->sequence();
  if (sequence == nullptr)
    throw InputError(fmt::format("{} is not played on single heaps, so its values have no period", ruleset->name()));
  sequence->allow_forgetting();
  sequence->resume(budget.limits().checkpoint, ruleset->name(), budget);
  Period report = sequence->period(to, budget);
  report.game = ruleset->name();
  report.description = ruleset->description();
  // Smaller numbers spell no position.
  if (const auto* slice = dynamic_cast<const Slice*>(ruleset.get())) {
    if (report.preperiod) report.preperiod = std::max(*report.preperiod, slice->first());
    if (report.outcomes) report.outcomes->preperiod = std::max(report.outcomes->preperiod, slice->first().capped());
    if (report.spread) report.spread->largest_heap = std::max(report.spread->largest_heap, slice->first().capped());
  }
  return report;
}

Verification verify(std::string_view game, const VerifyOptions& options, Budget& budget) {
  const RulesetPtr ruleset = Notation(budget).game(game);
  Solver solver;
  const Decide decide = [&](const Sum& sum, Budget& within) { return solver.decide(sum, 1, within); };
  const unsigned numbers = ruleset->traits().numbers;
  return sweep(*ruleset, options.heaps.value_or(numbers > 1 ? numbers : 3), options.to, options.convention, decide,
               budget);
}

std::vector<GameInfo> games() {
  std::vector<GameInfo> all;
  for (const Entry& entry : catalog()) {
    const std::string game = Notation().position(entry.example)[0]->ruleset().name();
    all.push_back({entry.name, entry.syntax, entry.rules, entry.example, game, entry.source});
  }
  return all;
}

Natural parse_number(std::string_view text) {
  Scanner in(text);
  const std::vector<Natural> numbers = read_numbers(in);
  if (numbers.empty()) in.fail_expecting("a number");
  in.expect_end("the end of the number");
  if (numbers.size() > 1) in.fail("expected one number, with no commas or spaces in it", 0);
  return numbers[0];
}

}  // namespace nimber
