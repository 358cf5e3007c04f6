// The lost positions of a linear rule, at one bit each. Each lost position marks those that move to it as won, as the
// sieve of Eratosthenes marks multiples, so only the lost ones cost anything.
#pragma once

#include <functional>
#include <optional>

#include "formula/guess/grid.hpp"
#include "formula/runs.hpp"

namespace nimber::formula {

class Sieve {
 public:
  /// What the rule must keep to: every move leads to an earlier position of the same table.
  struct Plan {
    bool needs_cube = false;  ///< A move may raise a number, but never past the largest.
    bool by_total = false;    ///< Positions come by their totals first, and only then in dictionary order.
  };
  /// Empty if the rule has none.
  static std::optional<Plan> plan(const LinearRule& rule, Budget& budget);

  /// The sides must suit the plan. Throws NotLinear as Runs does.
  Sieve(const LinearRule& rule, Plan plan, Convention convention, Sides sides, Budget& budget);

  /// Must come before the two below. If the budget ends first, another call goes on from there.
  void fill(Budget& budget);
  [[nodiscard]] bool loses(Tuple position) const { return !is_won(index(position)); }
  /// In dictionary order.
  void each_lost(const std::function<void(Tuple)>& visit, Budget& budget) const;

  [[nodiscard]] const Sides& sides() const { return sides_; }

 private:
  [[nodiscard]] int64_t index(Tuple position) const {
    int64_t place = 0;
    for (size_t i = 0; i < sides_.size(); ++i) place = place * sides_[i] + position[i];
    return place;
  }
  [[nodiscard]] bool is_won(int64_t cell) const { return (won_[static_cast<size_t>(cell / 64)] >> cell % 64 & 1) != 0; }
  [[nodiscard]] int64_t next_lost(int64_t cell, Budget& budget) const;
  void place_at(int64_t cell, std::vector<int64_t>& position) const;
  void fill_total(std::vector<int64_t>& position, size_t place, int64_t left, Budget& budget);
  void settle(Tuple position, Budget& budget);
  void mark(int64_t cell, int64_t stride, int64_t count, Budget& budget);

  Plan plan_;
  Sides sides_;
  int64_t cells_;
  std::vector<Runs> sources_;
  std::optional<std::vector<Runs>> options_;  // In misère play, to tell whether there is a move.
  std::vector<uint64_t> won_;
  int64_t done_ = 0;  // Cells, or totals.
  Reservation memory_;
};

}  // namespace nimber::formula
