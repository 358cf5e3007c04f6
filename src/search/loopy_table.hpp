// Generalised values of positions that are tuples of numbers, where play may cycle.
//
// Each new position brings a batch: all that it reaches and that is not yet known. No earlier batch leads into it, so
// it is solved alone, with Nim heaps standing in for the positions that were solved before.
#pragma once

#include "search/retrograde.hpp"
#include "search/value_search.hpp"

namespace nimber {

class LoopyTable {
 public:
  struct Subject {
    /// All of them; the result lasts until the next call of either function.
    std::function<const TupleOptions&(Tuple, Budget&)> options;
    /// The value of a part of an option that is not one position. Play in it must end.
    std::function<uint32_t(Tuple, Budget&)> part_value;
  };

  explicit LoopyTable(Subject game) : game_(std::move(game)) {}

  /// Throws Undecided if the budget ends before play from there is seen to stay among finitely many positions.
  LoopyValue value(Tuple position, Budget& budget);

 private:
  class Batch;
  struct Entry {
    LoopyValue value;
    size_t reached_end;  // In `reached_`, where the last entry's end is its start.
  };

  Subject game_;
  TupleTable known_;  // Gives the place of an entry, from 1.
  std::vector<Entry> entries_{{{}, 0}};
  std::vector<uint32_t> reached_;  // For an infinite value, the finite ones of its options, which are all that matter.
  uint32_t counters_ = 0;          // Each batch counts on from the last, so that a move out of it is always progress.
  Reservation memory_;
};

}  // namespace nimber
