// A linear rule, run from its clauses and not from its text.
//
// Finding the clauses takes some milliseconds, so the text runs first. A sieve covers a whole box of positions, so for
// a few of them it is made only once the search has cost about as much.
#pragma once

#include <array>
#include <map>

#include "core/portion.hpp"
#include "formula/dense.hpp"
#include "formula/sieve.hpp"

namespace nimber::rules {

class Native {
 public:
  /// For positions of that many numbers; null if the rule is not linear.
  using Clauses = std::function<const formula::LinearRule*(size_t, Budget&)>;

  /// The text's first turn, in nanoseconds of work.
  static constexpr uint64_t kTrial = 3'000'000;

  explicit Native(Clauses clauses) : clauses_(std::move(clauses)), trial_(clauses_ ? kTrial : 0) {}

  /// Runs `work` for what is left of the text's first turn. False if that did not finish it.
  bool finishes_in_trial(Budget& budget, const auto& work) {
    if (trial_ == 0) return false;
    const uint64_t start = budget.work();
    const bool finished = finishes_within(trial_, budget, work);
    trial_ -= finished ? std::min(trial_, budget.work() - start) : trial_;
    return finished;
  }

  /// Empty if no dense table can give it. `heaps` holds values that need no work.
  std::optional<uint32_t> value(Tuple position, const Values& heaps, Budget& budget);
  /// Nanoseconds spent on values so far.
  [[nodiscard]] uint64_t work() const { return work_; }

  /// Empty if the rule allows no sieve.
  std::optional<formula::Sieve::Plan> plan(size_t width, Budget& budget);
  /// One that is filled, and holds every position up to that one. Null if the rule allows none, or a new one would have
  /// more than `most_cells`.
  const formula::Sieve* sieve(Tuple largest, Convention convention, uint64_t most_cells, Budget& budget);

 private:
  // Whether the clauses are at hand, or known not to exist.
  bool is_read(size_t width, Budget& budget);

  Clauses clauses_;
  uint64_t trial_;
  uint64_t reading_ = 10 * kTrial;  // The work that the next try for the clauses may take,
  uint64_t next_reading_ = 0;       // and the budget's work at which it is due.
  uint64_t work_ = 0;
  size_t width_ = 0;  // Of the table; 0 until it has been tried.
  std::optional<formula::DenseValues> table_;
  uint64_t learnt_ = 0;
  std::map<size_t, std::optional<formula::Sieve::Plan>> plans_;
  std::array<std::optional<formula::Sieve>, 2> sieves_;  // For each convention.
};

}  // namespace nimber::rules
