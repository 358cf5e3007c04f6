// Numbers the common values in order, and the rare values too, by leaving out the mask's lowest bit. A value's number
// is its key, and the key of an XOR is the XOR of the keys. So a set of common values takes half the bits.
#pragma once

#include <array>
#include <vector>

#include "heap/sparse_space.hpp"

namespace nimber::kernel {

/// Each table is for one parity of the heap.
struct Keys {
  void rebuild(const SparseSpace& space, uint32_t top) {
    const uint32_t below = (space.mask & (0 - space.mask)) - 1;
    for (uint32_t parity = 0; parity < 2; ++parity) {
      of_value[parity].resize(top);
      common[parity].assign(top / 2 + kPast, top);
      rare[parity].assign(top / 2 + kPast, top);
      for (uint32_t value = 0; value < top; ++value) {
        const uint32_t key = (value & below) | (value >> 1 & ~below);
        const bool is_common = space.needs_rare(value, parity);
        of_value[parity][value] = is_common ? key : key + top / 2;
        (is_common ? common : rare)[parity][key] = value;
      }
    }
  }

  /// A set's least missing key may lie up to two words past the last key. Those stand for the top.
  static constexpr uint32_t kPast = 129;

  /// A rare value's key has top / 2 added here, which puts it past all the common ones.
  std::array<std::vector<uint32_t>, 2> of_value;
  std::array<std::vector<uint32_t>, 2> common;
  std::array<std::vector<uint32_t>, 2> rare;
};

}  // namespace nimber::kernel
