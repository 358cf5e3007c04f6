#include "search/transposition_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace nimber {

Pages allocate_pages(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  const size_t alignment = bytes < 2 * kHugePage ? 64 : kHugePage;
  void* pages = std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
  if (pages == nullptr) throw std::bad_alloc();
#ifdef __linux__
  if (alignment == kHugePage) madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, std::free};
}

// An eighth stays free for the stacks of options, and for the other games of a sum.
uint64_t room_for_table(uint64_t bytes, const Budget& budget) {
  return budget.memory_left() - std::min(budget.memory_left(), (budget.memory_left() + bytes) / 8);
}

uint64_t next_table_size(uint64_t bytes, const Budget& budget) {
  const uint64_t room = room_for_table(bytes, budget);
  const uint64_t usual = bytes * (bytes < uint64_t{1} << 20 ? 4 : 2);
  // The old table lives until the new one is filled, so the last step must come early to end near the limit.
  if (3 * usual <= room + bytes) return usual;
  return room >= bytes + bytes / 2 ? room : bytes;
}

}  // namespace nimber
