#include "formula/runs.hpp"

#include <numeric>
#include <random>

#include "core/mapped.hpp"
#include "formula/scan.hpp"

namespace nimber::formula {
namespace {

constexpr int64_t kLargestRunFactor = 1 << 20;

// Solves an equation for a free variable, which then needs no loop of its own.
bool solve_for_one(Conditions& conditions, std::vector<Variable>& free, std::vector<Linear>& shown) {
  for (Condition& equation : conditions) {
    for (const Variable variable : equation.kind == Condition::Kind::zero ? free : std::vector<Variable>()) {
      const int64_t times = equation.form.factor(variable);
      if (std::abs(times) != 1) continue;
      const Linear value = Linear::of(variable) - equation.form * times;
      equation = {Linear::of(variable)};
      for (Condition& condition : conditions) condition.form = condition.form.with(variable, value);
      for (Linear& form : shown) form = form.with(variable, value);
      std::erase(free, variable);
      return true;
    }
  }
  return false;
}

}  // namespace

Runs::Runs(const Conditions& conditions, const std::vector<Variable>& given, const std::vector<Variable>& shown,
           Budget& budget) {
  std::vector<Variable> order = given;
  const auto number = [&](Variable variable) {
    if (std::ranges::count(order, variable) == 0) order.push_back(variable);
  };
  std::ranges::for_each(shown, number);
  for (const Condition& condition : conditions) {
    for (const auto& term : condition.form.terms) number(term.first);
  }
  std::vector<Variable> names(std::ranges::max(order) + 1);
  for (Variable place = 0; place < order.size(); ++place) names[order[place]] = place;
  Conditions own = renamed(conditions, names);
  std::vector<Linear> forms = mapped(shown, [&](Variable variable) { return Linear::of(names[variable]); });
  std::vector<Variable> free = first_variables(order.size());
  free.erase(free.begin(), free.begin() + std::ssize(given));
  while (solve_for_one(own, free, forms)) {
  }
  values_.resize(order.size());

  // The inner loop is the one that makes the fewest runs on a sample.
  std::vector<Variable> best = free;
  uint64_t fewest = UINT64_MAX;
  for (size_t turn = 0; free.size() > 1 && turn < free.size(); ++turn) {
    std::ranges::rotate(free, free.begin() + 1);
    lay_out(own, free, forms);
    std::minstd_rand random;
    uint64_t runs = 0;
    std::vector<int64_t> sample(given.size());
    for (int tries = 0; tries < 16; ++tries) {
      for (int64_t& value : sample) value = static_cast<int64_t>(random() % 40);
      each(sample, [&](auto /*first*/, int64_t /*count*/) { return ++runs % 1000 != 0; }, budget);
    }
    if (runs < fewest) std::tie(best, fewest) = std::pair(free, runs);
  }
  budget.spend(2000 * own.size() * (free.size() + 1));
  lay_out(own, best, forms);
}

void Runs::lay_out(const Conditions& conditions, const std::vector<Variable>& free, const std::vector<Linear>& shown) {
  const auto flat = [](const Linear& form, int64_t divisor, Condition::Kind kind) {
    if (std::ranges::any_of(form.terms, [](auto term) { return std::abs(term.second) > kLargestRunFactor; }))
      throw NotLinear("a factor is too large for a table");
    return Form{form.constant, form.terms, divisor, kind};
  };
  const auto test = [&](const Condition& own) { return flat(own.form, own.modulus, own.kind); };
  const auto bound = [&](const Scan::Bound& own) { return flat(own.form, own.divisor, {}); };
  const Scan scan(conditions, free);
  guards_ = mapped(scan.given_, test);
  loops_ = mapped(scan.loops_, [&](const Scan::Loop& loop) {
    return Loop{loop.variable, mapped(loop.lower, bound), mapped(loop.upper, bound), mapped(loop.congruences, test)};
  });
  shown_ = mapped(shown, [&](const Linear& form) { return flat(form, 1, {}); });
  first_.resize(shown.size());
  period_ = 1;
  for (const Form& form : loops_.empty() ? std::vector<Form>() : loops_.back().congruences)
    period_ = form.divisor > kLargestRunFactor || period_ > kLargestRunFactor ? 2 * kLargest
                                                                              : std::lcm(period_, form.divisor);
  if (period_ > kLargestRunFactor) period_ = 2 * kLargest;
  step_ = mapped(shown, [&](const Linear& form) {
    return free.empty() || period_ > kLargest ? 0 : form.factor(free.back()) * period_;
  });
  moves_ = std::ranges::any_of(step_, [](int64_t step) { return step != 0; });
}

}  // namespace nimber::formula
