#include "rules/engine.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"

namespace nimber::rules {

namespace {

void require_complete(const TupleOptions& options, const Source& source, Tuple position) {
  if (options.complete) return;
  throw Undecided(fmt::format("moves({}) passed the limit of {} options, or {} numbers in them",
                              shorten(source.text(position), 60), limit::kRuleOptions, 4 * limit::kRuleOptions));
}

}  // namespace

Engine::Engine(std::unique_ptr<Source> source, const Native::Clauses& clauses, std::function<void()> found_cycle)
    : source_(std::move(source)),
      found_cycle_(std::move(found_cycle)),
      audit_(*source_),
      search_(subject()),
      native_(source_->is_callback() ? nullptr : clauses),
      loopy_({subject().options, [this](Tuple part, Budget& budget) { return part_value(part, budget); }}),
      may_tabulate_(!source_->is_callback()) {}

const TupleOptions& Engine::all_options(Tuple position, const Enough& enough, Budget& budget) {
  const TupleOptions& options = audit_.run(position, limit::kRuleOptions, Want::search, budget, enough);
  if (!options.complete && !(enough && enough(options))) require_complete(options, *source_, position);
  return options;
}

ValueSearch::Subject Engine::subject() {
  return {[this](Tuple from, Budget& budget) -> const TupleOptions& { return all_options(from, nullptr, budget); },
          [this](Tuple position) { return source_->text(position); }, source_->shape().arity, source_->origin()};
}

std::vector<int64_t> Engine::encode(const std::vector<Natural>& position) {
  return mapped(position, [&](const Natural& number) { return source_->encode(number); });
}

// A walk often needs only the first few of a vast number of options, so the rule is run again for more and more.
bool Engine::each_option(const std::vector<Natural>& position, Want want, const Use& use, Budget& budget) {
  const std::vector<int64_t> numbers = encode(position);
  size_t used = 0;
  for (size_t most = limit::kRuleOptions / 10'000;; most *= 100) {
    const TupleOptions options = audit_.run(numbers, most, want, budget);
    for (; used < options.ends.size(); ++used) {
      if (!use(options, used)) return false;
    }
    if (most >= limit::kRuleOptions) require_complete(options, *source_, numbers);
    if (options.complete) return true;
  }
}

void Engine::note(const EndlessPlay& cycle) {
  cycle_ = cycle.what();
  found_cycle_();
}

// As ValueSearch::value.
std::optional<uint32_t> Engine::searched(Tuple position, const Values& table, bool may_give_up, Budget& budget) {
  try {
    std::optional<uint32_t> found;
    const auto by_text = [&] { found = search_.value(position, table, may_give_up, budget); };
    if (cycle_.empty()) {
      if (native_.finishes_in_trial(budget, by_text)) return found;
      found = native_.value(position, table, budget);
      if (!found) by_text();
      return found;
    }
  } catch (const EndlessPlay& cycle) {
    note(cycle);
  }
  const LoopyValue found = loopy_.value(position, budget);
  if (!found.finite())
    throw Undecided(fmt::format("the value of ({}) is infinite", shorten(source_->text(position), 60)));
  return found.value;
}

uint32_t Engine::part_value(Tuple position, Budget& budget) try {
  return search_.value(position, no_heaps_, false, budget).value_or(0);
} catch (const EndlessPlay&) {
  throw Undecided("a move leaves several games, and play in them need not end");
}

std::optional<bool> Engine::searched_loss(Tuple position, Convention convention, Budget& budget) {
  std::optional<OutcomeSearch>& search = outcomes_[static_cast<size_t>(convention)];
  if (!search) {
    const auto options = [this](Tuple from, const Enough& enough, Budget& within) -> const TupleOptions& {
      return all_options(from, enough, within);
    };
    const auto value = [this](Tuple part, Budget& within) {
      const uint32_t found = searched(part, no_heaps_, false, within).value_or(0);
      return cycle_.empty() ? found : throw EndlessPlay(cycle_);
    };
    search.emplace(OutcomeSearch::Subject{options, value, subject(), may_tabulate_}, convention);
  }
  // Each turn is as long as all before it, and after each a sieve may be worth its size.
  for (;;) {
    if (const formula::Sieve* sieve =
            outcome_work_ < Native::kTrial ? nullptr : native_.sieve(position, convention, 4 * outcome_work_, budget))
      return sieve->loses(position);
    if (outcome_work_ >= Native::kTrial && convention == Convention::normal && !native_.plan(position.size(), budget)) {
      if (const std::optional<uint32_t> value = native_.value(position, no_heaps_, budget)) return *value == 0;
    }
    const uint64_t start = budget.work();
    const Portion turn(budget, source_->is_callback() ? UINT64_MAX : std::max(outcome_work_, Native::kTrial));
    try {
      const bool lost = search->loses(position, budget);
      outcome_work_ += budget.work() - start;
      return lost;
    } catch (const Undecided&) {
      outcome_work_ += budget.work() - start;
      if (!turn.is_spent()) throw;
    }
  }
}

std::optional<bool> Engine::loses(Tuple position, Convention convention, Effort effort, Budget& budget) try {
  if (!cycle_.empty() || (splits_ && convention == Convention::misere)) return std::nullopt;
  if (effort == Effort::cheap) {
    if (const formula::Sieve* sieve = native_.sieve(position, convention, 0, budget)) return sieve->loses(position);
    const std::optional<OutcomeSearch>& search = outcomes_[static_cast<size_t>(convention)];
    return search ? search->recall(position) : std::nullopt;
  }
  const std::optional<bool> lost = searched_loss(position, convention, budget);
  audit_.look_back(position, budget);
  return lost;
} catch (const SplitInMisere&) {
  splits_ = true;
  return std::nullopt;
} catch (const EndlessPlay& cycle) {
  note(cycle);
  return std::nullopt;
}

Valuation Engine::value(Tuple position, Budget& budget) {
  if (std::optional<Natural> known = source_->own_value(position, budget)) return {std::move(*known)};
  const uint32_t found = searched(position, no_heaps_, false, budget).value_or(0);
  audit_.look_back(position, budget);
  return {found, Basis::search};
}

void Engine::extend(Values& values, uint64_t count, Budget& budget) {
  while (values.size() < count) {
    const auto heap = static_cast<int64_t>(values.size());
    const std::optional<Natural> known = source_->own_value({&heap, 1}, budget);
    if (known > UINT32_MAX) throw Undecided(fmt::format("the value of heap {} is too large for a table", heap));
    values.push_back(
        known ? static_cast<uint32_t>(known->capped()) : searched({&heap, 1}, values, false, budget).value_or(0),
        budget);
  }
}

Valuation Engine::lone_value(Values& values, const Natural& heap, Budget& budget) {
  const std::vector<int64_t> position = encode({heap});
  if (std::optional<Natural> known = source_->own_value(position, budget)) return {std::move(*known)};
  if (const auto found = searched(position, values, may_tabulate_, budget)) {
    audit_.look_back(position, budget);
    return {*found, Basis::search};
  }
  try {
    while (values.size() <= heap) {
      budget.reached("heaps", values.size(), heap.capped());
      extend(values, std::min(values.size() + 1024, heap.capped() + 1), budget);
    }
    return {values[heap.capped()], Basis::table};
  } catch (const Inconsistent&) {
    throw;
  } catch (const InputError&) {
    may_tabulate_ = false;
  }
  return {searched(position, values, false, budget).value_or(0), Basis::search};
}

bool Engine::looked_enough() const {
  return source_->steps() > limit::kRuleSteps / 20 || native_.work() > 2 * limit::kRuleSteps;
}

}  // namespace nimber::rules
