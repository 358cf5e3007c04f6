// The values of all Chomp positions within one shape.
#pragma once

#include "nimber/budget.hpp"

namespace nimber {

/// The lengths of the rows from the top: none is 0, and none is longer than the one above.
using Rows = std::vector<uint32_t>;

Rows transposed(const Rows& rows);

class ChompTable {
 public:
  /// The shape must have a cell. Throws Undecided if it is out of reach.
  ChompTable(const Rows& shape, Budget& budget);

  /// Empty if the position lies outside the shape, either way round.
  [[nodiscard]] std::optional<uint32_t> find(const Rows& rows) const;
  [[nodiscard]] uint64_t bytes() const { return memory_.bytes(); }

 private:
  template <class Value>
  void fill(Value* values, uint64_t count, Budget& budget) const;
  [[nodiscard]] std::optional<uint64_t> rank(const Rows& rows) const;

  Rows shape_;
  std::vector<std::vector<uint64_t>> offsets_;  // What a row of each length adds to the rank.
  std::unique_ptr<void, void (*)(void*)> values_{nullptr, ::operator delete };
  bool wide_ = false;
  Reservation memory_;
};

}  // namespace nimber
