// The table that the threads of a search share: for each piece, the values that it may still have.
//
// A quarter of it is for pieces whose value is known. They are few, and most questions need no others, so their part
// stays nearer the processor. The rest holds all other facts, and any value that found no room. A piece has one bucket
// in each part, which for keys of one word is one cache line:
//
//   | version | 5 x (work: 5 bits, candidates: 27 bits) | 5 x key |
//
// Whole keys are compared. A writer makes the version odd while it works, and a reader that sees it change tries
// again, so reading writes nothing. A full bucket gives up the piece that took the least work.
#pragma once

#include <span>
#include <utility>

#include "core/to_size.hpp"
#include "nimber/budget.hpp"
#include "search/space.hpp"

namespace nimber {

using Pages = std::unique_ptr<void, void (*)(void*)>;
/// Aligned to a cache line, and in huge pages where the system has them: nearly every look-up misses the caches.
Pages allocate_pages(size_t bytes);

/// The most that a table of `bytes` can take while the old one lives.
uint64_t room_for_table(uint64_t bytes, const Budget& budget);
/// The bytes that a table of `bytes` should grow to; no more than `bytes` if the budget has no room.
uint64_t next_table_size(uint64_t bytes, const Budget& budget);

/// Candidates, and above them the number of bits in the count of positions that it took to find them. Never 0.
using Fact = uint32_t;

constexpr Fact make_fact(Candidates candidates, uint64_t work) {
  return static_cast<Fact>(std::bit_width(std::min<uint64_t>(work, 1 << 30))) << (kLarge + 1) | candidates;
}

template <size_t W>
class TranspositionTable {
 public:
  enum Part : uint8_t { kValues, kRest };

  void prefetch(Part part, const Key<W>& key) const { __builtin_prefetch(&bucket_of(part, key)); }
  [[nodiscard]] Candidates find(Part part, const Key<W>& key) const { return bucket_of(part, key).find(key); }
  [[nodiscard]] Candidates find(const Key<W>& key) const { return find(kValues, key) & find(kRest, key); }

  /// Narrows what is known of a piece. `shared` says whether other threads may be at work. Returns the load to `count`.
  unsigned store(const Key<W>& key, Fact fact, bool shared) {
    Entry entry{key, fact};
    if (!is_exact(fact & kAnyValue)) return bucket_of(kRest, key).put(entry, shared) ? 1 : 0;
    if (!bucket_of(kValues, key).put(entry, shared)) return 0;
    if (entry.fact != 0) bucket_of(kRest, entry.key).put(entry, shared);
    return kParts - 1;
  }

  /// Threads report their loads in batches.
  void count(uint64_t load) { load_.fetch_add(load, std::memory_order_relaxed); }
  /// 0 until the first `grow` or `resize`, and nothing may be found or stored before that.
  [[nodiscard]] uint64_t bytes() const { return uint64_t{size_} * kParts * sizeof(Bucket); }

  [[nodiscard]] bool should_grow(const Budget& budget) const {
    return load_.load(std::memory_order_relaxed) >= uint64_t{size_} * kParts * (kSlots - 1) &&
           (size_ == 0 || next_table_size(bytes(), budget) > bytes());
  }

  // No other thread may be using the table during the next three.

  void grow(Budget& budget) { resize(next_table_size(bytes(), budget), budget); }

  /// If this throws, the table is as it was.
  void resize(uint64_t wanted_bytes, Budget& budget) {
    TranspositionTable next;
    next.size_ = to_size(std::max(kLeastSize, wanted_bytes / kParts / sizeof(Bucket)));
    next.memory_.resize(next.bytes(), budget);
    next.pages_ = allocate_pages(to_size(next.bytes()));
    next.buckets_ = static_cast<Bucket*>(next.pages_.get());
    for (size_t i = 0; i < kParts * next.size_; ++i) {
      budget.spend(30);
      std::construct_at(next.buckets_ + i);
    }
    // Buckets keep their order, so both tables are walked from end to end.
    each([&](const Key<W>& key, Fact fact) {
      budget.spend(20);
      next.store(key, fact, false);
    });
    pages_ = std::move(next.pages_);
    buckets_ = next.buckets_;
    size_ = next.size_;
    next.memory_.resize(0, budget);
    memory_.resize(bytes(), budget);
  }

  /// Calls `visit` with each key and its fact. A key may come twice.
  template <class Visit>
  void each(Visit visit) const {
    for (const Bucket& bucket : std::span(buckets_, kParts * size_)) {
      for (size_t slot = 0; slot < kSlots && bucket.facts[slot] != 0; ++slot)
        visit(bucket.key(slot), bucket.facts[slot].load());
    }
  }

 private:
  static constexpr size_t kSlots = 5;
  static constexpr unsigned kParts = 4;  // Of equal size. The first is kValues.
  static constexpr uint64_t kLeastSize = 4;

  struct Entry {
    Key<W> key;
    Fact fact;
  };

  struct Bucket {
    std::atomic<uint32_t> version;
    std::array<std::atomic<Fact>, kSlots> facts;  // 0 in an empty slot. Those come last.
    std::array<std::atomic<uint64_t>, kSlots * W> keys;

    [[nodiscard]] Key<W> key(size_t slot) const {
      Key<W> found;
      for (size_t i = 0; i < W; ++i) found.words[i] = keys[slot * W + i].load(std::memory_order_acquire);
      return found;
    }

    // With no branch to mispredict. The first match counts, as an empty slot has the key 0.
    [[nodiscard]] Candidates find(const Key<W> wanted) const {
      for (;;) {
        const uint32_t before = version.load(std::memory_order_acquire);
        uint32_t matches = 0;
#pragma GCC unroll 5
        for (size_t slot = 1; slot <= kSlots; ++slot) matches += matches + uint32_t{key(kSlots - slot) == wanted};
        const auto slot = static_cast<size_t>(std::countr_zero(matches | 256) & 7);
        const Fact fact = facts[slot].load(std::memory_order_acquire) & (0U - uint32_t{matches != 0});
        if (before % 2 == 0 && version.load(std::memory_order_relaxed) == before) [[likely]]
          return (fact | (0U - uint32_t{fact == 0})) & kAnyValue;
      }
    }

    // False if the piece was there already. Otherwise `entry` becomes what its slot held.
    bool put(Entry& entry, bool shared) {
      if (!shared) return put(entry);
      uint32_t before = version.load(std::memory_order_relaxed) & ~1U;
      while (!version.compare_exchange_weak(before, before + 1, std::memory_order_acquire)) before &= ~1U;
      const bool added = put(entry);
      version.store(before + 2, std::memory_order_release);
      return added;
    }

    bool put(Entry& entry) {
      size_t weakest = 0;
      Fact weakest_fact = UINT32_MAX;
      for (size_t slot = 0; slot < kSlots && weakest_fact != 0; ++slot) {
        const Fact old = facts[slot].load(std::memory_order_relaxed);
        if (old != 0 && key(slot) == entry.key) {
          facts[slot].store((std::max(old, entry.fact) & ~kAnyValue) | (old & entry.fact & kAnyValue),
                            std::memory_order_release);
          return false;
        }
        if (old < weakest_fact) weakest = slot, weakest_fact = old;
      }
      const Entry added = std::exchange(entry, {key(weakest), weakest_fact});
      for (size_t i = 0; i < W; ++i) keys[weakest * W + i].store(added.key.words[i], std::memory_order_release);
      facts[weakest].store(added.fact, std::memory_order_release);
      return true;
    }
  };

  [[nodiscard]] Bucket& bucket_of(Part part, const Key<W>& key) const {
    const size_t size = part == kValues ? size_ : (kParts - 1) * size_;
    return buckets_[part * size_ + static_cast<size_t>(static_cast<__uint128_t>(key.hash()) * size >> 64)];
  }

  Bucket* buckets_ = nullptr;
  size_t size_ = 0;  // The buckets of kValues.
  Pages pages_{nullptr, nullptr};
  Reservation memory_;
  alignas(64) std::atomic<uint64_t> load_ = 0;
};

}  // namespace nimber
