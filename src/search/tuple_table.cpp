#include "search/tuple_table.hpp"

#include <algorithm>

#include "nimber/error.hpp"

namespace nimber {

size_t TupleTable::slot_of(Tuple position) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = home_of(position);
  const auto same = [](int64_t a, int64_t b) { return a == b; };  // Spares a call of memcmp for two or three words.
  while (slots_[slot] != 0 && !std::ranges::equal(numbers(slots_[slot]), position, same)) slot = (slot + 1) & mask;
  return slot;
}

TupleTable::Node TupleTable::add(Tuple position, uint32_t state) {
  if (words_.size() + position.size() >= UINT32_MAX) throw Undecided("the search passed the size of its table");
  const auto node = static_cast<Node>(words_.size());
  slots_[slot_of(position)] = node;
  words_.push_back(static_cast<int64_t>(position.size()) << 32 | state);
  words_.insert(words_.end(), position.begin(), position.end());
  if (4 * ++nodes_ > slots_.size()) {
    slots_ = std::vector<Node>(2 * slots_.size());
    for (Node old = 1; old < words_.size(); old += static_cast<Node>(numbers(old).size()) + 1)
      slots_[slot_of(numbers(old))] = old;
  }
  return node;
}

}  // namespace nimber
