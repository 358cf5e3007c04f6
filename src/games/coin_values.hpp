// The value of one head in a game that turns any coins, so long as their number lies in a set.
#pragma once

#include <functional>
#include <vector>

#include "heap/sequence.hpp"

namespace nimber {

class CoinValues {
 public:
  /// Is handed the other coins that a move turns; returns false to stop the walk.
  using Use = std::function<bool(std::span<const Natural>)>;

  /// `counts` is sorted, and each is 1 or more. Unless `is_whole`, the set has more past the limit for those.
  explicit CoinValues(std::vector<unsigned> counts, bool is_whole = true);

  /// Throws Undecided if a head there may turn more coins than `counts` tells of.
  void check_reach(const Natural& coin) const;

  [[nodiscard]] const std::vector<unsigned>& counts() const { return counts_; }
  /// How the values are found, in words.
  [[nodiscard]] std::string statement(Basis basis) const;
  [[nodiscard]] Basis basis(const Natural& coin) const;
  /// Whether value() has no table to extend.
  [[nodiscard]] bool knows(const Natural& coin) const { return basis(coin) == Basis::formula || coin < values_.size(); }

  Natural value(const Natural& coin, Budget& budget);
  /// Each set of coins left of `coin` that may turn with it, and whose values XOR to `wanted`.
  bool partners(const Natural& coin, const Natural& wanted, const Use& use, Budget& budget);

 private:
  enum class Kind : uint8_t { turtles, twins, mock_turtles, other };
  static constexpr uint32_t kNever = UINT32_MAX;

  void add_coin(Budget& budget);
  bool table_partners(unsigned count, uint32_t wanted, uint32_t below, std::vector<Natural>& chosen, const Use& use,
                      Budget& budget) const;

  std::vector<unsigned> counts_;
  bool is_whole_;
  Kind kind_ = Kind::other;
  unsigned free_coins_ = 0;  // Up to this coin, any coins at all may turn.

  std::vector<uint32_t> values_{0};
  // first_[j][x] is the least n such that x is the XOR of the values of j different coins among the first n.
  std::vector<std::vector<uint32_t>> first_{{0}};
  Reservation memory_;
};

/// The values of a lone head at coin 0 (none), 1, 2, …, for `table` and `period`.
std::shared_ptr<Sequence> coin_sequence(std::function<Valuation(const Natural&, Budget&)> value);

}  // namespace nimber
