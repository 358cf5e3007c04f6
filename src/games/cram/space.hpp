// Cram on bitboards. Rows lie one after another with a spare bit between them, so that no shift wraps:
//
//    0  1  2  (3)
//    4  5  6  (7)      width 3, stride 4
//    8  9 10
//
// A key is the least of a region's orientations, each shifted down to bit 0. With the spare column that shift loses
// nothing, and no region has to be cropped.
#pragma once

#include <memory>

#include "search/space.hpp"

namespace nimber::cram {

/// Word is uint64_t or __uint128_t.
template <class Word>
class Bitboards : public Space<sizeof(Word) / 8> {
 public:
  static constexpr size_t kWords = sizeof(Word) / 8;
  static constexpr unsigned kBits = 8 * sizeof(Word);

  static bool fits(size_t width, size_t height) { return (width + 1) * std::max(width, height) <= kBits + 1; }

  /// The width must fit as a square.
  explicit Bitboards(unsigned width) : stride_(width + 1) {}

  [[nodiscard]] std::string identity() const override { return "cram in rows of " + std::to_string(stride_) + " bits"; }

  [[nodiscard]] Word cell(size_t row, size_t column) const { return Word{1} << (row * stride_ + column); }
  /// The regions of `cells`, as the one option of a list.
  [[nodiscard]] virtual PieceOptions<kWords> regions(Word cells) const = 0;

 protected:
  unsigned stride_;
};

template <class Word>
using Maker = std::shared_ptr<Bitboards<Word>> (*)(unsigned width);

/// One for each instruction set that this processor has, the fastest first. They all give the same keys and options.
template <class Word>
std::vector<Maker<Word>> makers();

}  // namespace nimber::cram
