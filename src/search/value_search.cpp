#include "search/value_search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "nimber/error.hpp"

namespace nimber {

namespace {

constexpr size_t kCachedNodes = 1 << 12;
constexpr size_t kGridCells = 1 << 21;

}  // namespace

std::string spell(Tuple numbers) {
  std::string text;
  for (const int64_t number : numbers) text.append(text.empty() ? "" : ",").append(std::to_string(number));
  return text;
}

void TupleOptions::clear() {
  numbers.clear();
  parts.clear();
  ends.clear();
  labels.clear();
  complete = true;
}

// Twice the size, as a vector that grows has two copies for a moment.
void ValueSearch::count_memory(Budget& budget) {
  const uint64_t bytes =
      2 * (grid_.size() + met_.bytes() + 4 * (records_.size() + waiting_.size()) + sizeof(Frame) * stack_.size());
  if (bytes > memory_.bytes()) memory_.resize(bytes + bytes / 16, budget);
}

ValueSearch::Node ValueSearch::intern(Tuple position, Budget& budget) {
  if (const Node known = met_.find(position); known != 0) return known;
  count_memory(budget);
  if (!position.empty()) least_heap_ = std::min(least_heap_, position[0]);
  return met_.add(position, kUnknown);
}

// Null if the position lies outside the grid.
uint16_t* ValueSearch::grid_cell(Tuple position) {
  if (grid_.empty()) return nullptr;
  uint64_t index = 0;
  for (const int64_t number : position) {
    if (static_cast<uint64_t>(number) >= grid_side_) return nullptr;
    index = index * grid_side_ + static_cast<uint64_t>(number);
  }
  return &grid_[to_size(index)];
}

// kUnknown or kOnStack, with `node` set, if the position is still to be valued.
uint32_t ValueSearch::known_value(Tuple position, const Values& table, Node& node, Budget& budget) {
  if (position.size() == 1 && position[0] >= 0) {
    const auto heap = static_cast<uint64_t>(position[0]);
    if (heap < table.size()) return table[heap];
    if (assumed_loss_ && assumed_loss_(heap)) return 0;
  }
  uint16_t* cell = grid_cell(position);
  if (cell != nullptr && *cell != 0) return *cell - 1U;
  node = intern(position, budget);
  if (cell != nullptr && met_.state(node) < UINT16_MAX) *cell = static_cast<uint16_t>(met_.state(node) + 1);
  return met_.state(node);
}

// The value, if every option is known. Otherwise kUnknown, with the position left on the stack.
uint32_t ValueSearch::expand(Tuple position, const Values& table, Budget& budget) {
  const TupleOptions& options = game_.options(position, budget);
  assert(options.complete || game_.outcomes_only);
  budget.spend(30 * options.parts.size());
  if (grid_.empty() && met_.size() > kCachedNodes && game_.arity > 0 && budget.memory_left() > 16 * kGridCells) {
    grid_side_ = static_cast<uint64_t>(std::pow(kGridCells - 1, 1.0 / game_.arity));
    grid_.resize(kGridCells);
  }
  if (met_.size() > kCachedNodes && options.parts.size() > 4 && grid_cell(position) == nullptr) {
    for (const TupleOptions::Part& part : options.parts) met_.prefetch_slot(options.of(part));
    for (const TupleOptions::Part& part : options.parts) met_.prefetch_node(options.of(part));
  }
  const size_t first_record = records_.size();
  const size_t first_waiting = waiting_.size();
  for (size_t i = 0; i < options.ends.size(); ++i) {
    const size_t record = records_.size();
    records_.push_back(0);
    records_.push_back(0);
    for (const TupleOptions::Part& part : options.option(i)) {
      Node node = 0;
      const uint32_t known = known_value(options.of(part), table, node, budget);
      // An even number of copies cancels, but only if the game ends, so it is searched all the same.
      if (known >= kOnStack) waiting_.push_back(node);
      if (part.copies % 2 == 0) continue;
      if (known < kOnStack) {
        records_[record] ^= known;
      } else {
        ++records_[record + 1];
        records_.push_back(node);
      }
    }
    if (game_.outcomes_only && records_[record] == 0 && records_[record + 1] == 0) {
      records_.resize(first_record);
      waiting_.resize(first_waiting);
      return 1;
    }
  }
  if (waiting_.size() == first_waiting) return close(first_record);

  const auto size = [&](Node node) {
    return std::accumulate(met_.numbers(node).begin(), met_.numbers(node).end(), 0.0);
  };
  std::ranges::sort(std::span(waiting_).subspan(first_waiting), std::greater{}, size);
  count_memory(budget);
  stack_.push_back({intern(position, budget), first_record, first_waiting});
  met_.set_state(stack_.back().node, kOnStack);
  return kUnknown;
}

// Takes the last records off, and gives their mex.
uint32_t ValueSearch::close(size_t first_record) {
  seen_.assign((records_.size() - first_record) / 2 + 1, 0);
  for (size_t at = first_record; at < records_.size();) {
    uint32_t sum = records_[at];
    const size_t end = at + 2 + records_[at + 1];
    for (at += 2; at < end; ++at) sum ^= met_.state(records_[at]);
    if (sum < seen_.size()) seen_[sum] = 1;
  }
  records_.resize(first_record);
  return game_.outcomes_only ? seen_[0] : static_cast<uint32_t>(std::ranges::find(seen_, 0) - seen_.begin());
}

bool ValueSearch::finish_stack(const Values& table, const std::function<bool()>& give_up, Budget& budget) {
  while (!stack_.empty()) {
    const Frame frame = stack_.back();
    if (waiting_.size() == frame.first_waiting) {
      met_.set_state(frame.node, close(frame.first_record));
      stack_.pop_back();
      continue;
    }
    const Node next = waiting_.back();
    if (met_.state(next) == kOnStack) fail_with_cycle(next);
    if (met_.state(next) != kUnknown) {
      waiting_.resize(game_.outcomes_only && met_.state(next) == 0 ? frame.first_waiting : waiting_.size() - 1);
      continue;
    }
    if (give_up()) return false;
    if (stack_.size() >= limit::kRuleDepth) {
      throw Undecided(fmt::format("a line of play passed the limit of {} moves, at ({})", limit::kRuleDepth,
                                  shorten(game_.text(met_.numbers(next)), 60)));
    }
    budget.reached("positions", met_.size());
    current_.assign(met_.numbers(next).begin(), met_.numbers(next).end());
    if (const uint32_t found = expand(current_, table, budget); found != kUnknown) met_.set_state(next, found);
  }
  return true;
}

std::optional<uint32_t> ValueSearch::recall(Tuple position, const Values& table) const {
  if (position.size() == 1 && static_cast<uint64_t>(position[0]) < table.size())
    return table[static_cast<uint64_t>(position[0])];
  const Node node = met_.find(position);
  return node != 0 && met_.state(node) < kOnStack ? std::optional(met_.state(node)) : std::nullopt;
}

void ValueSearch::abandon_stack() {
  for (const Frame& frame : stack_) met_.set_state(frame.node, kUnknown);
  stack_.clear();
  records_.clear();
  waiting_.clear();
}

std::optional<uint32_t> ValueSearch::value(Tuple position, const Values& table, bool may_give_up, Budget& budget) {
  assert(game_.arity == 1 || (table.size() == 0 && !may_give_up));
  abandon_stack();
  if (const Node known = met_.find(position); known != 0 && met_.state(known) != kUnknown) return met_.state(known);
  const size_t before = met_.size();
  least_heap_ = INT64_MAX;
  if (const uint32_t found = expand(position, table, budget); found != kUnknown) {
    // A heap that extends the table is remembered there.
    if (game_.arity != 1 || static_cast<uint64_t>(position[0]) != table.size())
      met_.set_state(intern(position, budget), found);
    return found;
  }
  const Node root = stack_.back().node;
  const auto give_up = [&] {
    const auto met = static_cast<int64_t>(met_.size() - before);
    return may_give_up && !assumed_loss_ && met > 1 << 14 && position[0] <= 128 * met && position[0] > least_heap_ &&
           position[0] - least_heap_ <= 8 * met;
  };
  return finish_stack(table, give_up, budget) ? std::optional(met_.state(root)) : std::nullopt;
}

void ValueSearch::fail_with_cycle(Node again) const {
  constexpr ptrdiff_t kShownEnds = 10;
  const auto first = std::ranges::find(stack_, again, &Frame::node);
  const auto text = [&](Node node) {
    const std::string spelt = shorten(game_.text(met_.numbers(node)), 60);
    return game_.arity == 1 ? spelt : "(" + spelt + ")";
  };
  std::string path;
  for (auto frame = first; frame != stack_.end(); ++frame) {
    if (frame - first < kShownEnds || stack_.end() - frame <= kShownEnds) {
      path += text(frame->node) + " → ";
    } else if (frame - first == kShownEnds) {
      path += "… → ";
    }
  }
  throw EndlessPlay(fmt::format("{} has a cycle of {}, so play need not end: {}{}", game_.origin,
                                counted(static_cast<uint64_t>(stack_.end() - first), "move"), path, text(again)));
}

}  // namespace nimber
