#include "formula/sieve.hpp"

#include <bit>
#include <numeric>

#include "core/to_size.hpp"
#include "formula/polyhedron.hpp"

namespace nimber::formula {
namespace {

// Whether the clause may lead to the same position, or a later one in dictionary order, where `when` holds.
bool may_not_fall(const Clause& clause, Conditions when) {
  for (Variable place = 0; place < clause.to.size(); ++place) {
    if (may_hold(when, less(Linear::of(place), Linear::of(clause.to[place])))) return true;
    when.push_back(equal(Linear::of(place), Linear::of(clause.to[place])));
  }
  return may_hold(when);
}

bool may_pass_largest(const Clause& clause) {
  return std::ranges::any_of(clause.to, [&](Variable left) {
    Conditions when = clause.conditions;
    for (Variable place = 0; place < clause.to.size(); ++place)
      when.push_back(less(Linear::of(place), Linear::of(left)));
    return may_hold(when);
  });
}

bool lowers_total_first(const Clause& clause) {
  Linear gain;
  for (Variable place = 0; place < clause.to.size(); ++place)
    gain = gain + Linear::of(clause.to[place]) - Linear::of(place);
  Conditions level = clause.conditions;
  level.push_back(equal(gain, {}));
  return !may_hold(clause.conditions, less({}, gain)) && !may_not_fall(clause, level);
}

}  // namespace

std::optional<Sieve::Plan> Sieve::plan(const LinearRule& rule, Budget& budget) {
  if (rule.split() != nullptr) return std::nullopt;
  Plan plan;
  plan.needs_cube = std::ranges::any_of(first_variables(rule.width), [&](Variable v) { return rule.may_raise(v); });
  for (const Clause& clause : rule.clauses) {
    budget.spend(size_t{5000} * rule.width * clause.conditions.size());
    if (plan.needs_cube && may_pass_largest(clause)) return std::nullopt;
    plan.by_total |= may_not_fall(clause, clause.conditions);
  }
  return !plan.by_total || std::ranges::all_of(rule.clauses, lowers_total_first) ? std::optional(plan) : std::nullopt;
}

Sieve::Sieve(const LinearRule& rule, Plan plan, Convention convention, Sides sides, Budget& budget)
    : plan_(plan), sides_(std::move(sides)), cells_(static_cast<int64_t>(cell_count(sides_))) {
  memory_.resize(cell_count(sides_) / 8 + 8, budget);
  const std::vector<Variable> position = first_variables(rule.width);
  if (convention == Convention::misere) options_.emplace();
  for (const Clause& clause : rule.clauses) {
    Conditions conditions = clause.conditions;
    for (const Variable v : position) {
      if (clause.to[v] != v) conditions.push_back(less(Linear::of(v), Linear{sides_[v]}));
    }
    sources_.emplace_back(conditions, clause.to, position, budget);
    if (options_) options_->emplace_back(clause.conditions, position, std::vector<Variable>(), budget);
  }
  won_.resize(to_size(cell_count(sides_) / 64 + 1));
}

// Or the count of cells, or more.
int64_t Sieve::next_lost(int64_t cell, Budget& budget) const {
  auto word = static_cast<size_t>(cell / 64);
  uint64_t open = ~won_[word] & UINT64_MAX << cell % 64;
  for (; open == 0; open = ~won_[++word]) budget.spend(1);
  return static_cast<int64_t>(word) * 64 + std::countr_zero(open);
}

void Sieve::place_at(int64_t cell, std::vector<int64_t>& position) const {
  for (size_t i = sides_.size() - 1; i > 0; cell /= sides_[i--]) position[i] = cell % sides_[i];
  position[0] = cell;
}

void Sieve::mark(int64_t cell, int64_t stride, int64_t count, Budget& budget) {
  constexpr int64_t kStretch = 1 << 20;
  if (stride < 0) cell += std::exchange(stride, -stride) * (count - 1);
  uint64_t* const words = won_.data();
  for (auto at = static_cast<uint64_t>(cell); count > 0; count -= kStretch) {
    const uint64_t end = at + static_cast<uint64_t>(std::min(count, kStretch) * std::max<int64_t>(stride, 1));
    budget.spend(static_cast<uint64_t>(std::min(count, kStretch) * (stride == 1 ? 1 : 64) / 32));
    while (at < end) {
      const uint64_t bits = stride == 1 ? std::min(64 - at % 64, end - at) : 1;
      words[at / 64] |= UINT64_MAX >> (64 - bits) << at % 64;
      at += stride <= 1 ? bits : static_cast<uint64_t>(stride);
    }
  }
}

// No option of the position is lost. To do this twice does no harm.
void Sieve::settle(Tuple position, Budget& budget) {
  budget.spend(20 + 6 * sources_.size());
  const auto has_none = [&](Runs& runs) {
    return runs.each(position, [](Tuple /*first*/, int64_t /*count*/) { return false; }, budget);
  };
  if (options_ && std::ranges::all_of(*options_, has_none)) return mark(index(position), 1, 1, budget);
  for (Runs& runs : sources_) {
    const auto win = [&](Tuple first, int64_t count) {
      return mark(index(first), count == 1 ? 1 : index(runs.step()), count, budget), true;
    };
    runs.each(position, win, budget);
  }
}

// The positions whose numbers from `place` on add up to `left`.
void Sieve::fill_total(std::vector<int64_t>& position, size_t place, int64_t left, Budget& budget) {
  if (place == sides_.size()) {
    budget.spend(10);
    if (loses(position)) settle(position, budget);
    return;
  }
  int64_t room = 0;
  for (size_t i = place + 1; i < sides_.size(); ++i) room += sides_[i] - 1;
  for (position[place] = std::max<int64_t>(left - room, 0); position[place] <= std::min(left, sides_[place] - 1);
       ++position[place])
    fill_total(position, place + 1, left - position[place], budget);
}

void Sieve::fill(Budget& budget) {
  const int64_t end = plan_.by_total ? std::reduce(sides_.begin(), sides_.end()) : cells_;
  if (done_ >= end) return;
  std::vector<int64_t> position(sides_.size());
  for (; (done_ = plan_.by_total ? done_ : next_lost(done_, budget)) < end; ++done_) {
    budget.reached(plan_.by_total ? "totals" : "positions", static_cast<uint64_t>(done_), static_cast<uint64_t>(end));
    if (plan_.by_total) {
      fill_total(position, 0, done_, budget);
    } else {
      place_at(done_, position);
      settle(position, budget);
    }
  }
}

void Sieve::each_lost(const std::function<void(Tuple)>& visit, Budget& budget) const {
  std::vector<int64_t> position(sides_.size());
  for (int64_t cell = 0; (cell = next_lost(cell, budget)) < cells_; ++cell) {
    budget.spend(30);
    place_at(cell, position);
    visit(position);
  }
}

}  // namespace nimber::formula
