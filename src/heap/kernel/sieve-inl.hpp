// The dense regime's exact test. Each split is held against all the values that are still missing in a range of 256, by
// byte lookups in that set, and only those that pass are marked. The splits go by in tiles that stay in the first cache
// for the whole block.
// Highway includes this file once for each instruction set.
#if defined(NIMBER_SIEVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_SIEVE_INL
#undef NIMBER_SIEVE_INL
#else
#define NIMBER_SIEVE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "heap/kernel/mark-inl.hpp"
#include "heap/kernel/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// If not, every split is marked. No known game reaches four-byte values.
template <class T>
inline constexpr bool kCanSieve = sizeof(T) <= 2 && HWY_TARGET != HWY_SCALAR;

#if HWY_TARGET != HWY_SCALAR
class Sieve {
 public:
  Sieve(const Plan& plan, Worker& worker, const Values& values, uint64_t start)
      : plan_(plan), worker_(worker), values_(values), start_(start) {}

  /// Finds the options in the range that starts at `range`, for those heaps at places [first, end) of the block that
  /// are known up to there and have every value below it. False if there are none.
  HWY_NOINLINE bool pass(uint32_t first, uint32_t end, uint32_t range) {
    range_ = range;
    bool any = false;
    for (uint32_t place = first; place < end; ++place) {
      const uint64_t* const options = worker_.options(static_cast<ptrdiff_t>(place));
      uint64_t all = UINT64_MAX;
      for (size_t word = range / 64 - std::min<size_t>(range / 64, kWords); word < range / 64; ++word)
        all &= options[word] | (word == 0 ? plan_.barred : 0);
      open_[place] = worker_.known[place] == range && all == UINT64_MAX;
      any |= open_[place];
      if (open_[place]) worker_.known[place] += kRange;
    }
    const uint64_t lowest = start_ + first - plan_.delays.back();
    const uint64_t middle = (start_ + end - 1 - plan_.least_amount) / 2;
    bool open = any;
    // Short tiles first, while the sets shrink fast. The last runs a little past the middle, which only repeats splits.
    uint64_t length = kTile / 4;
    for (uint64_t part = worker_.sieved_from; open && part <= middle;
         part += length, length = std::min<uint64_t>(2 * length, kTile)) {
      length = std::min(length, (middle - part) / 64 * 64 + 64);
      open = tile(lowest, start_ + end, part, to_size(length));
    }
    return any;
  }

 private:
  static constexpr size_t kWords = kRange / 64;
  using Set = std::array<uint64_t, kWords>;

  // Both halves of a value are linear, so that the XOR of two parts' halves is the half of their option.
  // Its low byte, turned so that the lowest four bits and the highest say which byte of a set it is in.
  static constexpr uint8_t byte_half(uint16_t value) {
    return static_cast<uint8_t>((value >> 3 & 15) | (value & 7) << 4 | (value & 128));
  }
  // Which bit of that byte; 8 or more if it is out of range.
  static uint8_t bit_half(uint16_t value) { return static_cast<uint8_t>((value & 7) | (value >> 5 & 0xf8)); }

  HWY_NOINLINE void halve(uint64_t first, size_t count, uint32_t range, uint8_t* HWY_RESTRICT bytes,
                          uint8_t* HWY_RESTRICT bits) const {
    const auto from = [&](const auto* g) HWY_ATTR {
      for (size_t i = 0; i < count; ++i) {
        bytes[i] = byte_half(g[i]);
        bits[i] = bit_half(static_cast<uint16_t>(g[i] ^ range));
      }
    };
    values_.width() == 1 ? from(values_.data<uint8_t>() + first) : from(values_.data<uint16_t>() + first);
  }

  // `count` is a multiple of 64.
  static void reverse(uint8_t* bytes, size_t count) {
    const hn::CappedTag<uint8_t, 32> tag;
    for (uint8_t* high = bytes + count; bytes != high; bytes += hn::Lanes(tag)) {
      high -= hn::Lanes(tag);
      const auto low = hn::Load(tag, bytes);
      hn::Store(reversed(tag, hn::Load(tag, high)), tag, bytes);
      hn::Store(reversed(tag, low), tag, high);
    }
  }

  // Sieves `length` parts from `part` on, for the heaps in [first, end). False if no heap was missing anything.
  bool tile(uint64_t first, uint64_t end, uint64_t part, size_t length) {
    const size_t large_length = length + to_size(end - first) - 1;
    uint8_t* const bytes = worker_.tiles.data();
    uint8_t* const bits = bytes + large_length;
    halve(part, length, range_, small_bytes_.data(), small_bits_.data());
    // The small parts are reversed, so that both sides run forward.
    reverse(small_bytes_.data(), length);
    reverse(small_bits_.data(), length);
    halve(first - plan_.least_amount - (part + length - 1), large_length, 0, bytes, bits);
    bool any = false;
    for (uint64_t heap = first; heap < end; ++heap) {
      const auto place = static_cast<ptrdiff_t>(heap - start_);
      const Set missing = missing_from(place);
      if (missing == Set{}) continue;
      any = true;
      const size_t at = to_size(heap - first);
      const uint64_t runs = sift(missing, bytes + at, bits + at, length);
      worker_.work += 16 + length / 16;
      if (runs == 0) continue;
      mark_hits(runs, bytes + at);
      share_marks(plan_, worker_.marks(0), worker_.options(place), range_ / 64, range_ / 64 + kWords, plan_.barred);
    }
    return any;
  }

  // What the heaps that share this one's splits still lack.
  HWY_INLINE Set missing_from(ptrdiff_t place) const {
    Set missing{};
    for (const uint32_t delay : plan_.delays) {
      const auto sharer = static_cast<size_t>(place) + delay;
      if (sharer >= kBlock || !open_[sharer]) continue;
      const uint64_t* const options = worker_.options(static_cast<ptrdiff_t>(sharer)) + range_ / 64;
      for (size_t word = 0; word < kWords; ++word) missing[word] |= ~options[word];
    }
    if (range_ == 0) missing[0] &= ~plan_.barred;
    return missing;
  }

  // Notes the splits that give a missing value, and returns a bit for each run of 64 that has any.
  HWY_INLINE uint64_t sift(const Set& missing, const uint8_t* large_bytes, const uint8_t* large_bits, size_t length) {
    alignas(16) static constexpr std::array<uint8_t, 16> kBitOf{1, 2, 4, 8, 16, 32, 64, 128};
    const ByteTag tag;
    const auto bit_of = hn::LoadDup128(tag, kBitOf.data());
    const auto lower = hn::LoadDup128(tag, reinterpret_cast<const uint8_t*>(missing.data()));
    const auto upper = hn::LoadDup128(tag, reinterpret_cast<const uint8_t*>(missing.data() + 2));
    for (size_t run = 0; run < length; run += 64) {
      hits_[run / 64] = bits_of([&](size_t at) HWY_ATTR {
        auto byte = hn::Xor(hn::Load(tag, &small_bytes_[run + at]), hn::LoadU(tag, large_bytes + run + at));
#if !HWY_ARCH_X86  // Its lookup ignores the other bits.
        byte = hn::And(byte, hn::Set(tag, 0x8f));
#endif
        const auto bit = hn::Xor(hn::Load(tag, &small_bits_[run + at]), hn::LoadU(tag, large_bits + run + at));
        const auto entry = hn::Or(hn::TableLookupBytesOr0(lower, byte),
                                  hn::TableLookupBytesOr0(upper, hn::Xor(byte, hn::Set(tag, 0x80))));
        return hn::Eq(hn::And(entry, hn::TableLookupBytes(bit_of, hn::Min(bit, hn::Set(tag, 8)))), hn::Zero(tag));
      });
    }
    const hn::CappedTag<uint64_t, 8> words;
    uint64_t clean = 0;
    for (size_t run = 0; run < length / 64; run += hn::Lanes(words)) {
      uint8_t bits = 0;
      hn::StoreMaskBits(words, hn::Eq(hn::Load(words, &hits_[run]), hn::Set(words, UINT64_MAX)), &bits);
      clean |= uint64_t{bits} << run;
    }
    return ~clean & UINT64_MAX >> (64 - length / 64);
  }

  // One hit of each run in turn, as a loop over a run's few hits would be mispredicted every time.
  HWY_INLINE void mark_hits(uint64_t runs, const uint8_t* large_bytes) {
    static constexpr auto kLowByte = [] {
      std::array<uint8_t, kRange> low{};
      for (uint32_t value = 0; value < kRange; ++value)
        low[byte_half(static_cast<uint16_t>(value))] = static_cast<uint8_t>(value);
      return low;
    }();
    uint8_t* const marks = worker_.marks(0) + range_;
    while (runs != 0) {
      for (uint64_t left = std::exchange(runs, 0); left != 0; left &= left - 1) {
        const auto run = static_cast<size_t>(std::countr_zero(left));
        const size_t at = 64 * run + static_cast<size_t>(std::countr_one(hits_[run]));
        const uint64_t rest = hits_[run] |= hits_[run] + 1;
        runs |= uint64_t{rest != UINT64_MAX} << run;
        marks[kLowByte[small_bytes_[at] ^ large_bytes[at]]] = kMarked;
      }
    }
  }

  const Plan& plan_;
  Worker& worker_;
  const Values& values_;
  uint64_t start_;
  uint32_t range_ = 0;
  std::array<bool, kBlock> open_{};
  alignas(64) std::array<uint64_t, kTile / 64> hits_{};  // A zero bit is a hit.
  alignas(64) std::array<uint8_t, kTile> small_bytes_;
  alignas(64) std::array<uint8_t, kTile> small_bits_;
};
#endif

/// Sieve::pass, where kCanSieve allows it.
inline bool sieve([[maybe_unused]] const Plan& plan, [[maybe_unused]] Worker& worker,
                  [[maybe_unused]] const Values& values, [[maybe_unused]] uint64_t start,
                  [[maybe_unused]] std::array<uint32_t, 2> places, [[maybe_unused]] uint32_t range) {
#if HWY_TARGET == HWY_SCALAR
  return false;
#else
  return Sieve(plan, worker, values, start).pass(places[0], places[1], range);
#endif
}

}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
