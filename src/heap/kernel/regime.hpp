// Chooses how values are proved absent, by the cost of each way in nanoseconds a heap. The costs are estimated from the
// values so far, and the sparse regimes are also held to the work that they count. No choice changes a value.
#pragma once

#include <cstdint>
#include <span>

namespace nimber::kernel {

enum class Regime : uint8_t {
  narrow,  ///< A sparse space: the planes try every rare part for every common value.
  wide,    ///< A sparse space, and so many values that it is cheaper to mark the option of every rare part.
  dense,   ///< No sparse space: every split is marked, or sieved for the values still missing.
};

/// How many planes the narrow regime should have, given the share of the heaps that each holds. The heaps that are past
/// them have their rare parts marked one by one. 0 if the wide regime costs less.
uint32_t best_planes(std::span<const float> shares, std::span<const uint32_t> rare, size_t digits);

/// Decides between the dense regime and the sparse ones, whose cost depends on how easily witnesses are found. Only a
/// trial shows that.
class SparseTrial {
 public:
  /// For a plan from heap `start` on. `mean` is that of the recent values.
  bool choose_sparse(uint64_t start, uint64_t rare, uint32_t mean);
  /// Takes the work that some heaps cost. True if the dense regime would clearly have cost less.
  bool has_failed(uint64_t heaps, uint64_t work);

 private:
  bool sparse_ = false;
  uint64_t dense_cost_ = 0;
  uint64_t failed_cost_ = 0;  // Of the last trial that failed.
  uint64_t tried_ = 0;        // Heaps since the trial began.
  uint64_t heaps_ = 0;        // Since the last verdict,
  uint64_t work_ = 0;         // and their work.
};

}  // namespace nimber::kernel
