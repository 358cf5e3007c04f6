#include "heap/kernel/worker.hpp"

#include <algorithm>
#include <cstring>

#include "core/to_size.hpp"

namespace nimber::kernel {
namespace {

size_t spill(const Plan& plan) { return size_t{plan.delays.back()} + kBatch; }
size_t option_words(const Plan& plan) {
  return plan.regime == Regime::narrow ? 0 : (plan.words + 1) * (kBlock + 2 * spill(plan));
}
// With one to spare.
size_t plane_words(const Plan& plan) { return (std::max(plan.rare_planes, plan.common_planes) + 7) / 8 + 1; }
size_t mark_bytes(const Plan& plan) { return size_t{std::max(plan.top, kRange)} + 64; }
size_t tile_bytes(const Plan& plan) { return plan.regime == Regime::dense ? 2 * (kTile + kBlock + spill(plan)) : 0; }

}  // namespace

void Worker::reset(const Plan& plan, uint64_t start, Budget& budget) {
  memory_.resize(uint64_t{plan.shape.count} * plan.shape.bytes + 8 * option_words(plan) +
                     8 * plane_words(plan) * (2 * kBlock + kStride) + (kBatch + 1) * mark_bytes(plan) +
                     tile_bytes(plan) + uint64_t{8} * Witnesses::kMostSteps * plan.rare_planes,
                 budget);
  first_heap_ = start;
  stale_ = true;
}

// On the worker's own thread, as it takes as long as several blocks.
void Worker::restart(const Plan& plan) {
  stale_ = false;
  planes_.assign(size_t{plan.shape.count} * plan.shape.bytes);
  // Heap 0 is no part of any split.
  recorded_ = first_heap_ - std::min<uint64_t>(first_heap_ - 1, plan.shape.window);
  rows.assign(plane_words(plan) * kBlock);
  rare_sets.assign(plane_words(plan) * kBlock);
  common_sets.assign(plane_words(plan) * kStride);
  options_.assign(option_words(plan), 0);
  set_words_ = static_cast<ptrdiff_t>(plan.words) + 1;
  first_options_ = options_.empty() ? nullptr : &options_[(plan.words + 1) * spill(plan)];
  mark_bytes_ = mark_bytes(plan);
  marks_.assign((kBatch + 1) * mark_bytes_);
  tiles.resize(tile_bytes(plan));
  witnesses.restart(plan);
}

void Worker::begin_block(const Plan& plan, const Values& values, uint64_t start) {
  if (stale_) restart(plan);
  if (plan.regime == Regime::dense) return;
  const auto moved = to_size(start - first_heap_);
  if (moved > plan.shape.window / 2) {
    const size_t kept = plan.shape.bytes - moved;
    for (size_t plane = 0; plane < plan.shape.count; ++plane) {
      uint8_t* const bytes = planes_.data() + plane * plan.shape.bytes;
      std::memmove(bytes, bytes + moved, kept);
      std::memset(bytes + kept, 0, moved);
    }
    first_heap_ = start;
  }
  // Other workers may be at work on the blocks after these.
  values.visit([&](auto all) { record(plan, all.data(), start + kBlock - plan.lag()); });
}

void Worker::shift(uint64_t heaps) {
  first_heap_ -= heaps;
  recorded_ -= heaps;
}

}  // namespace nimber::kernel
