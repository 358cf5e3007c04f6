// Marking: one byte stored for each option, with no branch and no load that waits for it. The marks of a heap's first
// splitting digit are then packed into bits, and serve the later heaps that the other digits lead from.
// Highway includes this file once for each instruction set.
#if defined(NIMBER_MARK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_MARK_INL
#undef NIMBER_MARK_INL
#else
#define NIMBER_MARK_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <span>

#include "heap/kernel/worker.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<uint8_t, 64>;

/// A bit for each of 64 bytes: `test(at)` gives the mask of the vector that starts there.
template <class Test>
HWY_INLINE uint64_t bits_of(const Test& test) {
  const ByteTag tag;
  uint64_t word = 0;
  for (size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, test(at), reinterpret_cast<uint8_t*>(&bits));
    word |= bits << at;
  }
  return word;
}

/// Packs 64 marks into a word, and clears them.
HWY_INLINE uint64_t take_marks(uint8_t* marks) {
  return bits_of([marks](size_t at) HWY_ATTR {
    const ByteTag tag;
    const auto marked = hn::MaskFromVec(hn::LoadU(tag, marks + at));
    hn::StoreU(hn::Zero(tag), tag, marks + at);
    return marked;
  });
}

/// Moves words first..end-1 of the marks into `options` and the sets that share them, but for the bits `barred` of word
/// 0.
HWY_NOINLINE inline void share_marks(const Plan& plan, uint8_t* marks, uint64_t* options, size_t first, size_t end,
                                     uint64_t barred = 0) {
  const std::span<const size_t> sharers = plan.sharers;
  for (size_t word = first; word < end; ++word) {
    const uint64_t bits = take_marks(marks + 64 * word) & ~(word == 0 ? barred : 0);
    options[word] |= bits;
#pragma GCC unroll 1
    for (const size_t sharer : sharers) options[sharer + word] |= bits;
  }
}

/// Marks `count` steps for the kBatch heaps from `here` on, each in its own row of the worker's marks. The partners are
/// read and XORed a word at a time, which leaves the memory ports to the marks.
template <class T, class StepAt>
HWY_INLINE void mark_batch(Worker& worker, const T* here, size_t count, const StepAt& step_at) {
  static_assert(std::endian::native == std::endian::little);
  constexpr size_t kInWord = 8 / sizeof(T);
  constexpr uint64_t kEachOne = UINT64_MAX / std::numeric_limits<T>::max();
  std::array<uint8_t*, kBatch> rows;
  for (size_t i = 0; i < kBatch; ++i) rows[i] = worker.marks(i);
  for (size_t at = 0; at < count; ++at) {
    const Step step = step_at(at);
    std::array<uint64_t, kBatch / kInWord> partners;
    std::memcpy(partners.data(), here - step.offset, sizeof partners);
#pragma GCC unroll 8
    for (size_t i = 0; i < kBatch; ++i)
      rows[i][static_cast<T>((partners[i / kInWord] ^ step.value * kEachOne) >> i % kInWord * 8 * sizeof(T))] = kMarked;
  }
  worker.work += count * kBatch / 2;
}

template <class T>
HWY_NOINLINE void mark_steps(Worker& worker, const T* here, std::span<const Step> steps) {
  mark_batch(worker, here, steps.size(), [steps](size_t at) { return steps[at]; });
}

/// The same for every part in [first, end).
template <class T>
HWY_NOINLINE void mark_parts(const Plan& plan, Worker& worker, const T* g, uint64_t heap, uint32_t first,
                             uint32_t end) {
  mark_batch(worker, g + heap - plan.least_amount, end - first,
             [g, first](size_t at) { return Step{first + static_cast<uint32_t>(at), g[first + at]}; });
}

}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
