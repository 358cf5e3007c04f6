#include "formula/dense.hpp"

#include <bit>
#include <cstring>

#include "core/to_size.hpp"

namespace nimber::formula {
namespace {

constexpr uint64_t kMostDenseCells = uint64_t{1} << 29;

}  // namespace

DenseValues::DenseValues(const LinearRule& rule, Budget& budget) : sides_(rule.width, 0), current_(rule.width) {
  for (const Clause& clause : rule.clauses)
    clauses_.emplace_back(clause.conditions, first_variables(rule.width), clause.to, budget);
}

// The stack is emptied if the table must grow.
bool DenseValues::make_room(Tuple position, Budget& budget) {
  if (std::ranges::equal(position, sides_, std::less())) return true;
  const uint64_t most = std::min(kMostDenseCells, (budget.memory_left() + memory_->bytes()) / 12);
  Sides sides = sides_;
  // Odd sides keep a column from crowding one set of the cache.
  for (const int64_t share : {2, 8}) {
    for (size_t i = 0; i < sides.size(); ++i) {
      const int64_t number = std::min(position[i], Runs::kLargest);
      if (number >= sides_[i]) sides[i] = (std::max(number, sides_[i] + sides_[i] / share) + 1) | 1;
    }
    if (cell_count(sides) <= most) break;
  }
  if (cell_count(sides) > most) return false;
  abandon_stack();
  auto memory = std::make_unique<Reservation>();
  memory->resize(4 * cell_count(sides), budget);
  // Untouched pages of this cost nothing.
  decltype(cells_) cells(static_cast<uint32_t*>(std::calloc(to_size(cell_count(sides)), 4)), std::free);
  if (!cells) throw std::bad_alloc();
  const Grid wider{sides};
  Sides rows = sides_;
  rows.back() = 1;
  for (std::vector<int64_t> row(rows.size()); cells_;) {
    std::memcpy(&cells[wider.index(row)], cells_.get() + index(row.data()), 4 * static_cast<size_t>(sides_.back()));
    if (!advance(row, rows)) break;
  }
  const uint64_t copied = cell_count(sides_);
  sides_ = std::move(sides);
  cells_ = std::move(cells);
  memory_ = std::move(memory);
  budget.spend(copied);
  return true;
}

// Notes the values of a run of options, and stacks the parts that have none. False if it leaves the table.
bool DenseValues::read_run(Tuple first, Tuple step, int64_t count, Budget& budget) {
  const size_t width = sides_.size();
  parts_.clear();
  for (size_t part = 0; part < first.size(); part += width) {
    for (size_t i = 0; i < width; ++i) {
      if (std::max(first[part + i], first[part + i] + step[part + i] * (count - 1)) < sides_[i]) continue;
      outside_.resize(width);
      for (size_t j = 0; j < width; ++j)
        outside_[j] = std::max(first[part + j], first[part + j] + step[part + j] * (count - 1));
      return false;
    }
    parts_.emplace_back(index(&first[part]), count == 1 ? 0 : index(&step[part]));
  }
  const uint32_t* const cells = cells_.get();
  uint8_t* const seen = seen_.data();
  uint32_t known = kKnown;
  const auto read = [&](const auto& option) {
    for (int64_t i = 0; i < count; ++i) seen[option(i) % kOpen] = 1;
  };
  const auto part_at = [&](std::pair<int64_t, int64_t> part, int64_t i) {
    const uint32_t cell = cells[part.first + i * part.second];
    return known &= cell, cell;
  };
  if (parts_.size() == 1) {
    read([&, part = parts_[0]](int64_t i) { return part_at(part, i); });
  } else if (parts_.size() == 2) {
    read([&, left = parts_[0], right = parts_[1]](int64_t i) { return part_at(left, i) ^ part_at(right, i); });
  } else {
    read([&](int64_t i) {
      uint32_t sum = 0;
      for (const auto& part : parts_) sum ^= part_at(part, i);
      return sum;
    });
  }
  budget.spend(12 + static_cast<uint64_t>(count) * parts_.size());
  if (known != 0) return true;
  // The smallest comes first, as the larger ones then find their options known.
  for (const auto& [cell, stride] : parts_)
    stack_.push_back({stride < 0 ? cell + stride * (count - 1) : cell, std::abs(stride), count});
  const uint64_t bytes = 2 * sizeof(Pending) * uint64_t{stack_.capacity()};
  if (bytes > stack_memory_.bytes()) stack_memory_.resize(bytes, budget);
  return true;
}

void DenseValues::store(int64_t cell, uint32_t value) {
  cells_.get()[cell] = kKnown | value;
  if (2 * size_t{value} >= seen_.size()) seen_.resize(2 * std::bit_ceil(size_t{value} + 1));
}

// Values the position, or stacks what it needs. False if an option lies outside the table.
bool DenseValues::expand(Tuple position, Budget& budget) {
  budget.spend(30 + 5 * clauses_.size() + seen_.size() / 32);
  std::ranges::fill(seen_, 0);
  const size_t depth = stack_.size();
  for (Runs& runs : clauses_) {
    const auto read = [&](Tuple first, int64_t count) { return read_run(first, runs.step(), count, budget); };
    if (!runs.each(position, read, budget)) return false;
  }
  const auto* const mex = static_cast<const uint8_t*>(std::memchr(seen_.data(), 0, seen_.size()));
  if (stack_.size() == depth) store(index(position.data()), static_cast<uint32_t>(mex - seen_.data()));
  return true;
}

void DenseValues::abandon_stack() {
  for (const Pending& pending : stack_) {
    if (pending.is_open && cells_.get()[pending.cell] == kOpen) cells_.get()[pending.cell] = 0;
  }
  stack_.clear();
}

// Ends early if the table has had to grow.
void DenseValues::finish_stack(Budget& budget) {
  while (!stack_.empty()) {
    Pending& top = stack_.back();
    for (; top.count > 0 && cells_.get()[top.cell] >= kKnown; --top.count, top.cell += top.stride) top.is_open = false;
    if (top.count == 0) {
      stack_.pop_back();
      continue;
    }
    if (cells_.get()[top.cell] == kOpen && !top.is_open) throw NotLinear("play has a cycle");
    cells_.get()[top.cell] = kOpen;
    top.is_open = true;
    int64_t rest = top.cell;
    for (size_t i = sides_.size() - 1; i > 0; rest /= sides_[i--]) current_[i] = rest % sides_[i];
    current_[0] = rest;
    if (!expand(current_, budget) && !make_room(outside_, budget)) throw NotLinear("play leaves the table");
  }
}

std::optional<uint32_t> DenseValues::value(Tuple position, Budget& budget) {
  abandon_stack();
  if (!make_room(position, budget)) return std::nullopt;
  const auto cell = [&] { return cells_.get()[index(position.data())]; };
  // In a sweep its options are known, and it needs no stack.
  if (cell() < kKnown && !expand(position, budget)) stack_.clear();
  for (finish_stack(budget); cell() < kKnown; finish_stack(budget)) stack_.push_back({index(position.data()), 0, 1});
  return cell() - kKnown;
}

bool DenseValues::learn(Tuple position, uint32_t value, Budget& budget) {
  abandon_stack();
  return make_room(position, budget) && (store(index(position.data()), value), true);
}

}  // namespace nimber::formula
