// Runs a program over the bit planes: one vector OR tries a step for eight values of dozens of heaps.
// Highway includes this file once for each instruction set.
#if defined(NIMBER_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMBER_PLANES_INL
#undef NIMBER_PLANES_INL
#else
#define NIMBER_PLANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "heap/kernel/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_words(Tag tag, const uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return hn::Set(tag, word);
#else
  return hn::BitCast(tag, hn::LoadU(hn::Repartition<uint8_t, Tag>(), bytes));
#endif
}

/// ORs into the rows of `out`, each a block long, the options that the program gives `Heaps` heaps. It was made for
/// `planes` planes, `Together` at a time, and may go through them several times.
template <size_t Heaps, size_t Together>
HWY_NOINLINE void run_program(const Program& program, const uint8_t* source, uint32_t planes, uint64_t* out) {
  using Tag = hn::CappedTag<uint64_t, Heaps / 8>;
  constexpr Tag kTag;
  constexpr size_t kBytes = 8 * hn::MaxLanes(kTag);
  constexpr size_t kVectors = std::min(Heaps / kBytes, 8 / Together);  // As many as the registers hold.
  constexpr std::array<uint64_t, 5> kLowerBits{0, 0x5555'5555'5555'5555, 0x3333'3333'3333'3333, 0,
                                               0x0f0f'0f0f'0f0f'0f0f};
  const uint32_t* const places = program.places.data();
  for (size_t heap = 0; heap < Heaps; heap += kVectors * kBytes) {
    const uint32_t* place = places;
    uint32_t plane = 0;
    for (size_t first = 0; first < program.group_ends.size(); first += kPlaneKeys) {
      std::array<hn::Vec<Tag>, Together * kVectors> sums;
      sums.fill(hn::Zero(kTag));
#pragma GCC unroll 1
      for (size_t group = 0; group < kPlaneKeys; ++group) {
        for (const uint32_t* const end = places + program.group_ends[first + group]; place != end; place += Together) {
#pragma GCC unroll 8
          for (size_t i = 0; i < sums.size(); ++i)
            sums[i] = hn::Or(sums[i], load_words(kTag, source + heap + place[i / kVectors] + i % kVectors * kBytes));
        }
        if (group + 1 == kPlaneKeys) break;
        const uint32_t apart = kGroupOrder[group] ^ kGroupOrder[group + 1];
        const auto lower = hn::Set(kTag, kLowerBits[apart]);
#pragma GCC unroll 8
        for (auto& sum : sums) {
          sum = hn::Or(hn::And(lower, hn::ShiftRightSame(sum, static_cast<int>(apart))),
                       hn::AndNot(lower, hn::ShiftLeftSame(sum, static_cast<int>(apart))));
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < sums.size(); ++i) {
        uint64_t* const to = out + ((plane + i / kVectors) * kBlock + heap + i % kVectors * kBytes) / 8;
        hn::StoreU(hn::Or(hn::LoadU(kTag, to), sums[i]), kTag, to);
      }
      plane = plane + Together < planes ? static_cast<uint32_t>(plane + Together) : 0;
    }
  }
}

/// Turns a stride of eight rows, each a block long, into a word for each heap.
HWY_NOINLINE inline void transpose(const uint64_t* rows, uint64_t* words) {
  const auto* HWY_RESTRICT const from = reinterpret_cast<const uint8_t*>(rows);
#if HWY_TARGET == HWY_SCALAR
  for (size_t i = 0; i < 8 * kStride; ++i) reinterpret_cast<uint8_t*>(words)[i] = from[i % 8 * kBlock + i / 8];
#else
  const hn::Full128<uint8_t> tag;
  for (size_t heap = 0; heap < kStride; heap += 16) {
    std::array<hn::Vec<decltype(tag)>, 8> mixed;
#pragma GCC unroll 8
    for (size_t row = 0; row < 8; ++row) mixed[row] = hn::LoadU(tag, from + row * kBlock + heap);
    // A perfect shuffle rotates the bits of each byte's place, and three bring the row to the bottom.
#pragma GCC unroll 3
    for (int round = 0; round < 3; ++round) {
      const auto before = mixed;
#pragma GCC unroll 4
      for (size_t i = 0; i < 4; ++i) {
        mixed[2 * i] = hn::InterleaveLower(tag, before[i], before[i + 4]);
        mixed[2 * i + 1] = hn::InterleaveUpper(tag, before[i], before[i + 4]);
      }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) hn::StoreU(mixed[i], tag, reinterpret_cast<uint8_t*>(words + heap + 2 * i));
  }
#endif
}

}  // namespace nimber::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
