// One block of heaps, in two stages. The first finds, for the whole block, the options that finished heaps give. The
// second is in settle-inl.hpp.
#include "heap/kernel/block.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heap/kernel/block.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "heap/kernel/settle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {
namespace {

void fill_rows(const Program& program, uint32_t planes, Worker& worker, uint64_t start) {
  std::fill_n(worker.rows.data(), size_t{planes + 7} / 8 * kBlock, 0);
  run_program<kBlock, 1>(program, worker.source(start), planes, worker.rows.data());
  worker.work += kStepWork * program.places.size();
}

// Runs the witnesses, and notes for each heap the least rare value that they miss.
void show_rare_values(const Plan& plan, Worker& worker, uint64_t start) {
  fill_rows(worker.witnesses.next_program(plan), plan.rare_planes, worker, start);
  const size_t words = size_t{plan.rare_planes + 7} / 8;
  uint64_t* const sets = worker.rare_sets.data();
  for (size_t first = 0; first < words * kBlock; first += kStride)
    transpose(worker.rows.data() + first / kBlock * kBlock + first % kBlock / 8, sets + first);
  const std::array rare{plan.keys.rare[0].data(), plan.keys.rare[1].data()};
  for (size_t place = 0; place < kBlock; ++place)
    worker.known[place] =
        rare[place % 2][least_missing(words, [&](size_t word) { return sets[word * kBlock + place]; })];
}

// Starts the sets of the wide and dense regimes.
template <class T>
void mark_far_parts(const Plan& plan, Worker& worker, const T* g, uint64_t start) {
  std::fill(worker.options(0), worker.options(kBlock), 0);
  const bool dense = plan.regime == Regime::dense;
  if (!dense && plan.far.empty()) return;
  const auto middle = static_cast<uint32_t>((start + kBlock) / 2);
  const uint32_t marked = plan.lag() + std::min(kCanSieve<T> ? plan.marked_parts : middle, middle - plan.lag());
  for (const int32_t batch : plan.batches) {
    if (dense) {
      mark_parts(plan, worker, g, start + static_cast<uint64_t>(batch), plan.lag(), marked);
    } else {
      mark_steps(worker, g + start + batch, plan.far);
    }
    for (uint32_t i = 0; i < kBatch; ++i)
      share_marks(plan, worker.marks(i), worker.options(batch + static_cast<int32_t>(i)), 0, plan.words, plan.barred);
  }
  if (!dense) return;
  worker.sieved_from = marked;
  worker.known.fill(marked < middle ? 0 : UINT32_MAX);
}

void prepare_block(const Plan& plan, Worker& worker, const Values& values, uint64_t start) {
  worker.begin_block(plan, values, start);
  if (plan.regime != Regime::dense) show_rare_values(plan, worker, start);
  if (plan.regime == Regime::narrow) return fill_rows(plan.far_program, plan.common_planes, worker, start);
  values.visit([&](auto all) { mark_far_parts(plan, worker, all.data(), start); });
  if (plan.regime != Regime::dense) return;
  // A heap goes on to the next range only if it has every value of this one.
  for (uint32_t range = 0; range < plan.top && sieve(plan, worker, values, start, {0, kBlock}, range);) range += kRange;
}

uint64_t settle_block(Plan& plan, Worker& worker, const Values& values, uint64_t start) {
  if (values.width() == 1) return Settler<uint8_t>(plan, worker, values, start).block();
  if (values.width() == 2) return Settler<uint16_t>(plan, worker, values, start).block();
  return Settler<uint32_t>(plan, worker, values, start).block();
}

[[maybe_unused]] BlockCode block_code() { return {prepare_block, settle_block}; }

}  // namespace
}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "core/processor.hpp"

namespace nimber::kernel {

// A test holds the list against Highway's.
std::vector<Target> targets() {
  std::vector<Target> found;
#if HWY_ARCH_X86
  const auto offer = [&](bool runs, int64_t target, BlockCode (*function)()) {
    if (runs && function != nullptr && target != HWY_STATIC_TARGET)
      found.push_back({hwy::TargetName(target), function()});
  };
  offer(has_avx3(), HWY_AVX3, HWY_CHOOSE_AVX3(block_code));
  offer(has_avx2(), HWY_AVX2, HWY_CHOOSE_AVX2(block_code));
  offer(has_sse4(), HWY_SSE4, HWY_CHOOSE_SSE4(block_code));
#endif
  found.push_back({hwy::TargetName(HWY_STATIC_TARGET), HWY_STATIC_DISPATCH(block_code)()});
  return found;
}

}  // namespace nimber::kernel
#endif
