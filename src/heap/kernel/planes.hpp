// The recent common heaps as bit planes, and the lists of places in them that give a block its options.
//
//                 heap n - 3  n - 2     n - 1     | n
//   keys 0..7     [ 00000100  00000000  01000000  | room to grow ]      bit k set: that heap has the plane's k-th key
//   keys 8..15    [ 00000000  00010000  00000000  | room to grow ]
//
// Take a step with key v. Its options in plane p, for a run of heaps, are the same run of plane p XOR v / 8, `offset`
// bytes to the left, with bit k moved to k XOR v % 8. A heap is also recorded at each delay to its right, so that one
// read serves every splitting digit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace nimber::kernel {

inline constexpr uint32_t kPlaneKeys = 8;
inline constexpr uint64_t kStepWork = 4;  ///< Nanoseconds to read one plane for a whole block.

/// Splitting off one part: by the least splitting amount, heap n has the option `value` XOR g(n - offset). The same
/// split is an option of heap n + delay, for each of the plan's delays.
struct Step {
  uint32_t offset;
  uint32_t value;
};

struct PlaneShape {
  uint32_t count = 0;
  uint32_t window = 0;  ///< How far back they reach.
  uint32_t bytes = 0;   ///< From one to the next.

  /// Where a step reads for a plane, counted from `window` heaps back in plane 0. Its value is a key.
  [[nodiscard]] uint32_t place(Step step, uint32_t plane) const {
    return (plane ^ step.value / kPlaneKeys) * bytes + window - step.offset;
  }
};

/// Steps that move the bits alike are ORed together first. In this order of v % 8, a Gray code that ends in 0, one
/// exchange of bits leads from each such group to the next.
inline constexpr std::array<uint32_t, kPlaneKeys> kGroupOrder{4, 5, 7, 6, 2, 3, 1, 0};

/// What to read for each plane in turn, or for each few planes together.
struct Program {
  std::vector<uint32_t> places;
  std::vector<uint32_t> group_ends;

  void clear() {
    places.clear();
    group_ends.clear();
  }
  void end_group() { group_ends.push_back(static_cast<uint32_t>(places.size())); }

  /// Adds every step, whose values are keys, for planes 0 to `planes` - 1, taken `together` at a time.
  void add(std::span<const Step> steps, const PlaneShape& shape, uint32_t planes, uint32_t together) {
    std::array<std::vector<Step>, kPlaneKeys> groups;
    for (const Step step : steps) groups[step.value % kPlaneKeys].push_back(step);
    for (uint32_t first = 0; first < planes; first += together) {
      for (const uint32_t group : kGroupOrder) {
        for (const Step step : groups[group]) {
          for (uint32_t plane = first; plane < first + together; ++plane) places.push_back(shape.place(step, plane));
        }
        end_group();
      }
    }
  }
};

}  // namespace nimber::kernel
