// A hash table from tuples of numbers to 32 bits, in two flat lists, so that millions are quick to make and to free.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nimber {

/// One position.
using Tuple = std::span<const int64_t>;

inline uint64_t hash_of(Tuple position) {
  uint64_t hash = position.size() + 0x2545F4914F6CDD1D;
  for (const int64_t number : position) {
    hash = (hash ^ static_cast<uint64_t>(number)) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash;
}

class TupleTable {
 public:
  /// A place in the list of words: one word with its length above its state, and then its numbers. 0 is none.
  using Node = uint32_t;

  [[nodiscard]] Node find(Tuple position) const { return slots_[slot_of(position)]; }
  /// It must be new, and lie outside this table. Throws Undecided if the table is full.
  Node add(Tuple position, uint32_t state);

  [[nodiscard]] uint32_t state(Node node) const { return static_cast<uint32_t>(words_[node]); }
  void set_state(Node node, uint32_t state) { words_[node] = (words_[node] & ~int64_t{UINT32_MAX}) | state; }
  /// Valid until the next `add`.
  [[nodiscard]] Tuple numbers(Node node) const {
    return Tuple(words_).subspan(node + 1, static_cast<size_t>(words_[node] >> 32));
  }

  [[nodiscard]] size_t size() const { return nodes_; }
  [[nodiscard]] uint64_t bytes() const { return 8 * uint64_t{words_.size()} + 4 * uint64_t{slots_.size()}; }

  /// A look-up waits for two reads, the slot and then the node. Asked for ahead, the waits of several overlap.
  void prefetch_slot(Tuple position) const { __builtin_prefetch(&slots_[home_of(position)]); }
  void prefetch_node(Tuple position) const { __builtin_prefetch(&words_[slots_[home_of(position)]]); }

 private:
  [[nodiscard]] size_t home_of(Tuple position) const { return hash_of(position) & (slots_.size() - 1); }
  [[nodiscard]] size_t slot_of(Tuple position) const;

  std::vector<int64_t> words_{0};
  std::vector<Node> slots_ = std::vector<Node>(64);  // Open addressing.
  size_t nodes_ = 0;
};

}  // namespace nimber
