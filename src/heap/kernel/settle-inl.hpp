// Finishes a block, heap by heap. Each adds the options that the heaps just before it give, and takes the least value
// that is still missing and that an exact test finds absent. No value is ever guessed, so nothing is redone.
// Highway includes this file once for each instruction set.
#if defined(NIMBER_SETTLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_SETTLE_INL
#undef NIMBER_SETTLE_INL
#else
#define NIMBER_SETTLE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>

#include "heap/kernel/mark-inl.hpp"
#include "heap/kernel/planes-inl.hpp"
#include "heap/kernel/scan-inl.hpp"
#include "heap/kernel/sieve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr uint64_t kScanStartWork = 80;  // Mostly mispredicted branches.

/// The least bit that a set lacks, of which `word(i)` gives each word and a spare one. No branch depends on the data.
template <class Word>
HWY_INLINE uint32_t least_missing(size_t words, const Word& word) {
  size_t full = 0;
  uint64_t all = UINT64_MAX;
#pragma GCC unroll 1
  for (size_t i = 0; i < words; ++i) {
    all &= word(i);
    full += all == UINT64_MAX ? 1 : 0;
  }
  return static_cast<uint32_t>(64 * full + static_cast<size_t>(std::countr_one(word(full))));
}

template <class T>
class Settler {
 public:
  Settler(Plan& plan, Worker& worker, const Values& values, uint64_t start)
      : plan_(plan), worker_(worker), values_(values), g_(values.data<T>()), start_(start) {}

  /// Returns the first heap not written.
  uint64_t block() {
    worker_.work += kBlock * (8 + plan_.words + plan_.late.size() * plan_.delays.size());
    if constexpr (sizeof(T) == 1) {
      if (plan_.regime == Regime::narrow && plan_.words == 1) return narrow_block<true>();
    }
    if constexpr (sizeof(T) <= 2) {
      if (plan_.regime == Regime::narrow) return narrow_block<false>();
    }
    return marked_block();
  }

 private:
  template <bool OneWord>
  HWY_NOINLINE uint64_t narrow_block() {
    const hn::CappedTag<uint64_t, 8> tag;
    const size_t lanes = hn::Lanes(tag);
    const size_t words = OneWord ? 1 : plan_.words;
    const uint32_t held = plan_.common_planes * kPlaneKeys;
    const std::array common{plan_.keys.common[0].data(), plan_.keys.common[1].data()};
    const uint64_t* const effects = plan_.effects.data() + (kEffectWords - kStride);
    uint64_t* const sets = worker_.common_sets.data();
    for (uint64_t first = start_; first < start_ + kBlock; first += kStride) {
      begin_stride(first);
      T* const g = g_ + first;
      const uint32_t* const known = &worker_.known[first % kBlock];
      // A set of one word stays in a register for the last two heaps, as the way through memory takes longer.
      std::array<uint64_t, 3> next{sets[0], sets[1]};
      for (size_t i = 0; i < kStride; ++i) {
        next[2] = sets[i + 2];
        auto key = OneWord ? static_cast<uint32_t>(std::countr_one(next[0]))
                           : least_missing(words, [&](size_t word) { return sets[word * kStride + i]; });
        uint32_t value = common[i % 2][key];
        if (HWY_UNLIKELY(key >= held || value >= known[i])) {
          value = mex(first + i, key < held ? value : least_common(first + i, common[i % 2][held]));
          if (value == plan_.top) return first + i;
          key = plan_.keys.of_value[i % 2][value];
          if (key >= plan_.top / 2) add_late(plan_.late.back(), first, i + 1);
          next = {0, next[1] | sets[i + 1], sets[i + 2]};
        }
        g[i] = static_cast<T>(value);
        if constexpr (OneWord) {
          const uint64_t* const effect = effects + size_t{key} * kEffectWords;
          next = {next[1] | effect[1], next[2] | effect[2]};
        }
        // In whole vectors at fixed places, so that each load is served by one store.
        for (size_t word = 0; word < words; ++word) {
          const uint64_t* const effect = effects + (key * words + word) * kEffectWords - i;
          uint64_t* const set = sets + word * kStride;
#pragma GCC unroll 1
          for (size_t at = (i + (OneWord ? 3 : 1)) / lanes * lanes; at < kStride; at += lanes)
            hn::Store(hn::Or(hn::Load(tag, set + at), hn::LoadU(tag, effect + at)), tag, set + at);
        }
      }
    }
    return start_ + kBlock;
  }

  // Gives the sets every common option whose heaps lie before the stride. The planes are still empty within it.
  HWY_NOINLINE void begin_stride(uint64_t first) {
    worker_.record(plan_, g_, first);
    uint64_t* const rows = worker_.rows.data() + first % kBlock / 8;
    run_program<kStride, kNearPlanes>(plan_.near_program, worker_.source(first), plan_.common_planes, rows);
    for (size_t word = 0; word < plan_.words; ++word)
      transpose(rows + word * kBlock, worker_.common_sets.data() + word * kStride);
    for (const uint32_t amount : plan_.moves.shrinks) {
      for (size_t i = 0; i < std::min(amount, kStride); ++i) add_option(i, g_[first + i - amount]);
    }
    for (const Step step : plan_.late) add_late(step, first, 0);
    worker_.work += plan_.near_program.places.size();
  }

  HWY_INLINE void add_option(size_t i, uint32_t value) {
    const uint32_t key = plan_.keys.of_value[i % 2][value];
    worker_.common_sets.data()[size_t{std::min(key / 64, plan_.words)} * kStride + i] |= uint64_t{1} << key % 64;
  }

  // Equal parts may be no option, but they give no common value.
  HWY_NOINLINE void add_late(Step step, uint64_t first, size_t from) {
    for (const uint32_t delay : plan_.delays) {
      const uint64_t taken = uint64_t{step.offset} + delay;
      for (uint64_t heap = std::max(first + from, taken + 1); heap < first + kStride; ++heap)
        add_option(to_size(heap - first), step.value ^ g_[heap - taken]);
    }
  }

  HWY_NOINLINE uint64_t marked_block() {
    plan_.promote_late(start_);
    const size_t words = plan_.words;
    const std::span<const Step> nearest = plan_.nearest;
    const std::span<const uint32_t> shrinks = plan_.moves.shrinks;
    for (const int32_t batch : plan_.batches) {
      mark_steps(worker_, g_ + start_ + batch, plan_.near);
      for (size_t i = 0; i < kBatch; ++i) {
        const ptrdiff_t place = batch + static_cast<ptrdiff_t>(i);
        const uint64_t heap = start_ + static_cast<uint64_t>(place);
        const T* const here = g_ + heap;
        uint8_t* const marks = worker_.marks(i);
        uint64_t* const options = worker_.options(place);
        mark_late(heap, marks);
        for (const Step step : nearest) marks[step.value ^ *(here - step.offset)] = kMarked;
        share_marks(plan_, marks, options, 0, words);
        if (place < 0) continue;
        for (const uint32_t amount : shrinks) {
          const uint32_t value = *(here - amount);
          options[std::min<size_t>(value / 64, words)] |= uint64_t{1} << value % 64;
        }
        const uint32_t value = plan_.regime == Regime::dense ? dense_mex(heap, options) : wide_mex(heap, options);
        if (value == plan_.top) return heap;
        g_[heap] = static_cast<T>(value);
      }
    }
    return start_ + kBlock;
  }

  // This may mark equal parts, but they give no common value, and only those are read.
  HWY_INLINE void mark_late(uint64_t heap, uint8_t* marks) const {
#pragma GCC unroll 1
    for (const Step step : plan_.late) {
      if (step.offset < heap) marks[step.value ^ g_[heap - step.offset]] = kMarked;
    }
  }

  HWY_INLINE uint32_t wide_mex(uint64_t heap, const uint64_t* options) {
    const uint64_t* const rare = plan_.rare_bits[heap % 2].data();
    const uint32_t held = 64 * plan_.words;
    const uint32_t value = least_missing(plan_.words, [&](size_t word) { return options[word] | rare[word]; });
    if (value < held && value < worker_.known[heap % kBlock]) return value;
    return mex(heap, value < held ? value : least_common(heap, held));
  }

  HWY_INLINE uint32_t dense_mex(uint64_t heap, uint64_t* options) {
    const auto place = static_cast<uint32_t>(heap % kBlock);
    if ((~options[0] & plan_.barred) != 0 && !scan(heap, 0, UINT64_MAX)) return 0;
    options[0] |= plan_.barred;
    for (;;) {
      const uint32_t value = least_missing(plan_.words, [&](size_t word) { return options[word]; });
      if (value >= plan_.top) return plan_.top;
      if (value < worker_.known[place]) return value;
      // The near steps have given all that the sieve left missing, so it must go on.
      sieve(plan_, worker_, values_, start_, {place, place + 1}, worker_.known[place]);
    }
  }

  // The least common value from `least` on that is no option, or the top. For the few heaps that fill their set.
  HWY_NOINLINE uint32_t least_common(uint64_t heap, uint32_t least) {
    uint8_t* const marks = worker_.marks(kBatch);
    std::fill_n(marks, plan_.top, 0);
    for (const uint32_t amount : plan_.moves.shrinks) marks[g_[heap - amount]] = kMarked;
    for (const uint32_t delay : plan_.delays) {
      const T* const here = g_ + heap - delay;
      for (const std::vector<Step>* steps : {&plan_.nearest, &plan_.near, &plan_.far}) {
        for (const Step step : *steps) marks[step.value ^ *(here - step.offset)] = kMarked;
        worker_.work += steps->size();
      }
      mark_late(heap - delay, marks);
    }
    uint32_t value = least;
    while (value < plan_.top && (marks[value] != 0 || plan_.keys.of_value[heap % 2][value] >= plan_.top / 2)) ++value;
    return value;
  }

  // The heap's value, given the least common one that is no option. If that is not it, the heap is recorded as rare.
  HWY_NOINLINE uint32_t mex(uint64_t heap, uint32_t common) {
    const uint32_t* const rare = plan_.keys.rare[heap % 2].data();
    const uint64_t* const set = worker_.rare_sets.data() + heap % kBlock;
    const uint32_t known = worker_.known[heap % kBlock];
    if (known >= common) return common;
    for (uint32_t base = (plan_.keys.of_value[heap % 2][known] - plan_.top / 2) / 64 * 64; rare[base] < common;
         base += 64) {
      uint64_t open = base < plan_.rare_planes * kPlaneKeys ? ~set[size_t{base} / 64 * kBlock] : UINT64_MAX;
      for (; open != 0; open &= open - 1) {
        const uint32_t key = base + static_cast<uint32_t>(std::countr_zero(open));
        if (rare[key] >= common) return common;
        if (is_option(heap, rare[key], key)) continue;
        plan_.add_rare(heap, rare[key]);
        return rare[key];
      }
    }
    return common;
  }

  // The exact test for a rare value.
  HWY_INLINE bool is_option(uint64_t heap, uint32_t value, uint32_t key) {
    for (const uint32_t amount : plan_.moves.shrinks) {
      if (g_[heap - amount] == value) return true;
    }
    const uint64_t before = worker_.work;
    if (!scan(heap, value, plan_.gap.heaps == 0 ? UINT64_MAX : plan_.gap.parts)) {
      if (plan_.gap.heaps == 0) return false;
      plan_.gap.require(heap, value);
    }
    worker_.witnesses.missed(key, worker_.work - before);
    return true;
  }

  HWY_NOINLINE bool scan(uint64_t heap, uint32_t value, uint64_t parts) {
    uint64_t work = kScanStartWork;
    const bool found = scan_splits(plan_, g_, heap, parts, static_cast<T>(value), work);
    worker_.work += work;
    return found;
  }

  Plan& plan_;
  Worker& worker_;
  const Values& values_;
  T* g_;
  uint64_t start_;
};

}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
