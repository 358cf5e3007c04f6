#include "heap/kernel/regime.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "heap/kernel/plan.hpp"

namespace nimber::kernel {

// All costs here are for one rare part, in units of marking it once.
uint32_t best_planes(std::span<const float> shares, std::span<const uint32_t> rare, size_t digits) {
  constexpr float kPlaneCost = 1.0F / 40;
  constexpr float kAloneCost = 1.5F;  // Marks for a single heap are slower than those for a batch.
  constexpr uint64_t kCacheBytes = 600'000;
  // Each plane is read along this many bytes. Once they outgrow the cache, only parts that lie close share a fetch.
  uint64_t swept = 0;
  for (size_t i = 1; i < rare.size(); ++i) swept += std::min(rare[i] - rare[i - 1], kBlock + 64);
  const float fetched_cost = kPlaneCost * (1.8F + static_cast<float>(swept) / 36 / static_cast<float>(rare.size() + 1));

  float past = std::accumulate(shares.begin(), shares.end(), 0.0F);
  float least = 1;
  uint32_t best = 0;
  for (uint32_t planes = 1; planes <= shares.size(); ++planes) {
    past -= shares[planes - 1];
    const float cost = static_cast<float>(planes) * (planes * swept > kCacheBytes ? fetched_cost : kPlaneCost) +
                       past * static_cast<float>(digits) * kAloneCost;
    if (cost >= least) continue;
    least = cost;
    best = planes;
  }
  return best;
}

bool SparseTrial::choose_sparse(uint64_t start, uint64_t rare, uint32_t mean) {
  // The first splits are marked, and the others are sieved for each range of values up to the heap's own.
  dense_cost_ = 100 + uint64_t{6} * mean + start / 2 * std::min(mean + 3 * kRange / 4, 10 * kRange) / kRange / 22;
  // A game may settle down, so a failure is slowly forgotten.
  failed_cost_ -= failed_cost_ / 16;
  // A rare heap costs a few times what another split does, and its own value needs a scan of every split.
  const bool sparse = rare < start / (mean < 32 ? 4 : 10) && failed_cost_ < dense_cost_;
  if (!std::exchange(sparse_, sparse)) tried_ = heaps_ = work_ = 0;
  return sparse;
}

bool SparseTrial::has_failed(uint64_t heaps, uint64_t work) {
  constexpr uint64_t kTuningHeaps = 4096;  // The witnesses need these to find their number.
  tried_ += heaps;
  if (tried_ <= kTuningHeaps) return false;
  heaps_ += heaps;
  work_ += work;
  if (heaps_ < std::max(kTuningHeaps, tried_ / 16)) return false;
  const uint64_t cost = std::exchange(work_, 0) / std::exchange(heaps_, 0);
  if (cost <= dense_cost_ + dense_cost_ / 8) return false;
  failed_cost_ = cost;
  return true;
}

}  // namespace nimber::kernel
