// What the pruned search needs of a game: its connected positions as exact keys of W words, and their options.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "search/buffer.hpp"

namespace nimber {

/// The values that a piece may still have, one a bit. Bit kLarge stands for that value and all above it.
using Candidates = uint32_t;
inline constexpr unsigned kLarge = 26;

constexpr Candidates only(uint64_t value) { return Candidates{1} << (value < kLarge ? value : kLarge); }
constexpr Candidates at_most(uint64_t value) { return 2 * only(value) - 1; }
inline constexpr Candidates kAnyValue = at_most(kLarge);

constexpr bool is_exact(Candidates candidates) { return (candidates & ((candidates - 1) | only(kLarge))) == 0; }
constexpr unsigned least(Candidates candidates) { return static_cast<unsigned>(std::countr_zero(candidates)); }

/// std::popcount is a library call unless the build assumes a recent processor.
constexpr uint32_t count_bits(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<uint32_t>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

template <size_t W>
struct Key {
  std::array<uint64_t, W> words{};

  [[nodiscard]] uint64_t hash() const {
    uint64_t mixed = 0;
    for (const uint64_t word : words) {
      mixed = (mixed ^ word) * 0x9E3779B97F4A7C15;
      mixed ^= mixed >> 32;
    }
    return mixed * 0xD6E8FEB86659FD93;
  }

  friend bool operator==(const Key& a, const Key& b) {
    uint64_t differ = 0;
    for (size_t i = 0; i < W; ++i) differ |= a.words[i] ^ b.words[i];
    return differ == 0;
  }
};

inline constexpr uint32_t kSizeOfMove = 8;

template <size_t W>
struct Piece {
  Key<W> key;
  /// About kSizeOfMove for each of its moves. Only the order of the search depends on it.
  uint32_t size = 0;
  /// What is plain without search.
  Candidates candidates = kAnyValue;
};

/// The options of one piece. Each is a sum of pieces and a Nim heap.
template <size_t W>
struct PieceOptions {
  struct Option {
    uint32_t first = 0;  ///< Its pieces are first..last - 1.
    uint32_t last = 0;
    uint32_t heap = 0;

    /// Moves the pieces of known value into the heap, cancels equal ones, and puts the hardest last.
    void fold(Piece<W>* all) {
      Piece<W>* const begin = all + first;
      Piece<W>* end = begin;
      for (uint32_t i = first; i < last; ++i) {
        const Piece<W> piece = all[i];
        if (is_exact(piece.candidates)) {
          heap ^= least(piece.candidates);
        } else if (Piece<W>* twin = std::ranges::find(begin, end, piece.key, &Piece<W>::key); twin != end) {
          end = std::copy(twin + 1, end, twin);
        } else {
          *end++ = piece;
          if (end - begin > 1 && end[-2].size > piece.size) std::swap(end[-2], end[-1]);
        }
      }
      last = static_cast<uint32_t>(end - all);
    }
  };

  Buffer<Piece<W>> pieces;
  Buffer<Option> options;
  uint32_t resume = 0;  ///< For Space::expand to keep its place.

  /// Makes an option of the pieces added since the last one.
  void end_option(uint32_t heap = 0) {
    options.push_back(
        {options.empty() ? 0 : options[options.size() - 1].last, static_cast<uint32_t>(pieces.size()), heap});
  }
};

class Budget;

template <size_t W>
class Space {
 public:
  virtual ~Space() = default;

  /// Appends some more options, and says whether any are still to come: most questions need only the first few.
  /// Several threads call this at once, each with its own budget, unless is_shareable() is false.
  virtual bool expand(const Key<W>& key, PieceOptions<W>& list, Budget& budget) = 0;
  [[nodiscard]] virtual bool is_shareable() const { return true; }

  /// A text that fixes what its keys mean, in this run and any other, so that their table can be saved. Change it if
  /// they come to mean something else. Empty if they last only for this run.
  [[nodiscard]] virtual std::string identity() const { return {}; }

  /// A better guess at the work than Piece::size, on the same scale. It is asked only where the order matters.
  [[nodiscard]] virtual uint32_t difficulty(const Piece<W>& piece) const { return piece.size; }

  /// A piece that is the same game. This is asked once a piece searched, not once an option, so it may be slow.
  virtual Key<W> representative(const Key<W>& key, Budget& /*budget*/) { return key; }
  /// Lets the space reserve memory for what it keeps. Only the thread that owns the budget calls it.
  virtual void top_up(Budget& /*budget*/) {}
};

}  // namespace nimber

template <size_t W>
struct std::hash<nimber::Key<W>> {
  size_t operator()(const nimber::Key<W>& key) const { return static_cast<size_t>(key.hash()); }
};
