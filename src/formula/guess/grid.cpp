#include "formula/guess/grid.hpp"

#include "core/to_size.hpp"
#include "formula/scan.hpp"
#include "formula/sieve.hpp"

namespace nimber::formula {
namespace {

Grid blank_grid(const Sides& sides, bool values, Budget& budget) {
  Grid grid{sides, values};
  grid.memory->resize(4 * cell_count(sides), budget);
  grid.cells.resize(to_size(cell_count(sides)));
  return grid;
}

Grid sieved(const LinearRule& rule, Convention convention, Sieve::Plan plan, const Sides& sides, Budget& budget) {
  Grid grid = blank_grid(sides, false, budget);
  std::ranges::fill(grid.cells, 1);
  budget.spend(3 * grid.cells.size());
  Sieve sieve(rule, plan, convention, sides, budget);
  sieve.fill(budget);
  sieve.each_lost([&](Tuple position) { grid.cells[grid.index(position)] = 0; }, budget);
  return grid;
}

// The plain search, on options that come from the clauses.
class ClauseSearch {
 public:
  ClauseSearch(const LinearRule& rule, Convention convention)
      : scan_(rule),
        convention_(convention),
        search_({[this](Tuple position, Budget& budget) -> const TupleOptions& { return options(position, budget); },
                 spell, rule.width}) {}

  uint32_t value(Tuple position, Budget& budget) { return search_.value(position, none_, false, budget).value_or(0); }

 private:
  const TupleOptions& options(Tuple position, Budget& budget) {
    options_.clear();
    const auto add = [&](Tuple option) {
      options_.parts.push_back(
          {static_cast<uint32_t>(options_.numbers.size()), static_cast<uint32_t>(option.size()), 1});
      for (const int64_t number : option) options_.numbers.push_back(number);
      options_.end_option();
      budget.spend(15);
      if (options_.bytes() > memory_.bytes()) memory_.resize(2 * options_.bytes(), budget);
      return true;
    };
    scan_.each(position, add, budget);
    // Misère play is normal play with one more move at the end.
    if (convention_ == Convention::misere && options_.ends.empty()) options_.end_option();
    return options_;
  }

  OptionScan scan_;
  Convention convention_;
  TupleOptions options_;
  Reservation memory_;
  Values none_;
  ValueSearch search_;
};

}  // namespace

uint64_t cell_count(const Sides& sides) {
  Natural count = 1;
  for (const int64_t side : sides) count = count * side;
  return count.capped(uint64_t{1} << 60);
}

Tabulate ask_each(Oracle oracle, bool values) {
  return [oracle = std::move(oracle), values](const Sides& sides, Budget& budget) {
    Grid grid = blank_grid(sides, values, budget);
    std::vector<int64_t> position(sides.size());
    for (size_t cell = 0; cell < grid.cells.size(); ++cell, advance(position, sides)) {
      budget.spend(30);
      budget.reached("positions", cell, grid.cells.size());
      grid.cells[cell] = std::min(oracle(position, budget), values ? UINT32_MAX : 1);
    }
    return grid;
  };
}

Tabulate run_clauses(const LinearRule& rule, Convention convention, bool values, Budget& budget) {
  if (const auto plan = values ? std::nullopt : Sieve::plan(rule, budget); plan && !plan->needs_cube)
    return [=](const Sides& sides, Budget& within) { return sieved(rule, convention, *plan, sides, within); };
  const auto search = std::make_shared<ClauseSearch>(rule, convention);
  return ask_each([search](Tuple position, Budget& within) { return search->value(position, within); }, values);
}

}  // namespace nimber::formula
