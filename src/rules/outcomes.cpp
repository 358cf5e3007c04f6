#include "rules/outcomes.hpp"

#include <algorithm>

#include "rules/audit.hpp"

namespace nimber::rules {
namespace {

bool is_one_position(std::span<const TupleOptions::Part> parts) { return parts.size() == 1 && parts[0].copies == 1; }

}  // namespace

OutcomeSearch::OutcomeSearch(Subject subject, Convention convention)
    : subject_(std::move(subject)),
      convention_(convention),
      may_tabulate_(subject_.may_tabulate && subject_.game.arity == 1),
      search_({[this](Tuple from, Budget& budget) -> const TupleOptions& { return options(from, budget); },
               subject_.game.text, subject_.game.arity, subject_.game.origin, true}) {}

std::optional<bool> OutcomeSearch::recall(Tuple position) const {
  const std::optional<uint32_t> known = search_.recall(position, heaps_);
  return known ? std::optional(*known == 0) : std::nullopt;
}

// For the search, an option of no parts is a lost one.
const TupleOptions& OutcomeSearch::options(Tuple position, Budget& budget) {
  const auto wins = [this](const TupleOptions& so_far) {
    const auto last = so_far.option(so_far.ends.size() - 1);
    return is_one_position(last) && recall(so_far.of(last[0])) == true;
  };
  const TupleOptions& all = subject_.options(position, wins, budget);
  options_.clear();
  // Misère play is normal play with one more move at the end.
  if (!all.complete || (all.ends.empty() && convention_ == Convention::misere)) return options_.end_option(), options_;
  for (size_t i = 0; i < all.ends.size(); ++i) {
    if (!is_one_position(all.option(i))) return without_splits(all, budget);
  }
  return all;
}

const TupleOptions& OutcomeSearch::without_splits(TupleOptions all, Budget& budget) {
  options_.numbers = std::move(all.numbers);
  for (size_t i = 0; i < all.ends.size(); ++i) {
    const auto parts = all.option(i);
    if (is_one_position(parts)) {
      options_.parts.push_back(parts[0]);
      options_.end_option();
    } else if (convention_ == Convention::misere) {
      if (!parts.empty()) throw SplitInMisere();
    } else {
      uint32_t sum = 0;
      for (const TupleOptions::Part& part : parts)
        sum ^= subject_.value(options_.of(part), budget) * static_cast<uint32_t>(part.copies % 2);
      if (sum == 0) return options_.end_option(), options_;
    }
  }
  return options_;
}

bool OutcomeSearch::loses(Tuple position, Budget& budget) {
  if (const std::optional<bool> known = recall(position)) return *known;
  const bool is_next = subject_.game.arity == 1 && static_cast<uint64_t>(position[0]) == heaps_.size();
  if (const std::optional<uint32_t> found = search_.value(position, heaps_, may_tabulate_ && !is_next, budget)) {
    if (is_next) heaps_.push_back(*found, budget);
    return *found == 0;
  }
  // Nearly every smaller heap is needed, and they are quicker in order.
  try {
    for (auto heap = static_cast<int64_t>(heaps_.size()); heap < position[0]; ++heap) {
      budget.reached("heaps", heaps_.size(), static_cast<uint64_t>(position[0]));
      heaps_.push_back(search_.value({&heap, 1}, heaps_, false, budget).value_or(0), budget);
    }
  } catch (const Inconsistent&) {
    throw;
  } catch (const InputError&) {
    may_tabulate_ = false;  // A rule need not make sense below the heaps that play reaches.
  }
  return loses(position, budget);
}

}  // namespace nimber::rules
