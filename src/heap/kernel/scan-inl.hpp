// The exact test for one value at one heap: a vector of splits at a time, the small parts against the large reversed.
// Highway includes this file once for each instruction set.
#if defined(NIMBER_SCAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_SCAN_INL
#undef NIMBER_SCAN_INL
#else
#define NIMBER_SCAN_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "heap/kernel/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR
// Highway 1.0 cannot reverse bytes: reverse them within each word, and then the words.
template <class Tag>
HWY_INLINE hn::Vec<Tag> reversed(Tag tag, hn::Vec<Tag> lanes) {
  constexpr size_t kWidth = sizeof(hn::TFromD<Tag>);
  alignas(16) static constexpr auto kOrder = [] {
    std::array<uint8_t, 16> order{};
    for (size_t i = 0; i < order.size(); ++i) order[i] = static_cast<uint8_t>(i ^ (8 - kWidth));
    return order;
  }();
  const hn::Repartition<uint8_t, Tag> bytes;
  const hn::Repartition<uint64_t, Tag> words;
  const auto within = hn::TableLookupBytes(hn::BitCast(bytes, lanes), hn::LoadDup128(bytes, kOrder.data()));
  return hn::BitCast(tag, hn::Reverse(words, hn::BitCast(words, within)));
}
#endif

/// Whether g(i + shift) XOR g(rest - i) is `value` for some i in [first, end) and one of the shifts. Adds its cost to
/// `work`.
template <class T>
HWY_NOINLINE bool scan_parts(const T* g, uint64_t rest, uint64_t first, uint64_t end, std::span<const uint32_t> shifts,
                             T value, uint64_t& work) {
  uint64_t part = first;
  bool found = false;
#if HWY_TARGET != HWY_SCALAR
  const hn::ScalableTag<T> tag;
  const size_t lanes = hn::Lanes(tag);
  const auto partners = [&](uint64_t at) HWY_ATTR {
    return hn::Xor(reversed(tag, hn::LoadU(tag, g + rest - at - (lanes - 1))), hn::Set(tag, value));
  };
  for (; !found && part + 4 * lanes <= end; part += 4 * lanes) {
    const std::array wanted{partners(part), partners(part + lanes), partners(part + 2 * lanes),
                            partners(part + 3 * lanes)};
#pragma GCC unroll 1
    for (const uint32_t shift : shifts) {
      const auto matches = [&](size_t i)
                               HWY_ATTR { return hn::Eq(hn::LoadU(tag, g + part + shift + i * lanes), wanted[i]); };
      found |= !hn::AllFalse(tag, hn::Or(hn::Or(matches(0), matches(1)), hn::Or(matches(2), matches(3))));
    }
  }
  work += (part - first) * (1 + shifts.size()) * sizeof(T) / 64;
  for (; !found && part + lanes <= end; part += lanes) {
    for (const uint32_t shift : shifts)
      found |= !hn::AllFalse(tag, hn::Eq(hn::LoadU(tag, g + part + shift), partners(part)));
  }
#endif
  for (; !found && part < end; ++part, ++work) {
    for (const uint32_t shift : shifts) found |= (g[part + shift] ^ g[rest - part]) == value;
  }
  return found;
}

/// Whether any split of `heap` whose smaller part is below `parts` has this value.
template <class T>
HWY_INLINE bool scan_splits(const Plan& plan, const T* g, uint64_t heap, uint64_t parts, T value, uint64_t& work) {
  // The digits go together, as one may never give the value, and they can share the larger part.
  const uint64_t rest = heap - plan.moves.splits.back().amount;
  const uint64_t end =
      std::min(rest / 2, parts) - std::min<uint64_t>(plan.delays.back(), std::min(rest / 2, parts) - 1);
  // The smallest parts come last. Their values are small too, and they are the ones that the witnesses have tried.
  const uint64_t first = std::min<uint64_t>(uint64_t{2U} * plan.top, end / 2) + 1;
  if (scan_parts(g, rest, first, end, plan.leads, value, work) ||
      scan_parts(g, rest, 1, std::min(first, end), plan.leads, value, work))
    return true;
  // Each digit has a few parts left at both ends.
  constexpr std::array<uint32_t, 1> kNoShift{};
  for (const auto [amount, unequal] : plan.moves.splits) {
    const uint64_t lead = plan.moves.splits.back().amount - amount;
    const uint64_t last = std::min((heap - amount - (unequal ? 1 : 0)) / 2 + 1, parts);
    if (scan_parts(g, heap - amount, 1, std::min(1 + lead, last), kNoShift, value, work) ||
        scan_parts(g, heap - amount, end + lead, last, kNoShift, value, work))
      return true;
  }
  return false;
}

}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
