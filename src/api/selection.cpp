#include "api/selection.hpp"

#include "core/limits.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"
#include "formula/sieve.hpp"

namespace nimber {
namespace {

constexpr uint64_t kFewPositions = 4096;  // No automaton or sieve is worth making for fewer.

bool walk_shell(std::vector<Natural>& numbers, size_t place, bool reached, const Natural& from, const Natural& largest,
                const TestPosition& use) {
  if (place == numbers.size()) return use(numbers);
  for (numbers[place] = reached || place + 1 < numbers.size() ? from : largest; numbers[place] <= largest;
       numbers[place] += 1) {
    if (!walk_shell(numbers, place + 1, reached || numbers[place] == largest, from, largest, use)) return false;
  }
  return true;
}

}  // namespace

Selection::Selection(Valuer& valuer, size_t width, const TableOptions& options, Budget& budget)
    : valuer_(valuer),
      width_(width),
      from_(valuer.range(options.from, options.to).from),
      to_(options.to),
      unordered_(options.unordered),
      budget_(budget),
      where_(options.where ? valuer.expression("--where", *options.where, lua::UserExpression::Gives::truth, width)
                           : nullptr),
      leading_(from_) {}

bool Selection::is_defined(const lua::UserExpression& expression, const formula::Automaton& set) {
  const formula::Automaton faulty =
      without(set, valuer_.solutions(expression.meaning().defined, width_, set.numeration), budget_);
  return formula::is_empty(faulty) || formula::Members(faulty, bounds(), unordered_, budget_).count(budget_) == 0;
}

const formula::Automaton* Selection::kept_set(formula::Numeration numeration) {
  constexpr uint64_t kWork = 2'000'000'000;
  if (width_ > formula::kMostNumbers || (where_ && where_->uses_values() && valuer_.formula(width_, true) == nullptr))
    return nullptr;
  if (!kept_.contains(numeration)) {
    std::optional<formula::Automaton> made;
    std::string obstacle = "it takes too much work";
    try {
      finishes_within(kWork, budget_, [&] {
        const formula::Automaton all = everything(numeration, formula::first_variables(width_), budget_);
        if (where_ && !is_defined(*where_, all)) throw formula::NotLinear("it has a fault somewhere in the range");
        made = where_ ? valuer_.solutions(where_->meaning().result, width_, numeration) : all;
      });
    } catch (const formula::NotLinear& error) {
      obstacle = error.what();
    }
    if (!made) obstacle_ = "--where cannot be followed by digits, as " + obstacle;
    kept_.emplace(numeration, std::move(made));
  }
  const std::optional<formula::Automaton>& own = kept_.at(numeration);
  return own ? &*own : nullptr;
}

// In the numeration that suits `where`.
const formula::Automaton* Selection::kept_set() try {
  const formula::Finder* values = where_->uses_values() ? valuer_.formula(width_, true) : nullptr;
  if (values != nullptr && values->trusted()->automaton) return kept_set(values->trusted()->automaton->numeration);
  return kept_set(where_->meaning().result.numeration().value_or(formula::kBinary));
} catch (const formula::NotLinear&) {
  return kept_set(formula::kBinary);
}

bool Selection::keeps(std::span<const Natural> position) {
  if (!where_) return true;
  // Lua's arithmetic would overflow.
  const formula::Automaton* set = std::ranges::max(position) > INT64_MAX / 4 ? kept_set() : nullptr;
  return set != nullptr ? accepts(*set, position, budget_) : where_->at(position, budget_) != 0;
}

Natural Selection::size() {
  Natural count = 1;
  for (size_t i = 0; i < width_; ++i) count = next_lists(count, i, to_ - from_ + 1, unordered_);
  if (!where_) return count;
  if (const formula::Automaton* set = count > kFewPositions ? kept_set() : nullptr)
    return formula::Members(*set, bounds(), unordered_, budget_).count(budget_);
  uint64_t kept = 0;
  each([&](std::span<const Natural> /*position*/) { ++kept; });
  return kept;
}

void Selection::each_member(const formula::Automaton& set, const UsePosition& use, bool in_order) {
  const formula::Members members(set, bounds(), unordered_, budget_);
  const Natural count = members.count(budget_);
  if (count > limit::kListedValues)
    throw InputError(fmt::format("{} positions pass the limit of {} taken one by one; count has no such limit", count,
                                 limit::kListedValues));
  // The digits of several numbers come interleaved, which is another order.
  const bool sorts = in_order && width_ > 1;
  std::vector<std::vector<Natural>> all;
  Reservation memory;
  if (sorts) memory.resize(count.capped() * width_ * (60 + to_.bit_length() / 8), budget_);
  total_ = count.capped();
  done_ = 0;
  const auto take = [&](std::span<const Natural> position) { leading_ = position[0], use(position), ++done_; };
  members.each(
      [&](std::span<const Natural> position) {
        return sorts ? void(all.emplace_back(position.begin(), position.end())) : take(position), true;
      },
      budget_);
  std::ranges::sort(all, [&](const auto& a, const auto& b) { return budget_.spend(20), a < b; });
  std::ranges::for_each(all, take);
}

void Selection::each(const UsePosition& use) {
  constexpr uint64_t kMany = 10'000'000;
  const Natural lists = all_lists(width_, from_, to_, unordered_);
  if (const formula::Automaton* set = where_ && lists > kMany ? kept_set() : nullptr) {
    if (lists > limit::kListedValues || size() * 50 < lists) return each_member(*set, use, true);
  }
  total_ = count_lists(width_, from_, to_, unordered_);
  done_ = 0;
  each_list(width_, from_, to_, unordered_, [&](std::span<const Natural> position) {
    budget_.reached("positions", done_, total_);
    budget_.spend(50 * width_);
    leading_ = position[0];
    if (keeps(position)) use(position);
    return ++done_, true;
  });
}

std::optional<formula::Automaton> Selection::lost_set() {
  const formula::Finder* found = valuer_.formula(width_, false);
  const formula::Automaton* kept = found != nullptr ? kept_set(found->trusted()->automaton->numeration) : nullptr;
  if (kept == nullptr) return std::nullopt;
  valuer_.note(*found);
  return both(*found->trusted()->automaton, *kept, budget_);
}

// False if there is no sieve, or the range is too small a corner of one.
bool Selection::each_sieved(const UsePosition& use) {
  if (!valuer_.decides_alone(width_) || all_lists(width_, from_, to_, false) < kFewPositions ||
      (to_ - from_ + 1).pow(width_) * 64 < (to_ + 1).pow(width_))
    return false;
  const formula::Sieve* sieve = valuer_.ruleset().sieve(width_, to_, valuer_.convention(), budget_);
  if (sieve == nullptr) return false;
  valuer_.note_decided();
  std::vector<Natural> numbers(width_);
  const auto least = static_cast<int64_t>(from_.capped());
  const auto most = static_cast<int64_t>(to_.capped());
  const auto take = [&](Tuple position) {
    const auto [low, high] = std::ranges::minmax(position);
    if (low < least || high > most || (unordered_ && !std::ranges::is_sorted(position))) return;
    std::ranges::copy(position, numbers.begin());
    leading_ = numbers[0];
    if (keeps(numbers)) use(numbers);
  };
  return sieve->each_lost(take, budget_), true;
}

void Selection::each_lost(const UsePosition& use, bool in_order) {
  leading_ = from_;
  total_ = 0;
  const auto if_kept = [&](std::span<const Natural> position) { keeps(position) ? use(position) : void(); };
  if (const std::optional<formula::Automaton> lost = lost_set()) return each_member(*lost, use, in_order);
  if (const formula::Finder* found = valuer_.formula(width_, false))
    return valuer_.note(*found), each_member(*found->trusted()->automaton, if_kept, in_order);
  if (valuer_.knows_lost_pairs(width_)) {
    // Only the first numbers need be walked.
    total_ = count_lists(1, from_, to_, false);
    for (done_ = 0; done_ < total_; ++done_) {
      budget_.reached("heaps", done_, total_);
      leading_ = from_ + done_;
      if (const auto pair = valuer_.lost_pair(leading_, from_, to_, unordered_)) if_kept(*pair);
    }
  } else if (!each_sieved(use)) {
    each([&](std::span<const Natural> position) { valuer_.loses(position) ? use(position) : void(); });
  }
}

std::string Selection::progress() const {
  return total_ == 0 ? "" : fmt::format(", after {} of {} positions", done_, total_);
}

Natural all_lists(uint64_t width, const Natural& from, const Natural& to, bool unordered) {
  Natural count = 1;
  for (uint64_t i = 0; i < width && count <= limit::kListedValues; ++i)
    count = next_lists(count, i, to - from + 1, unordered);
  return count;
}

uint64_t count_lists(size_t width, const Natural& from, const Natural& to, bool unordered) {
  if (const Natural count = all_lists(width, from, to, unordered); count <= limit::kListedValues) return count.capped();
  throw InputError(fmt::format("{} of {} to {} pass the limit of {} positions taken one by one", counted(width, "heap"),
                               from, to, limit::kListedValues));
}

void each_list(size_t width, const Natural& from, const Natural& to, bool unordered, const TestPosition& use) {
  std::vector<Natural> numbers(width, from);
  while (use(numbers)) {
    size_t place = width;
    while (place > 0 && numbers[place - 1] == to) --place;
    if (place == 0) return;
    numbers[place - 1] += 1;
    std::fill(numbers.begin() + static_cast<ptrdiff_t>(place), numbers.end(), unordered ? numbers[place - 1] : from);
  }
}

bool each_in_shell(size_t width, const Natural& from, const Natural& largest, const TestPosition& use) {
  std::vector<Natural> numbers(width);
  return walk_shell(numbers, 0, false, from, largest, use);
}

}  // namespace nimber
