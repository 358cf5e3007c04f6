// How hard a piece is, judged by how soon play can split it. Halves are small enough to be in the table, so a search
// ends quickly where a narrow cut runs through the middle, and more quickly still where there are several.
//
// A game sweeps across the piece and offers each cut that it passes. All sums are in integers, so that the search takes
// the same course on every machine.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace nimber {

/// About 16 log2(number), for a number above 0.
constexpr int log_16ths(uint64_t number) {
  const int zeros = std::countl_zero(number);
  return 16 * (63 - zeros) + static_cast<int>(number << zeros >> 59 & 15);
}

class Cuts {
 public:
  /// What a cell or vertex adds to the difficulty.
  static constexpr int kVertex = 8;

  explicit Cuts(int vertices) : vertices_(vertices) { offer(0, kNoCut); }

  /// A cut with `before` vertices on one side. `closing` says how far play is from making it.
  void offer(int before, int closing) {
    const int cost = kVertex / 2 * std::abs(2 * before - vertices_) + closing;
    chances_ += uint64_t{32U - (static_cast<unsigned>(cost) & 15)} << 48 >> std::min(cost >> 4, 52);
  }

  /// A little under the least, over all cuts, of the larger side and `closing`: two cuts count 16 less than one.
  [[nodiscard]] int difficulty() const { return kVertex / 2 * vertices_ + 16 * 53 - log_16ths(chances_); }

 private:
  static constexpr int kNoCut = 40;  // Play may also just wear the piece down.

  int vertices_;
  uint64_t chances_ = 0;  // Each cut adds 2^(53 - cost / 16).
};

}  // namespace nimber
