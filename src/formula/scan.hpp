// Lists the solutions of linear conditions by nested loops, whose bounds come from elimination (Ancourt and Irigoin,
// "Scanning polyhedra with DO loops", 1991). It gives a linear rule's options, or the positions that lead to one.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "core/signed.hpp"
#include "formula/linear.hpp"

namespace nimber::formula {

class Scan {
 public:
  /// The variables `free` are looped over, the first outermost; the others are given. Throws NotLinear if one of them
  /// has no upper bound.
  Scan(const Conditions& conditions, const std::vector<Variable>& free);

  /// Sets the free variables in `values` to each solution, and calls `visit`; false if that stopped it. Number is
  /// int64_t, which throws NotLinear rather than wrap, or Natural.
  template <class Number, class Visit>
  bool each(std::vector<Number>& values, const Visit& visit, Budget& budget) const {
    budget.spend(10 + 4 * given_.size());
    for (const Condition& condition : given_) {
      if (!holds(condition, values)) return true;
    }
    return each_from(0, values, visit, budget);
  }

 private:
  friend class Runs;

  /// `divisor` times the variable is at least `form`, or at most.
  struct Bound {
    Linear form;
    int64_t divisor;
  };
  struct Loop {
    Variable variable;
    std::vector<Bound> lower = {};
    std::vector<Bound> upper = {};
    Conditions congruences = {};
  };

  static int64_t value(const Linear& form, const std::vector<int64_t>& values) { return form.at(values); }
  static Signed value(const Linear& form, const std::vector<Natural>& values);
  /// Empty if it is negative.
  static std::optional<int64_t> natural(int64_t number) { return number < 0 ? std::nullopt : std::optional(number); }
  static std::optional<Natural> natural(const Signed& number) {
    return number.negative && number.size > 0 ? std::nullopt : std::optional(number.size);
  }
  static bool holds(const Condition& condition, const std::vector<int64_t>& values) {
    return condition.holds(condition.form.at(values));
  }
  static bool holds(const Condition& condition, const std::vector<Natural>& values);

  template <class Number, class Visit>
  bool each_from(size_t depth, std::vector<Number>& values, const Visit& visit, Budget& budget) const {
    if (depth == loops_.size()) return visit();
    const Loop& loop = loops_[depth];
    budget.spend(8 * (loop.lower.size() + loop.upper.size()));
    Number first = 0;
    std::optional<Number> last;
    for (const Bound& bound : loop.upper) {
      const std::optional<Number> most = natural(value(bound.form, values));
      if (!most) return true;
      const Number whole = bound.divisor == 1 ? *most : *most / bound.divisor;
      if (!last || whole < *last) last = whole;
    }
    for (const Bound& bound : loop.lower) {
      const Number least = natural(value(bound.form, values)).value_or(0);
      first = std::max(first, bound.divisor == 1 ? least : (least + (bound.divisor - 1)) / bound.divisor);
    }
    // Downwards, so that the smallest takes come first.
    for (Number count = *last < first ? 0 : *last - first + 1; count > 0; count -= 1) {
      budget.spend(std::same_as<Number, Natural> ? 200 : 4 + 8 * loop.congruences.size());
      values[loop.variable] = first + count - 1;
      const bool fits = std::ranges::all_of(loop.congruences, [&](const Condition& c) { return holds(c, values); });
      if (fits && !(depth + 1 == loops_.size() ? visit() : each_from(depth + 1, values, visit, budget))) return false;
    }
    return true;
  }

  Conditions given_;
  std::vector<Loop> loops_;
};

/// The options of a linear rule's positions, as the numbers of their parts one after another.
class OptionScan {
 public:
  explicit OptionScan(const LinearRule& rule);

  /// An option may come more than once. `visit` must not call this again.
  template <class Number, class Visit>
  bool each(std::span<const Number> position, const Visit& visit, Budget& budget) const {
    std::vector<Number> values(position.begin(), position.end());
    std::vector<Number> option;
    for (const Way& way : ways_) {
      values.resize(way.variables);
      option.resize(way.to.size());
      const auto found = [&] {
        for (size_t place = 0; place < option.size(); ++place) option[place] = values[way.to[place]];
        return visit(std::span<const Number>(option));
      };
      if (!way.options.each(values, found, budget)) return false;
    }
    return true;
  }

  [[nodiscard]] bool allows(std::span<const Natural> position, std::span<const Natural> option, Budget& budget) const;

 private:
  struct Way {
    std::vector<Variable> to;
    Variable variables;
    Scan options;
    Scan witnesses;  // With the option given too.
  };
  std::vector<Way> ways_;
};

}  // namespace nimber::formula
