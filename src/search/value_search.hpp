// The plain search: memoised mex (Grundy, "Mathematics and games", 1939) over positions that are tuples of numbers.
//
// It keeps its own stack, as a game may be millions of moves deep. Moves may raise a number, so no order of positions
// is assumed, and a cycle is found and named. The smallest option is searched first: it usually needs the least, and
// then the larger ones find theirs known. That keeps the stack short even when every position has thousands of options.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "heap/values.hpp"
#include "nimber/error.hpp"
#include "search/tuple_table.hpp"

namespace nimber {

/// "3,4".
std::string spell(Tuple numbers);

/// The options of one position, in flat lists that are reused from call to call.
struct TupleOptions {
  struct Part {
    uint32_t first;
    uint32_t size;
    uint64_t copies;  ///< 1 or more.
  };

  std::vector<int64_t> numbers;
  std::vector<Part> parts;
  std::vector<uint32_t> ends;       ///< Where each option's parts end.
  std::vector<std::string> labels;  ///< The user's words for each option, if they were asked for.
  bool complete = true;             ///< False if the call was stopped with more to come.

  [[nodiscard]] Tuple of(const Part& part) const { return Tuple(numbers).subspan(part.first, part.size); }
  [[nodiscard]] std::span<const Part> option(size_t index) const {
    const uint32_t first = index == 0 ? 0 : ends[index - 1];
    return std::span(parts).subspan(first, ends[index] - first);
  }
  /// About what the lists take.
  [[nodiscard]] uint64_t bytes() const {
    return 16 * numbers.size() + 40 * ends.size() + 32 * parts.size() + 100 * uint64_t{labels.size()};
  }

  void end_option() { ends.push_back(static_cast<uint32_t>(parts.size())); }
  void clear();
};

/// Play can return to a position. Whoever can do without its ending catches this.
struct EndlessPlay : InputError {
  using InputError::InputError;
};

class ValueSearch {
 public:
  struct Subject {
    /// All of them; the result lasts until the next call.
    std::function<const TupleOptions&(Tuple, Budget&)> options;
    std::function<std::string(Tuple)> text;
    unsigned arity = 0;               ///< 1 for a heap game, and 0 if lengths vary.
    std::string origin = "the game";  ///< What the message of a cycle calls it.
    /// Every value above 0 is then given as 1, and a position is left at its first winning move. No option may have
    /// several parts.
    bool outcomes_only = false;
  };

  explicit ValueSearch(Subject game) : game_(std::move(game)) {}

  /// For a heap game, `table` holds values that need no search. If `may_give_up`, the result is empty when nearly
  /// every smaller heap turns out to be needed, as a table then does better. Values stay right if it throws.
  std::optional<uint32_t> value(Tuple position, const Values& table, bool may_give_up, Budget& budget);

  /// The value if it is known, with no search.
  [[nodiscard]] std::optional<uint32_t> recall(Tuple position, const Values& table) const;

  /// A heap past the table is then not searched if `loses` says that it is lost.
  void assume_losses(const std::function<bool(uint64_t)>& loses) { assumed_loss_ = loses; }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;
  static constexpr uint32_t kOnStack = UINT32_MAX - 1;

  using Node = TupleTable::Node;
  struct Frame {
    Node node;
    size_t first_record;
    size_t first_waiting;
  };

  uint16_t* grid_cell(Tuple position);
  uint32_t known_value(Tuple position, const Values& table, Node& node, Budget& budget);
  void count_memory(Budget& budget);
  Node intern(Tuple position, Budget& budget);

  uint32_t expand(Tuple position, const Values& table, Budget& budget);
  uint32_t close(size_t first_record);
  bool finish_stack(const Values& table, const std::function<bool()>& give_up, Budget& budget);
  void abandon_stack();
  [[noreturn]] void fail_with_cycle(Node again) const;

  Subject game_;
  std::function<bool(uint64_t)> assumed_loss_;
  TupleTable met_;

  // Once the table outgrows the cache, positions of small numbers also keep their value, plus 1, in a plain grid.
  std::vector<uint16_t> grid_;
  uint64_t grid_side_ = 0;

  std::vector<Frame> stack_;
  std::vector<uint32_t> records_;  // For each option: the XOR of its known parts, a count, and that many nodes.
  std::vector<Node> waiting_;      // Options still to be valued, the next one last.
  std::vector<int64_t> current_;
  std::vector<uint8_t> seen_;
  int64_t least_heap_ = 0;
  Reservation memory_;
};

}  // namespace nimber
