// What one thread keeps for its blocks: its planes and witnesses, and the sets of options of the block in hand.
#pragma once

#include "heap/kernel/witnesses.hpp"

namespace nimber::kernel {

inline constexpr uint8_t kMarked = 0xff;

/// Zeroed items that start on a cache line.
template <class T>
class Lines {
 public:
  void assign(size_t count) {
    items_.assign(count + 64 / sizeof(T), 0);
    const size_t skipped = (64 - reinterpret_cast<uintptr_t>(items_.data()) % 64) / sizeof(T);
    first_ = items_.data() + skipped;
  }
  [[nodiscard]] T* data() const { return first_; }

 private:
  std::vector<T> items_;
  T* first_ = nullptr;
};

class Worker {
 public:
  /// Starts again from a rebuilt plan.
  void reset(const Plan& plan, uint64_t start, Budget& budget);
  /// Makes room in the planes for the block at `start`, and records the heaps that are sure to be finished.
  void begin_block(const Plan& plan, const Values& values, uint64_t start);
  /// Records the heaps below `end` that the planes lack.
  template <class T>
  void record(const Plan& plan, const T* g, uint64_t end);
  /// Follows the values when `heaps` of them are cut out before the window.
  void shift(uint64_t heaps);

  /// What a program reads from for the heaps from this one on.
  [[nodiscard]] const uint8_t* source(uint64_t heap) const { return planes_.data() + (heap - first_heap_); }
  /// The options known for the heap at this place of the block, a bit a value, and a spare word. Places around the
  /// block take what sharing spills there. Not for the narrow regime.
  uint64_t* options(ptrdiff_t place) { return first_options_ + place * set_words_; }
  /// A byte a value. There is a row for each heap of a batch, clear between batches, and one to spare.
  uint8_t* marks(size_t row) { return marks_.data() + row * mark_bytes_; }

  Witnesses witnesses;
  Lines<uint64_t> rows;         ///< What a program found: for each plane, a byte for each heap of the block.
  Lines<uint64_t> rare_sets;    ///< The rare keys that witnesses found. Word w of a heap is at w * kBlock + place.
  Lines<uint64_t> common_sets;  ///< The same for the common keys of a stride, in the narrow regime.
  /// For each heap of the block. In the sparse regimes, it has all the rare values below this. In the dense regime,
  /// its set has all the values below this that parts past the lag give.
  std::array<uint32_t, kBlock> known{};
  uint32_t sieved_from = 0;  ///< The least part that is not marked.
  std::vector<uint8_t> tiles;
  uint64_t work = 0;

 private:
  void restart(const Plan& plan);

  Lines<uint8_t> planes_;
  uint64_t first_heap_ = 0;  // The heap in column `window`.
  uint64_t recorded_ = 0;
  std::vector<uint64_t> options_;
  uint64_t* first_options_ = nullptr;
  ptrdiff_t set_words_ = 0;
  Lines<uint8_t> marks_;
  size_t mark_bytes_ = 0;
  bool stale_ = true;
  Reservation memory_;
};

template <class T>
void Worker::record(const Plan& plan, const T* g, uint64_t end) {
  const size_t plane_bytes = plan.shape.bytes;
  const uint32_t half = plan.top / 2;
  const std::array keys{plan.keys.of_value[0].data(), plan.keys.of_value[1].data()};
  const std::span<const uint32_t> delays = plan.delays;
  uint8_t* column = planes_.data() + (plan.shape.window + recorded_ - first_heap_);
  for (uint64_t heap = recorded_; heap < end; ++heap, ++column) {
    const uint32_t key = keys[heap % 2][g[heap]];
    if (key >= half) continue;
    uint8_t* const byte = column + key / kPlaneKeys * plane_bytes;
#pragma GCC unroll 1
    for (const uint32_t delay : delays) byte[delay] |= static_cast<uint8_t>(1U << key % kPlaneKeys);
  }
  recorded_ = std::max(recorded_, end);
}

}  // namespace nimber::kernel
