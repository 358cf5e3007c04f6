// Tables of values and their totals.
#include <algorithm>

#include "api/by_digits.hpp"
#include "api/formulas.hpp"
#include "api/selection.hpp"
#include "core/limits.hpp"
#include "core/set_aside.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "heap/totals.hpp"

namespace nimber {
namespace {

class Tabulator {
 public:
  // Fills in `range` as it goes.
  Tabulator(Valuer& valuer, Selection& selection, const TableOptions& options, Range& range, Budget& budget)
      : valuer_(valuer),
        selection_(selection),
        options_(options),
        width_(selection.width()),
        range_(range),
        budget_(budget) {
    range = valuer_.range(options.from, options.to);
    range.where = options.where;
    selection_.cut_to(options.to);
    // A board past its limit is refused now, not when the table gets there.
    if (valuer_.slice() == nullptr && !options.where)
      valuer_.ruleset().from_numbers(
          std::vector<Natural>(std::max(valuer_.ruleset().traits().numbers, 1U), options.to));
  }

  void list(Table& table) {
    resume();
    const SetAside printing(budget_, [&] { return seconds_to_print(table); });
    const Presentation shown = valuer_.ruleset().presentation();
    if (is_grid()) table.axes = {std::string(shown.axes[0]), std::string(shown.axes[1])};
    table.names = valuer_.formulas().names(width_);
    if (is_grid() && valuer_.slice() != nullptr) std::ranges::copy(table.names, table.axes.begin());
    table.losing_slope = shown.losing_slope;
    has_infinite_ = &table.has_infinite;
    if (names_positions()) {
      table.width = width_;
      const auto keep = [&](std::span<const Natural> position, const Natural& value) {
        memory_.add((width_ + 1) * (std::max(value, options_.to) > UINT32_MAX ? 112 + options_.to.bit_length() / 8 : 8),
                    budget_);
        for (const Natural& number : position) table.positions.push_back(number);
        table.values.push_back(value);
      };
      select(keep);
      return;
    }
    const uint64_t count = checked_count();
    try {
      memory_.resize(4 * count, budget_);
      table.values.reserve(to_size(count));
    } catch (const Undecided& error) {
      range_.reason = fmt::format("{} to list {} values", error.what(), count);
      return;
    }
    table.columns = each_value([&](const Natural& value) {
      if (value > UINT32_MAX) memory_.add(112 + value.bit_length() / 8, budget_);
      table.values.push_back(value);
    });
  }

  Totals total() {
    if (std::optional<Totals> all = total_by_digits()) return std::move(*all);
    // The lost heaps are the zeros, which whole periods give in closed form.
    const bool counts_zeros = uses_sequence() && options_.only == Only::losing && !options_.where &&
                              (!valuer_.decides_alone(1) || range_.to - range_.from >= limit::kListedValues);
    const bool selects = names_positions() && !counts_zeros;
    if (uses_sequence() && !selects) valuer_.sequence()->allow_forgetting();
    resume();
    Totals all;
    if (selects) {
      select([&](auto /*position*/, const Natural& value) { add(all, value); });
    } else if (!uses_sequence()) {
      checked_count();
      each_value([&](const Natural& value) { add(all, value); });
    } else if (const std::optional<Natural> last = reach()) {
      try {
        Budget overtime = budget_.overtime();
        all = totals(*valuer_.sequence(), range_.from, *last, range_.reason.empty() ? budget_ : overtime);
        finish(all.count);
      } catch (const Undecided& error) {
        range_.reason = error.what();
      }
    }
    return counts_zeros ? Totals{.count = all.zeros, .last = 0, .max = 0, .sum = 0, .zeros = all.zeros} : all;
  }

 private:
  std::optional<Totals> total_by_digits() try {
    Totals all;
    if (options_.only == Only::losing) {
      const std::optional<formula::Automaton> lost = selection_.lost_set();
      if (!lost) return std::nullopt;
      all.count = all.zeros = formula::Members(*lost, selection_.bounds(), options_.unordered, budget_).count(budget_);
    } else {
      const auto counts = options_.only == Only::all && width_ == 1 && !options_.where
                              ? count_values(valuer_, range_.from, options_.to, budget_)
                              : std::nullopt;
      if (!counts) return std::nullopt;
      all = {options_.to - options_.from + 1, valuer_.value({&options_.to, 1}), counts->rbegin()->first, 0,
             counts->contains(0) ? counts->at(0) : 0};
      for (const auto& [value, count] : *counts) all.sum += value * count;
    }
    range_.grounds = valuer_.grounds();
    if (options_.unordered) valuer_.check_symmetry(width_, range_);
    return all;
  } catch (const Undecided& error) {
    range_.reason = error.what();
    return Totals();
  }

  // Past one whole period, values without a saltus set no record, and those with one are never 0.
  [[nodiscard]] Natural last_candidate(const Sequence& sequence) const {
    const std::optional<Proved<Repeat>>& proved = sequence.proved();
    if (!proved || options_.only != (proved->saltus == 0 ? Only::records : Only::losing) ||
        (options_.where && proved->saltus == 0))
      return range_.to;
    return std::min(range_.to, std::max(range_.from, proved->preperiod) + proved->period);
  }

  // Calls `use` on the positions that the options select, in order.
  void select(const std::function<void(std::span<const Natural>, const Natural&)>& use) {
    const bool is_losing = options_.only == Only::losing;
    const bool needs_no_values =
        is_losing && (valuer_.formula(width_, false) != nullptr || valuer_.decides_alone(width_));
    Sequence* sequence = !needs_no_values && !options_.where && (width_ == 1 || valuer_.ruleset().is_heap_game())
                             ? valuer_.sequence()
                             : nullptr;
    if (sequence != nullptr && width_ > 1) count_lists(width_, range_.from, range_.to, options_.unordered);
    std::optional<Natural> record;
    const auto if_wanted = [&](std::span<const Natural> position, const Natural& value) {
      if (options_.only == Only::all || (is_losing ? value == 0 : value > record)) use(position, *(record = value));
    };
    try {
      if (sequence != nullptr) valuer_.cover(range_.from, range_.to);
      if (sequence != nullptr && width_ == 1) selection_.cut_to(last_candidate(*sequence));
    } catch (const Undecided& error) {
      // The heaps that were reached are owed all the same.
      range_.reason = error.what();
      if (width_ > 1 || range_.from >= sequence->table().size()) return;
      range_.to = std::min(range_.to, Natural(sequence->table().size() - 1));
      for (Natural heap = range_.from; heap <= range_.to; heap += 1)
        if_wanted({&heap, 1}, sequence->table()[heap.capped()]);
      valuer_.note(Basis::table);
      range_.grounds = valuer_.grounds();
      return;
    }
    try {
      if (is_losing) {
        selection_.each_lost([&](std::span<const Natural> position) { use(position, 0); });
      } else {
        selection_.each([&](std::span<const Natural> position) {
          if_wanted(position, options_.only == Only::all ? entry(position) : valuer_.value(position));
        });
      }
    } catch (const Undecided& error) {
      range_.reason = error.what() + selection_.progress();
      range_.to = std::max(selection_.leading(), range_.from + 1) - 1;
    }
    range_.grounds = valuer_.grounds();
    if (options_.unordered) valuer_.check_symmetry(width_, range_);
  }

  // The value, or in a listing what stands for an infinite one.
  Natural entry(std::span<const Natural> position) {
    Natural value;
    try {
      value = valuer_.value(position);
      has_large_ |= value >= Table::kInfinite;
    } catch (const InfiniteValue& infinite) {
      if (has_infinite_ == nullptr || has_large_) throw;
      *has_infinite_ = true;
      return infinite.outcome == Outcome::draw ? Table::kDrawn : Table::kInfinite;
    }
    if (has_large_ && has_infinite_ != nullptr && *has_infinite_)
      throw Undecided("one table cannot hold both infinite values and those past 32 bits");
    return value;
  }

  [[nodiscard]] bool is_grid() const { return width_ == 2; }
  [[nodiscard]] bool names_positions() const {
    return options_.only != Only::all || width_ > 2 || (is_grid() && options_.unordered) || options_.where;
  }
  bool uses_sequence() { return width_ == 1 && valuer_.sequence() != nullptr; }

  // What is listed, and what is computed and waits to be.
  double seconds_to_print(const Table& table) {
    const uint64_t waiting = uses_sequence() && !names_positions() ? valuer_.sequence()->computed() : 0;
    const uint64_t values = std::max<uint64_t>(table.values.size(), waiting - options_.from.capped(waiting));
    const auto bits = static_cast<double>(options_.to.bit_length());
    return static_cast<double>(values * (table.width + 1)) * (8e-8 + (bits > 64 ? 2.5e-8 * bits : 0));
  }

  void resume() {
    if (budget_.limits().checkpoint == nullptr) return;
    if (!uses_sequence()) refuse_checkpoint(valuer_.ruleset().name());
    valuer_.sequence()->resume(budget_.limits().checkpoint, valuer_.ruleset().name(), budget_);
  }

  uint64_t checked_count() {
    const Natural count = (range_.to - range_.from + 1).pow(width_);
    if (count > limit::kListedValues) {
      throw InputError(fmt::format("that is {} values, past the limit of {}{}", count, limit::kListedValues,
                                   uses_sequence() ? " for a listing; a summary has no such limit" : ""));
    }
    return count.capped();
  }

  void finish(const Natural& side) {
    if (side > 0) range_.to = range_.from + side - 1;
    range_.grounds = valuer_.grounds();
  }

  // Computes the sequence as far as the budget allows. The last heap in range that it covers, if any.
  std::optional<Natural> reach() {
    Sequence& sequence = *valuer_.sequence();
    Natural last = range_.to;
    try {
      valuer_.cover(range_.from, last);
    } catch (const Undecided& error) {
      range_.reason = error.what();
      if (range_.from >= sequence.computed()) return std::nullopt;
      last = std::min(last, Natural(sequence.computed() - 1));
      valuer_.note(Basis::table);
    }
    return last;
  }

  // Returns the number of columns.
  size_t each_value(const std::function<void(const Natural&)>& use) {
    uint64_t side = 0;
    try {
      if (is_grid()) return each_in_grid(use);
      const std::optional<Natural> last = uses_sequence() ? reach() : range_.to;
      if (!last) return 0;
      Budget overtime = budget_.overtime();
      Budget& budget = range_.reason.empty() ? budget_ : overtime;
      Sequence* sequence = uses_sequence() ? valuer_.sequence() : nullptr;
      for (Natural heap = range_.from; heap <= *last; heap += 1, ++side) {
        budget.spend(30 + 20 * (heap.bit_length() / 64) * 64);
        use(sequence != nullptr ? sequence->value(heap, budget).value : entry({&heap, 1}));
      }
    } catch (const Undecided& error) {
      range_.reason = error.what();
    }
    finish(side);
    return 0;
  }

  // Grows a square from the small corner, so that what the budget allows is still a whole grid.
  size_t each_in_grid(const std::function<void(const Natural&)>& use) {
    ValueList shells;
    Reservation memory;
    const uint64_t wanted = (range_.to - range_.from + 1).capped();
    uint64_t side = 0;
    try {
      for (; side < wanted; ++side) {
        memory.add(16 * side, budget_);
        budget_.reached("positions", side * side, wanted * wanted);
        const auto cell = [&](uint64_t row, uint64_t column) {
          budget_.spend(50);
          shells.push_back(entry(std::array{range_.from + row, range_.from + column}));
        };
        for (uint64_t column = side + 1; column-- > 0;) cell(side, column);
        for (uint64_t row = 0; row < side; ++row) cell(row, side);
      }
    } catch (const Undecided& error) {
      range_.reason = error.what();
    }
    for (uint64_t row = 0; row < side; ++row) {
      for (uint64_t column = 0; column < side; ++column)
        use(shells[row >= column ? to_size(row * row + row - column) : to_size(column * column + column + 1 + row)]);
    }
    finish(side);
    return to_size(side);
  }

  Valuer& valuer_;
  Selection& selection_;
  const TableOptions& options_;
  size_t width_;
  Range& range_;
  Budget& budget_;
  Reservation memory_;
  bool* has_infinite_ = nullptr;  // Of the listing, if this makes one.
  bool has_large_ = false;
};

// A formula for the values is no quicker than a rule's own table, so it serves only to skip most of that.
template <class Result>
Result tabulate(std::string_view game, const TableOptions& options, Budget& budget, const auto& fill) {
  constexpr uint64_t kLongSummary = 10'000'000;
  Valuer valuer(game, options.convention, budget);
  Ruleset& ruleset = valuer.ruleset();
  const auto width = static_cast<formula::Variable>(valuer.width(options.heaps));
  const auto each =
      options.convention == Convention::normal && !ruleset.traits().is_list ? ruleset.traits().numbers : width;
  Selection selection(valuer, width, options, budget);
  FormulaSearch search(false, budget);
  search.aim_at(std::vector(width, options.to));
  search.want(ruleset, std::nullopt);
  if (options.only == Only::losing) {
    search.want(ruleset, formula::Question{width, options.convention});
    if (options.where || valuer.slice() != nullptr) search.want(valuer, width, false);
  } else if (options.from * 20 > options.to * 19 || (std::same_as<Result, Summary> && options.to > kLongSummary)) {
    search.want(ruleset, formula::Question{each, options.convention});
    search.want(ruleset, formula::Question{each, options.convention, true});
  }
  if (options.where && selection.where()->uses_values()) search.want(valuer, width, true);
  Result result;
  const auto attempt = [&] {
    valuer.forget_grounds();
    result = {};
    result.only = options.only;
    Tabulator tabulator(valuer, selection, options, result, budget);
    fill(tabulator, result);
  };
  search.run([&] {
    // A rule's first cycle shows only once it is met.
    const bool knew = valuer.may_draw();
    attempt();
    if (!knew && ruleset.traits().has_cycles) attempt();
    return result.reason.empty();
  });
  return result;
}

}  // namespace

Table table(std::string_view game, const TableOptions& options, Budget& budget) {
  return tabulate<Table>(game, options, budget, [](Tabulator& maker, Table& result) { maker.list(result); });
}

Summary summarize(std::string_view game, const TableOptions& options, Budget& budget) {
  return tabulate<Summary>(game, options, budget,
                           [](Tabulator& maker, Summary& result) { result.totals = maker.total(); });
}

}  // namespace nimber
