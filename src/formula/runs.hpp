// The solutions of a clause as arithmetic progressions. In a dense table each is one loop with a fixed stride, which is
// what makes a linear rule far quicker than its text.
#pragma once

#include <algorithm>
#include <span>

#include "formula/linear.hpp"
#include "nimber/budget.hpp"

namespace nimber::formula {

class Runs {
 public:
  /// Numbers below this never overflow here.
  static constexpr int64_t kLargest = int64_t{1} << 36;

  /// The caller gives the variables `given`, and is told those `shown`. Throws NotLinear if the solutions have no
  /// bound, or a factor is too large.
  Runs(const Conditions& conditions, const std::vector<Variable>& given, const std::vector<Variable>& shown,
       Budget& budget);

  /// What each shown number gains from one solution of a run to the next.
  [[nodiscard]] std::span<const int64_t> step() const { return step_; }

  /// Calls `visit(first, count)` for each run, with the shown numbers of its first solution. False if that stopped it.
  template <class Visit>
  bool each(std::span<const int64_t> given, const Visit& visit, Budget& budget) {
    for (size_t i = 0; i < given.size(); ++i) values_[i] = given[i];
    for (const Form& guard : guards_) {
      if (!holds(guard)) return true;
    }
    return loops_.empty() ? offer(1, visit) : each_from(0, visit, budget);
  }

 private:
  struct Form {
    int64_t constant = 0;
    std::vector<std::pair<Variable, int64_t>> terms;
    int64_t divisor = 1;  // Or the modulus.
    Condition::Kind kind = Condition::Kind::not_negative;
  };
  struct Loop {
    Variable variable = 0;
    std::vector<Form> lower = {};
    std::vector<Form> upper = {};
    std::vector<Form> congruences = {};
  };

  void lay_out(const Conditions& conditions, const std::vector<Variable>& free, const std::vector<Linear>& shown);

  [[nodiscard]] int64_t at(const Form& form) const {
    int64_t sum = form.constant;
    for (const auto& [variable, times] : form.terms) sum += times * values_[variable];
    return sum;
  }
  [[nodiscard]] bool holds(const Form& form) const {
    if (form.kind == Condition::Kind::not_negative) return at(form) >= 0;
    return (at(form) % form.divisor == 0) == (form.kind == Condition::Kind::multiple);
  }
  [[nodiscard]] int64_t quotient(const Form& form, int64_t added) const {
    return form.divisor == 1 ? at(form) : floor_divide(at(form) + added, form.divisor);
  }

  template <class Visit>
  bool offer(int64_t count, const Visit& visit) {
    for (size_t i = 0; i < shown_.size(); ++i) first_[i] = at(shown_[i]);
    return visit(std::span<const int64_t>(first_), moves_ ? count : 1);
  }

  template <class Visit>
  bool each_from(size_t depth, const Visit& visit, Budget& budget) {
    const Loop& loop = loops_[depth];
    int64_t first = 0;
    int64_t last = INT64_MAX;
    for (const Form& bound : loop.upper) last = std::min(last, quotient(bound, 0));
    for (const Form& bound : loop.lower) first = std::max(first, quotient(bound, bound.divisor - 1));
    if (first > last) return true;
    if (last >= kLargest) throw NotLinear("a number is too large for a table");
    const bool is_inner = depth + 1 == loops_.size();
    for (int64_t value = first, end = is_inner ? std::min(last, first + period_ - 1) : last; value <= end; ++value) {
      budget.spend(8);
      values_[loop.variable] = value;
      if (!std::ranges::all_of(loop.congruences, [&](const Form& form) { return holds(form); })) continue;
      const int64_t more = period_ == 1 ? last - value : (last - value) / period_;
      if (!(is_inner ? offer(more + 1, visit) : each_from(depth + 1, visit, budget))) return false;
    }
    return true;
  }

  std::vector<Form> guards_;
  std::vector<Loop> loops_;
  std::vector<Form> shown_;
  int64_t period_ = 1;  // Of the inner loop's congruences.
  std::vector<int64_t> step_;
  bool moves_ = false;  // Some step is not 0.
  std::vector<int64_t> values_;
  std::vector<int64_t> first_;
};

}  // namespace nimber::formula
