// How many positions are lost.
#include "api/by_digits.hpp"
#include "api/formulas.hpp"
#include "api/selection.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "formula/total.hpp"
#include "heap/totals.hpp"
#include "model/counting.hpp"

namespace nimber {
namespace {

constexpr uint64_t kSearchableHeap = 1000;

void check_count_size(const CountOptions& options, const Natural& heaps) {
  if (heaps == 0) throw InputError("expected 1 or more heaps");
  if (options.unordered && heaps > limit::kUnorderedHeaps)
    throw InputError(fmt::format("this passes the limit of {} unordered heaps", limit::kUnorderedHeaps));
  const Natural sizes = options.to - options.from + 1;
  if (!options.modulus && heaps * (sizes.bit_length() - 1) * 3 > 10 * limit::kDigits && !options.unordered) {
    throw InputError(
        fmt::format("the exact count would pass the limit of {} digits; --mod M gives its remainder", limit::kDigits));
  }
}

Tally count_by_values(Valuer& valuer, const CountOptions& options, Budget& budget) {
  Sequence& sequence = *valuer.ruleset().sequence();
  if (options.assume_period) sequence.allow_assumption();
  valuer.cover(options.from, options.to);
  // One heap needs only the zeros, whatever the saltus.
  if (options.heaps == 1 && options.convention == Convention::normal && !sequence.tread()) {
    const Totals all = totals(sequence, options.from, options.to, budget);
    return {all.zeros, all.count - all.zeros};
  }
  return count_sums(histogram(sequence, options.from, options.to, budget), options, budget);
}

class Counter {
 public:
  // `options.heaps` must be set.
  Counter(Valuer& valuer, const CountOptions& options, Budget& budget)
      : valuer_(valuer),
        options_(options),
        width_(to_size(options.heaps->capped(limit::kVerifyHeaps + 1))),
        selection_(valuer, width_,
                   {.from = options.from, .to = options.to, .unordered = options.unordered, .where = options.where},
                   budget),
        term_(options.total ? valuer.expression("--total", *options.total, lua::UserExpression::Gives::number, width_)
                            : nullptr),
        budget_(budget) {}

  [[nodiscard]] bool has_expression() const { return term_ || selection_.is_filtered(); }
  [[nodiscard]] bool uses_values() const {
    return (term_ && term_->uses_values()) || (selection_.is_filtered() && selection_.where()->uses_values());
  }
  // Why a formula did not serve.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_.empty() ? selection_.obstacle() : obstacle_; }

  void count(Count& report) {
    total_ = {};
    drawn_ = 0;
    const Tally tally = count_positions();
    const auto reduced = [&](const Natural& number) { return options_.modulus ? number % *options_.modulus : number; };
    report.losing = reduced(tally.losing);
    report.winning = reduced(tally.winning);
    report.drawn = reduced(drawn_);
    if (!term_) return;
    report.total = reduced(total_.size);
    report.total_is_negative = total_.negative && report.total > 0;
    if (options_.modulus && std::exchange(report.total_is_negative, false))
      report.total = *options_.modulus - *report.total;
  }

 private:
  Tally count_positions() {
    if (std::optional<Tally> tally = by_digits()) return std::move(*tally);
    const Ruleset& ruleset = valuer_.ruleset();
    const bool is_alone = width_ == 1 &&
                          (valuer_.slice() != nullptr ||
                           (valuer_.decides_alone(1) && options_.to - options_.from < limit::kListedValues)) &&
                          !options_.assume_period;
    if (!has_expression() && ruleset.is_heap_game() && !valuer_.may_draw()) {
      try {
        if (std::optional<Tally> tally = by_value_formula()) return std::move(*tally);
        if (options_.convention == Convention::misere && !ruleset.traits().misere_nim) {
          if (std::optional<Tally> tally = valuer_.slice() != nullptr ? std::nullopt : by_quotient())
            return std::move(*tally);
        } else if (!is_alone) {
          return count_by_values(valuer_, options_, budget_);
        }
      } catch (const EndlessPlay&) {  // NOLINT(bugprone-empty-catch): each position is then decided by itself.
      } catch (const Undecided&) {
        if (!valuer_.may_draw()) throw;
      }
    }
    return one_by_one();
  }

  std::optional<Tally> by_digits() {
    const std::optional<formula::Automaton> lost =
        width_ > formula::kMostNumbers ? std::nullopt : selection_.lost_set();
    if (!lost) return std::nullopt;
    try {
      if (term_) total_ = total_over(*lost);
    } catch (const formula::NotLinear& error) {
      obstacle_ = fmt::format("--total cannot be added by digits, as {}", error.what());
      return std::nullopt;
    }
    const Natural losing = formula::Members(*lost, selection_.bounds(), options_.unordered, budget_).count(budget_);
    return Tally{losing, selection_.size() - losing};
  }

  Signed total_over(const formula::Automaton& lost) {
    const lua::Meaning& term = term_->meaning();
    const formula::Automaton* values = term_->uses_values() ? valuer_.value_set(width_) : nullptr;
    if (values != nullptr && values->numeration != lost.numeration) values = nullptr;
    if (values != nullptr) valuer_.note(*valuer_.formula(width_, true));
    if (!selection_.is_defined(*term_, lost)) throw formula::NotLinear("it has a fault at a lost position");
    const auto add = [&](const formula::Expression& each) {
      return total_by_digits(lost, selection_.bounds(), options_.unordered, each, values, budget_);
    };
    Signed sum = add(term.result);
    if (term.denominator == 1) return sum;
    // Each term must be whole, as it must be when Lua adds them.
    const Natural denominator = term.denominator;
    if (add(formula::Expression::of(formula::Expression::Kind::remainder,
                                    {term.result, formula::Expression::constant(term.denominator)}))
            .size > 0)
      throw formula::NotLinear("it is a fraction at some lost position");
    return {sum.size / denominator, sum.negative};
  }

  std::optional<Tally> by_value_formula() {
    const auto counts = options_.convention == Convention::normal
                            ? count_values(valuer_, options_.from, options_.to, budget_)
                            : std::nullopt;
    if (!counts) return std::nullopt;
    Histogram values;
    for (const auto& [value, count] : *counts) {
      values.changes[value] += {count};
      values.changes[value + 1] += {count, true};
    }
    std::erase_if(values.changes, [](const auto& change) { return change.second.size == 0; });
    return count_sums(values, options_, budget_);
  }

  // A quotient may be infinite, so where the positions can be taken one by one it gets only about as long as they
  // would.
  std::optional<Tally> by_quotient() {
    std::optional<uint64_t> patience;
    if (width_ <= limit::kVerifyHeaps && options_.to < kSearchableHeap) {
      const Natural lists = all_lists(width_, options_.from, options_.to, options_.unordered);
      if (lists <= limit::kListedValues) patience = 500'000'000 + 1000 * lists.capped();
    }
    // A sieve is quicker for the single heaps of a linear rule.
    if (width_ == 1 && options_.to >= kSearchableHeap && valuer_.decides_alone(1) &&
        valuer_.ruleset().sieve(1, options_.to, options_.convention, budget_) != nullptr)
      return std::nullopt;
    return valuer_.count_by_quotient(options_, patience);
  }

  Tally one_by_one() try {
    std::ignore = valuer_.width(options_.heaps);
    uint64_t losing = 0;
    const auto add = [&](std::span<const Natural> position) {
      ++losing;
      if (term_) total_ += Signed::of(term_->at(position, budget_));
    };
    selection_.each_lost(add, false);
    if (valuer_.may_draw())
      selection_.each(
          [&](std::span<const Natural> position) { drawn_ += valuer_.outcome(position) == Outcome::draw ? 1U : 0U; });
    return {losing, selection_.size() - losing - drawn_};
  } catch (const InputError& error) {
    if (obstacle().empty() || std::string_view(error.what()).find("one by one") == std::string_view::npos) throw;
    throw InputError(
        fmt::format("{}, and the positions pass the limit of {} taken one by one", obstacle(), limit::kListedValues));
  }

  Valuer& valuer_;
  const CountOptions& options_;
  size_t width_;  // Or one more than the limit for positions that are taken one by one.
  Selection selection_;
  std::unique_ptr<lua::UserExpression> term_;
  Budget& budget_;
  Signed total_;
  uint64_t drawn_ = 0;
  std::string obstacle_;
};

}  // namespace

Count count(std::string_view game, const CountOptions& options, Budget& budget) {
  Valuer valuer(game, options.convention, budget);
  Count report;
  static_cast<Range&>(report) = valuer.range(options.from, options.to);
  if (options.modulus == 0) throw InputError("expected a modulus of 1 or more");
  Ruleset& ruleset = valuer.ruleset();
  const bool has_any_width = ruleset.is_heap_game() && !options.where && !options.total;
  report.heaps = has_any_width ? options.heaps.value_or(1) : valuer.width(options.heaps);
  report.unordered = options.unordered;
  report.modulus = options.modulus;
  report.where = options.where;
  report.totalled = options.total;
  CountOptions full = options;
  full.heaps = report.heaps;
  full.from = report.from;
  if (ruleset.is_heap_game()) check_count_size(options, report.heaps);
  Counter counter(valuer, full, budget);
  const auto width = static_cast<formula::Variable>(report.heaps.capped(formula::kMostNumbers + 1));
  FormulaSearch search(options.assume_period, budget);
  if (has_any_width && width > 1 && options.convention == Convention::normal) {
    search.want(ruleset, formula::Question{1});
    search.want(ruleset, formula::Question{1, Convention::normal, true});
  }
  if (!counter.has_expression()) search.want(ruleset, formula::Question{width, options.convention});
  if (counter.uses_values()) search.want(valuer, width, true);
  // Lost pairs are counted one by one only up to a limit.
  if (counter.has_expression() || valuer.slice() != nullptr || (!ruleset.is_heap_game() && ruleset.traits().lua))
    search.want(valuer, width, false);
  search.aim_at(std::vector(ruleset.is_heap_game() ? 1 : width, options.to));
  search.run([&] {
    try {
      valuer.forget_grounds();
      counter.count(report);
      report.grounds = valuer.grounds();
      report.reason.clear();
    } catch (const Undecided& error) {
      report.reason = error.what();
    }
    return report.reason.empty();
  });
  for (const std::string& more : {search.reason(), counter.obstacle()}) {
    if (!report.reason.empty() && !more.empty()) report.reason += "; " + more;
  }
  if (options.unordered) valuer.check_symmetry(to_size(report.heaps.capped()), report);
  return report;
}

}  // namespace nimber
