#include "api/formulas.hpp"

#include "core/portion.hpp"
#include "core/text.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

// Nanoseconds of work.
constexpr uint64_t kFirstTurn = 30'000'000;
constexpr uint64_t kGrowth = 8;
constexpr uint64_t kForLoneValue = 100'000'000;  // Who wins is known by then, and most games have no formula for more.

using formula::Question;

// Values that repeat for ever need no other proof.
void use_period(Valuer& valuer, formula::Finder& finder, Budget& budget) {
  constexpr uint64_t kWork = 2'000'000'000;
  constexpr uint64_t kHeaps = 1 << 20;
  Ruleset& ruleset = valuer.ruleset();
  if (!ruleset.is_heap_game() || (ruleset.formulas() != nullptr && !ruleset.unmask(budget))) return;
  Sequence* const heaps =
      ruleset.traits().misere_nim || valuer.convention() == Convention::normal ? ruleset.sequence() : nullptr;
  if (heaps != nullptr) finishes_within(kWork, budget, [&] { heaps->period(kHeaps, budget); });
  if (heaps == nullptr || !heaps->proved() || heaps->proved()->saltus != 0) return;
  finder.conclude_from(*heaps->proved(), ruleset.ground(Basis::proved_period),
                       oracle_of(valuer, finder.question().values), budget);
}

void use_section(const Slice& slice, formula::Finder& finder, uint64_t effort, Budget& budget) {
  const std::optional<Slice::Section>& section = slice.section();
  Question question = finder.question();
  if (!section || question.width != slice.holes().size() || section->numbers.size() > formula::kMostNumbers) return;
  Valuer whole(section->game, question.convention, budget);
  question.width = static_cast<formula::Variable>(section->numbers.size());
  if (const formula::Finder& found = seek_proof(whole, question, effort, budget); found.proved())
    finder.conclude_from(found, section->numbers, shorten(section->game->name(), 60), budget);
}

}  // namespace

const formula::Finder& seek_proof(Valuer& valuer, const Question& question, uint64_t effort, Budget& budget) {
  formula::Finder& finder = valuer.formulas().finder(question, budget);
  if (finder.proved()) return finder;
  if (valuer.slice() != nullptr) {
    use_section(*valuer.slice(), finder, effort, budget);
  } else if (!finder.can_prove() || valuer.ruleset().formulas() == nullptr) {
    use_period(valuer, finder, budget);
  }
  if (finder.can_prove() && !finder.proved()) finder.run(oracle_of(valuer, question.values), effort, budget);
  return finder;
}

formula::Oracle oracle_of(Valuer& valuer, bool values) {
  return [&valuer, values](Tuple position, Budget& /*budget*/) {
    const std::vector<Natural> numbers(position.begin(), position.end());
    return static_cast<uint32_t>(values ? valuer.value(numbers).capped(UINT32_MAX) : valuer.loses(numbers) ? 0 : 1);
  };
}

void FormulaSearch::want(Ruleset& ruleset, std::optional<Question> question, uint64_t work) {
  // A checkpoint holds the work of the rule itself.
  if (ruleset.formulas() == nullptr || budget_.limits().checkpoint != nullptr) return;
  if (!question || (question->width > 0 && question->width <= formula::kMostNumbers))
    wants_.push_back({&ruleset, question, work});
}

void FormulaSearch::want(Valuer& valuer, size_t width, bool values) {
  if (budget_.limits().checkpoint == nullptr && width <= formula::kMostNumbers)
    wants_.push_back({&valuer.ruleset(), Question{static_cast<formula::Variable>(width), valuer.convention(), values},
                      UINT64_MAX, &valuer});
}

// True if that has taught the game something.
bool FormulaSearch::find(Want& want) {
  Ruleset& ruleset = *want.ruleset;
  if (want.valuer != nullptr) {
    formula::Finder& finder = want.valuer->formulas().finder(*want.question, budget_);
    if (finder.trusted()) return false;
    if (seek_proof(*want.valuer, *want.question, formula::Finder::kFirstEffort, budget_).proved()) return true;
    if (may_assume_) finder.run(oracle_of(*want.valuer, want.question->values), formula::Finder::kFirstEffort, budget_);
    if (may_assume_ && finder.observed() && finder.observed()->automaton) finder.assume();
    if (!finder.trusted() && reason_.empty()) reason_ = "no formula was proved";
    return static_cast<bool>(finder.trusted());
  }
  const bool had_twin = ruleset.is_unmasked();
  if (ruleset.unmask(budget_) &&
      (!want.question || want.question->convention == Convention::normal || ruleset.traits().misere_nim))
    return !had_twin;
  if (!want.question) return false;
  formula::Formulas& formulas = *ruleset.formulas();
  const Question& question = *want.question;
  if (formulas.known(question) != nullptr) return false;
  if (question.values && formulas.finder({question.width, question.convention}, budget_).is_fruitless()) return false;
  formula::Finder& finder = formulas.finder(question, budget_);
  if (finder.can_prove() || may_assume_) {
    Valuer valuer(ruleset.shared_from_this(), question.convention, budget_);
    const uint64_t start = budget_.work();
    try {
      finishes_within(want.work, budget_, [&] {
        finder.run(oracle_of(valuer, question.values),
                   finder.can_prove() ? formula::Finder::kEffort : formula::Finder::kFirstEffort, budget_);
      });
    } catch (const Undecided&) {
      want.work -= std::min(want.work, budget_.work() - start);
      throw;
    } catch (const InputError&) {
      return false;  // A rule need not make sense below the positions that were asked about.
    }
  }
  // The period of one heap has its own way to be assumed.
  if (may_assume_ && finder.observed() && (!finder.observed()->is_periodic || question.width != 1)) finder.assume();
  if (finder.trusted()) return true;
  if (reason_.empty()) {
    reason_ =
        finder.observed()    ? (may_assume_ ? "" : "a formula was observed but not proved; --assume-pattern follows it")
        : finder.can_prove() ? "no formula was found"
        : may_assume_        ? "no formula was observed"
                      : fmt::format("no formula can be proved ({}); --assume-pattern follows one that is only observed",
                                    finder.obstacle());
  }
  return false;
}

const formula::OptionScan* FormulaSearch::aimed_options() {
  formula::Formulas* const formulas = wants_[0].ruleset->formulas();
  return aim_.empty() || formulas == nullptr ? nullptr : formulas->options(aim_.size(), budget_);
}

// Even a position's first options are a fair sample of the work at each smaller one.
bool FormulaSearch::weigh_search() {
  constexpr uint64_t kOptionsASecond = 100'000'000;
  constexpr uint64_t kEnough = 100'000;
  const formula::OptionScan* scan = aimed_options();
  if (scan == nullptr) return false;
  const Natural most =
      Natural(kOptionsASecond) * static_cast<uint64_t>(std::clamp(budget_.limits().seconds.value_or(1e4), 1.0, 1e4));
  Natural positions = 1;
  for (const Natural& number : aim_) positions = positions * std::min(number + 1, most);
  uint64_t options = 4;
  const auto count = [&](std::span<const Natural> /*option*/) {
    return ++options < kEnough && positions * options <= most;
  };
  scan->each<Natural>(aim_, count, budget_);
  return positions * options > most;
}

bool FormulaSearch::look(uint64_t work) {
  bool learnt = false;
  finishes_within(work, budget_, [&] {
    if (!hopeless_) hopeless_ = weigh_search();
    for (; is_pending() && !learnt; ++next_) learnt = find(wants_[next_]);
  });
  return learnt;
}

void FormulaSearch::run(const std::function<bool()>& attempt) {
  bool stuck = false;  // More time would not help the attempt.
  std::exception_ptr fault;
  const auto is_far = [](const Natural& number) { return number > 100'000; };
  try {
    // A proof is better than an assumption, even a quick one.
    if (may_assume_ && is_pending() && std::ranges::any_of(aim_, is_far) && aimed_options() != nullptr)
      look(kFirstTurn);
    for (uint64_t work = kFirstTurn; is_pending();) {
      if (!stuck) {
        const Portion portion(budget_, work);
        try {
          fault = nullptr;
          if (attempt() && !portion.is_spent()) return;
        } catch (const InputError&) {
          fault = std::current_exception();
        } catch (const Undecided&) {
          fault = std::current_exception();
        }
        stuck = !portion.is_spent();
      }
      if (look(stuck ? UINT64_MAX : std::max(kFirstTurn, is_hopeless() ? work * kGrowth : work / kGrowth))) {
        stuck = false;
      } else {
        work = std::min(work * kGrowth, UINT64_MAX / kGrowth / kGrowth);
      }
      if (stuck && is_pending()) break;
    }
  } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): the attempt says that the budget has ended.
  }
  if (stuck && fault) std::rethrow_exception(fault);
  if (!stuck) attempt();
}

Decision decide_finding(Solver& solver, const Sum& sum, size_t most_moves, bool may_assume, Budget& budget) {
  FormulaSearch search(may_assume, budget);
  const bool is_normal = sum.convention == Convention::normal;
  const bool is_lone = sum.games.size() == 1;
  for (const GamePtr& game : is_normal || is_lone ? std::span(sum.games) : std::span<const GamePtr>()) {
    if (game->ruleset().formulas() == nullptr ||
        (&game != sum.games.data() && &(&game)[-1]->ruleset() == &game->ruleset() && game->ruleset().is_heap_game()))
      continue;
    const auto width = static_cast<formula::Variable>(game->numbers().size());
    if (!search.is_pending()) search.aim_at({game->numbers().begin(), game->numbers().end()});
    search.want(game->ruleset(), Question{width, sum.convention});
    if (is_normal && !(is_lone && sum.outcome_only))
      search.want(game->ruleset(), Question{width, sum.convention, true},
                  is_lone && !may_assume ? kForLoneValue : UINT64_MAX);
  }
  if (const std::optional<std::vector<Natural>> all = is_lone ? std::nullopt : numbers_of(sum.games))
    search.want(sum.games[0]->ruleset(), Question{static_cast<formula::Variable>(all->size()), sum.convention});
  const auto by_search = [&] {
    return may_assume ? decide_assuming(solver, sum, most_moves, budget) : solver.search(sum, most_moves, budget);
  };
  if (!search.is_pending()) return by_search();

  Decision decision(sum.games.size());
  // With the value and a move in hand, no more formulas are sought just to list the other moves.
  const auto is_whole = [&] {
    return decision.outcome != Outcome::unknown &&
           (decision.reason.empty() || (decision.value && !decision.moves.empty()));
  };
  search.run([&] {
    if (std::optional<Decision> found = decide_by_formula(sum, most_moves, budget)) {
      decision = std::move(*found);
      if (is_whole() || search.is_hopeless()) return is_whole() || !search.is_pending();
    }
    decision = by_search();
    return is_whole();
  });
  // A search for the value has failed, but who wins may be known.
  Budget grace = budget.with_grace();
  if (decision.outcome == Outcome::unknown) decision = decide_by_formula(sum, most_moves, grace).value_or(decision);
  if (std::optional<Decision> near =
          decision.outcome == Outcome::unknown ? decide_nearby(sum, most_moves, grace) : std::nullopt) {
    if (near->outcome == Outcome::win && !sum.outcome_only) near->moves_unknown(decision.reason);
    if (near->outcome == Outcome::loss && is_normal) near->value = 0;
    return std::move(*near);
  }
  if (decision.outcome == Outcome::unknown && !search.reason().empty()) decision.reason += "; " + search.reason();
  return decision;
}

}  // namespace nimber
