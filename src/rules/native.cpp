#include "rules/native.hpp"

#include "core/mapped.hpp"

namespace nimber::rules {

// Large constants can make the clauses cost more than the whole question, so they get a share of the text's work.
bool Native::is_read(size_t width, Budget& budget) {
  if (!clauses_ || budget.work() < next_reading_) return false;
  if (finishes_within(reading_, budget, [&] { clauses_(width, budget); })) return true;
  reading_ *= 4;
  next_reading_ = budget.work() + 8 * reading_;
  return false;
}

std::optional<uint32_t> Native::value(Tuple position, const Values& heaps, Budget& budget) try {
  if (width_ == 0 && is_read(position.size(), budget)) {
    if (const formula::LinearRule* rule = clauses_(position.size(), budget)) table_.emplace(*rule, budget);
    width_ = position.size();
  }
  if (!table_ || position.size() != width_) return std::nullopt;
  for (; learnt_ < heaps.size(); ++learnt_) {
    const auto heap = static_cast<int64_t>(learnt_);
    if (!table_->learn({&heap, 1}, heaps[learnt_], budget)) return table_.reset(), std::nullopt;
  }
  const uint64_t start = budget.work();
  const std::optional<uint32_t> found = table_->value(position, budget);
  work_ += budget.work() - start;
  return found;
} catch (const formula::NotLinear&) {
  width_ = position.size();
  table_.reset();
  return std::nullopt;
}

std::optional<formula::Sieve::Plan> Native::plan(size_t width, Budget& budget) {
  if (!plans_.contains(width)) {
    if (!is_read(width, budget)) return std::nullopt;
    const formula::LinearRule* rule = clauses_(width, budget);
    plans_.emplace(width, rule != nullptr ? formula::Sieve::plan(*rule, budget) : std::nullopt);
  }
  return plans_.at(width);
}

const formula::Sieve* Native::sieve(Tuple largest, Convention convention, uint64_t most_cells, Budget& budget) try {
  std::optional<formula::Sieve>& held = sieves_[static_cast<size_t>(convention)];
  if (held && std::ranges::equal(largest, held->sides(), std::less())) return held->fill(budget), &*held;
  if (!clauses_ || std::ranges::any_of(largest, [](int64_t number) { return number >= formula::Runs::kLargest; }))
    return nullptr;
  // A side that must grow takes some room to spare.
  formula::Sides sides = mapped(largest, [](int64_t number) { return number + 1; });
  for (size_t i = 0; held && held->sides().size() == sides.size() && i < sides.size(); ++i)
    sides[i] = std::max(sides[i], held->sides()[i] + (sides[i] > held->sides()[i] ? held->sides()[i] / 3 : 0));
  most_cells = std::min({most_cells, 4 * budget.memory_left(), uint64_t{formula::Runs::kLargest}});
  if (formula::cell_count(sides) > most_cells) return nullptr;
  const std::optional<formula::Sieve::Plan> order = plan(largest.size(), budget);
  if (order && order->needs_cube) std::ranges::fill(sides, std::ranges::max(sides));
  if (!order || formula::cell_count(sides) > most_cells) return nullptr;
  held.emplace(*clauses_(largest.size(), budget), *order, convention, std::move(sides), budget).fill(budget);
  return &*held;
} catch (const formula::NotLinear&) {
  sieves_[static_cast<size_t>(convention)].reset();
  plans_[largest.size()].reset();
  return nullptr;
}

}  // namespace nimber::rules
