// The geometry of bitboards of one width: what is simplified, what is connected, and what a region's key is. Each step
// takes a vector of boards, and has few branches.
#if defined(NIMBER_CRAM_FRAME_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_CRAM_FRAME_INL
#undef NIMBER_CRAM_FRAME_INL
#else
#define NIMBER_CRAM_FRAME_INL
#endif

#include "games/cram/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::cram::HWY_NAMESPACE {

/// The cells that have a neighbour on each side.
template <class V>
struct Links {
  HWY_INLINE Links(V cells, unsigned stride)
      : east(cells & cells >> 1U), west(east << 1U), south(cells & cells >> stride), north(south << stride) {}

  /// The cells with one neighbour or none, and all that are not cells.
  [[nodiscard]] HWY_INLINE V ends() const {
    return ~((west & east) | (north & south) | ((west | east) & (north | south)));
  }

  V east, west, south, north;
};

template <class Word>
struct Frame {
  explicit Frame(unsigned columns) : width(columns), stride(columns + 1) {
    for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) {
      const unsigned row = bit / stride;
      const unsigned column = bit % stride;
      if (column == 0) first_column |= Word{1} << bit;
      if (column == width || row >= width) continue;
      square |= Word{1} << bit;
      if (column > row) diagonals[column - row] |= Word{1} << bit;
    }
  }

  /// Drops lone cells; all but one of the dead ends on any cell, as only one can be covered; and any other cell whose
  /// neighbours all have a dead end, as covering the dead end instead leaves the same game.
  template <class V>
  [[nodiscard]] HWY_INLINE V simplified(V cells) const {
    const Links<V> links(cells, stride);
    const auto& [east, west, south, north] = links;
    const V ends = links.ends();
    const V from_west = (ends & east) << 1U;
    const V from_sides = from_west | (ends & west) >> 1U;
    const V from_three = from_sides | (ends & south) << stride;
    const V spare = (west & from_west << 1U) | (south & from_sides >> stride) | (north & from_three << stride);
    const V others = cells & ~(from_three | (ends & north) >> stride);
    const V beside_others = others << 1U | others >> 1U | others << stride | others >> stride;
    return (west | east | north | south) & ((ends & ~spare) | beside_others);
  }

  /// The cells of the regions that have two.
  template <class V>
  [[nodiscard]] HWY_INLINE V dominoes(V cells) const {
    const V ends = cells & Links<V>(cells, stride).ends();
    return ends & (ends << 1U | ends >> 1U | ends << stride | ends >> stride);
  }

  /// The region of the lowest cell.
  template <class V>
  [[nodiscard]] HWY_INLINE V first_region(V cells) const {
    V region = cells & ~(cells - V(1));
    for (;;) {
      const V before = spread(spread(spread(region, cells), cells), cells);
      region = spread(before, cells);
      if (!any(region ^ before)) return region;
    }
  }

  /// `symmetric` is set in the lanes that a half turn leaves as they are.
  template <class V>
  [[nodiscard]] HWY_INLINE V key(V region, V& symmetric) const {
    const V upright = shifted_down(region);
    const V turned = shifted_down(reversed(region));
    symmetric = where_empty(upright ^ turned);
    const V key = lesser(lesser(upright, turned), least_mirrored(region));
    // A region within the square fits on its side too.
    for (unsigned rows = std::bit_floor((8 * unsigned{sizeof(Word)} - 1) / stride); rows > 0; rows /= 2) {
      const V is_low = where_empty(region & V((Word{1} << rows * stride) - 1));
      region = region ^ ((region ^ region >> rows * stride) & is_low);
    }
    const V fits = where_empty(region & V(~square)) & ~where_empty(region);
    if (!any(fits)) return key;
    for (unsigned offset = 1; offset < width; ++offset) region = swapped(region, diagonals[offset], offset * width);
    return lesser(key,
                  lesser(lesser(shifted_down(region), shifted_down(reversed(region))), least_mirrored(region)) | ~fits);
  }

  /// A key, shifted back into its columns.
  [[nodiscard]] HWY_INLINE Word aligned(Word cells) const {
    while ((cells & first_column << width) != 0) cells <<= 1;
    return cells;
  }

  unsigned width;
  unsigned stride;
  Word first_column = 0;
  Word square = 0;
  std::array<Word, 11> diagonals{};  ///< Of the square, by column less row.

 private:
  // A carry runs along a row in one step.
  template <class V>
  [[nodiscard]] HWY_INLINE V spread(V region, V cells) const {
    return (region | (cells ^ (cells + region)) | region >> 1U | region << stride | region >> stride) & cells;
  }

  template <class V>
  static HWY_INLINE V swapped(V cells, Word low, unsigned distance) {
    const V differ = (cells ^ cells >> distance) & V(low);
    return cells ^ differ ^ differ << distance;
  }

  template <class V>
  [[nodiscard]] HWY_INLINE V least_mirrored(V region) const {
    for (unsigned left = 0; 2 * left + 1 < width; ++left)
      region = swapped(region, first_column << left, width - 1 - 2 * left);
    return lesser(shifted_down(region), shifted_down(reversed(region)));
  }
};

}  // namespace nimber::cram::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
