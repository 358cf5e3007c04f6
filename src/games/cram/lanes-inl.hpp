// Several bitboards that go through the same steps at once. A Vector has the operators of a word, and a plain word is
// a vector of one, so that one text serves for both.
#if defined(NIMBER_CRAM_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_CRAM_LANES_INL
#undef NIMBER_CRAM_LANES_INL
#else
#define NIMBER_CRAM_LANES_INL
#endif

#include <hwy/highway.h>

#include "search/space.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::cram::HWY_NAMESPACE {

HWY_INLINE bool any(uint64_t word) { return word != 0; }
HWY_INLINE bool any(__uint128_t word) { return word != 0; }

/// All ones in a lane that is empty, and none in any other.
template <class Word>
HWY_INLINE Word where_empty(Word word) {
  return -Word{word == 0};
}

HWY_INLINE uint64_t count(uint64_t word) { return count_bits(word); }
HWY_INLINE __uint128_t count(__uint128_t word) {
  return count_bits(static_cast<uint64_t>(word)) + count_bits(static_cast<uint64_t>(word >> 64));
}

template <class Word>
HWY_INLINE Word lesser(Word a, Word b) {
  return a < b ? a : b;
}

/// Shifted until the lowest cell is bit 0.
HWY_INLINE uint64_t shifted_down(uint64_t word) { return word >> (std::countr_zero(word) & 63); }
HWY_INLINE __uint128_t shifted_down(__uint128_t word) {
  if (static_cast<uint64_t>(word) == 0) word >>= 64;
  return word >> std::countr_zero(static_cast<uint64_t>(word));
}

HWY_INLINE uint64_t reversed(uint64_t word) {
  word = __builtin_bswap64(word);
  word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
  word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
  return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}
HWY_INLINE __uint128_t reversed(__uint128_t word) {
  return __uint128_t{reversed(static_cast<uint64_t>(word))} << 64 | reversed(static_cast<uint64_t>(word >> 64));
}

// A vector of two words gains nothing.
#if !HWY_ARCH_X86 || HWY_TARGET > HWY_AVX2
using Vector = uint64_t;
#else
namespace hn = hwy::HWY_NAMESPACE;

struct Vector {
  using Words = hn::CappedTag<uint64_t, 8>;
  using Bytes = hn::Repartition<uint8_t, Words>;

  HWY_INLINE Vector(hn::Vec<Words> lanes) : raw(lanes) {}
  HWY_INLINE Vector(uint64_t each) : raw(hn::Set(Words(), each)) {}

  HWY_INLINE Vector operator&(Vector other) const { return raw & other.raw; }
  HWY_INLINE Vector operator|(Vector other) const { return raw | other.raw; }
  HWY_INLINE Vector operator^(Vector other) const { return raw ^ other.raw; }
  HWY_INLINE Vector operator+(Vector other) const { return raw + other.raw; }
  HWY_INLINE Vector operator-(Vector other) const { return raw - other.raw; }
  HWY_INLINE Vector operator~() const { return hn::Not(raw); }
  HWY_INLINE Vector operator<<(Vector bits) const { return raw << bits.raw; }
  HWY_INLINE Vector operator>>(Vector bits) const { return raw >> bits.raw; }
  // A count that is not a constant is quicker in a vector of its own.
  HWY_INLINE Vector operator<<(unsigned bits) const {
    if (!__builtin_constant_p(bits)) return *this << Vector(bits);
    return hn::ShiftLeftSame(raw, static_cast<int>(bits));
  }
  HWY_INLINE Vector operator>>(unsigned bits) const {
    if (!__builtin_constant_p(bits)) return *this >> Vector(bits);
    return hn::ShiftRightSame(raw, static_cast<int>(bits));
  }

  hn::Vec<Words> raw;
};

HWY_INLINE bool any(Vector words) { return !hn::AllTrue(Vector::Words(), words.raw == Vector(0).raw); }
HWY_INLINE Vector where_empty(Vector words) { return hn::VecFromMask(Vector::Words(), words.raw == Vector(0).raw); }
HWY_INLINE Vector lesser(Vector a, Vector b) { return hn::Min(a.raw, b.raw); }

HWY_INLINE Vector count(Vector words) {
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(Vector::Bytes(), words.raw)));
}

HWY_INLINE Vector shifted_down(Vector words) { return words >> (count(~words & (words - 1)) & 63); }

HWY_INLINE Vector reversed(Vector words) {
  alignas(16) static constexpr std::array<uint8_t, 16> kOrder{7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
  alignas(16) static constexpr std::array<uint8_t, 16> kNibbles{0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  const Vector::Bytes bytes;
  const Vector turned = hn::BitCast(
      Vector::Words(), hn::TableLookupBytes(hn::BitCast(bytes, words.raw), hn::LoadDup128(bytes, kOrder.data())));
  const auto nibbles = hn::BitCast(Vector::Words(), hn::LoadDup128(bytes, kNibbles.data()));
  const Vector low = hn::TableLookupBytes(nibbles, (turned & 0x0F0F0F0F0F0F0F0F).raw);
  return low << 4U | hn::TableLookupBytes(nibbles, (turned >> 4U & 0x0F0F0F0F0F0F0F0F).raw);
}

HWY_INLINE void load(const uint64_t* from, Vector& words) { words = hn::LoadU(Vector::Words(), from); }
HWY_INLINE void store(Vector words, uint64_t* to) { hn::StoreU(words.raw, Vector::Words(), to); }
#endif

template <class Word>
HWY_INLINE void load(const Word* from, Word& word) {
  word = *from;
}
template <class Word>
HWY_INLINE void store(Word word, Word* to) {
  *to = word;
}

}  // namespace nimber::cram::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
