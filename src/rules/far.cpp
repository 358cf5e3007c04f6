// A rule where its text cannot be run: past Lua's numbers, or with more options than can be listed. Its clauses then
// give the moves, and its formulas the values.
#include <random>
#include <set>

#include "core/portion.hpp"
#include "core/text.hpp"
#include "rules/rule.hpp"

namespace nimber::rules {
namespace {

constexpr uint64_t kRunWork = 20'000'000;  // Nanoseconds that one run of the text may take.
constexpr size_t kRunOptions = 100'000;
constexpr size_t kMostHeaps = 3;  // That a move of a code in disguise leaves.

using Option = std::vector<int64_t>;

// The sorted options of one position, from the rule itself. Each is its parts' numbers.
std::set<Option> listed_options(const TupleOptions& options) {
  std::set<Option> all;
  for (size_t index = 0; index < options.ends.size(); ++index) {
    Option numbers;
    for (const TupleOptions::Part& part : options.option(index)) {
      for (uint64_t copy = 0; copy < std::min<uint64_t>(part.copies, kMostHeaps + 1); ++copy)
        numbers.insert(numbers.end(), options.of(part).begin(), options.of(part).end());
    }
    all.insert(std::move(numbers));
  }
  return all;
}

}  // namespace

// Every small position is tried, and then ever fewer larger ones, for as long as that is cheap.
formula::LinearRule checked_clauses(Source& source, size_t count, Budget& budget) {
  constexpr uint64_t kWork = 3'000'000;
  constexpr uint64_t kMostPositions = 400;
  const formula::LinearRule rule = source.clauses(count, budget);
  const formula::OptionScan scan(rule);
  const auto agrees_at = [&](Tuple position) {
    std::set<Option> ours;
    scan.each(
        position, [&](Tuple option) { return budget.spend(200), ours.emplace(option.begin(), option.end()), true; },
        budget);
    const TupleOptions& theirs = source.run(position, ours.size() + kRunOptions, Want::moves, budget, nullptr);
    if (theirs.complete && listed_options(theirs) != ours)
      throw formula::NotLinear(fmt::format("its clauses and its text disagree at ({})", spell(position)));
  };
  try {
    finishes_within(kWork, budget, [&] {
      Option position(count);
      const formula::Sides corner(count, count <= 3 ? 3 : 2);
      while (agrees_at(position), formula::advance(position, corner)) {
      }
      std::minstd_rand random;
      for (uint64_t tried = 0; tried < kMostPositions; ++tried) {
        for (int64_t& number : position)
          number = static_cast<int64_t>(count == 1 ? tried : random() % (2 + (random() % 2 == 0 ? tried / 6 : 6)));
        agrees_at(position);
      }
    });
  } catch (const InputError& error) {
    throw formula::NotLinear(std::string(error.what()).substr(0, std::string_view(error.what()).find('\n')));
  }
  return rule;
}

bool Rule::unmask(Budget& budget) {
  if (twin_) return true;
  const std::optional<Code>& code = formulas_.code(budget);
  if (!code) return false;
  twin_ = make_code(*code, code->text());
  sequence_ = {twin_, twin_->sequence()};
  own_traits().misere_nim = twin_->traits().misere_nim;
  return true;
}

formula::Finder* Rule::value_formula(size_t count) const {
  return twin_ ? nullptr : formulas_.known({static_cast<formula::Variable>(count), Convention::normal, true});
}

const formula::OptionScan* RuleGame::far_options(Budget& budget) const {
  constexpr uint64_t kMostNear = 10'000'000;
  if (far_) return *far_;
  Rule& own = rule();
  const Natural largest = numbers().empty() ? 0 : std::ranges::max(numbers());
  const formula::OptionScan* scan = largest <= own.near_ ? nullptr : own.formulas_.options(numbers().size(), budget);
  bool runs = false;
  try {
    if (scan != nullptr)
      finishes_within(kRunWork, budget, [&] {
        runs = own.source()
                   .run(own.engine_->encode(position_.numbers), kRunOptions, Want::moves, budget, nullptr)
                   .complete;
      });
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it has no fault but that Lua's numbers end.
  }
  if (runs && largest < kMostNear) own.near_ = 2 * largest.capped();
  return *(far_ = runs ? nullptr : scan);
}

Positions RuleGame::as_positions(std::span<const Natural> numbers) const {
  Positions left;
  for (; !numbers.empty(); numbers = numbers.subspan(position_.numbers.size()))
    left.push_back({{numbers.begin(), numbers.begin() + std::ssize(position_.numbers)}});
  return left;
}

// The parts may come in any order.
bool RuleGame::clauses_allow(const formula::OptionScan& scan, Positions left, Budget& budget) const {
  constexpr size_t kMostParts = 7;
  if (left.size() > kMostParts) return false;
  std::ranges::sort(left);
  do {
    std::vector<Natural> numbers;
    for (const Position& part : left) {
      if (part.copies != 1 || part.numbers.size() != position_.numbers.size()) return false;
      numbers.insert(numbers.end(), part.numbers.begin(), part.numbers.end());
    }
    if (scan.allows(position_.numbers, numbers, budget)) return true;
  } while (std::ranges::next_permutation(left).found);
  return false;
}

std::optional<bool> RuleGame::far_moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const {
  const formula::OptionScan* scan = far_options(budget);
  if (scan == nullptr) return std::nullopt;
  Rule& own = rule();
  std::set<Positions> seen;
  const auto offer = [&](const Positions& left) {
    return !seen.insert(canonical(left)).second || visit(own.make_parts(left));
  };
  if (own.twin_) {
    // The rule may write empty heaps that the code does not.
    const auto respell = [&](const Parts& heaps) {
      Positions left;
      for (const GamePtr& heap : heaps) {
        if (*heap->heap() > 0) left.push_back({{*heap->heap()}});
      }
      while (left.size() < kMostHeaps && !clauses_allow(*scan, left, budget)) left.insert(left.begin(), {{0}});
      return offer(left);
    };
    return own.twin_->from_numbers(position_.numbers)->moves_to(value, respell, budget);
  }
  formula::Finder* const finder = own.value_formula(position_.numbers.size());
  if (finder != nullptr && finder->gives_moves())
    return finder->each_move(
        position_.numbers, value, [&](std::span<const Natural> left) { return offer(as_positions(left)); }, budget);
  if (finder != nullptr && finder->trusted()->recurrence && heap() != nullptr) {
    const auto if_allowed = [&](const Natural& left) {
      return !clauses_allow(*scan, {{{left}}}, budget) || offer({{{left}}});
    };
    if (!finder->trusted()->recurrence->heaps_of_value(value, *heap(), if_allowed, budget)) return false;
  }
  // With no formula to list them, the options are valued one by one.
  size_t tried = 0;
  const auto if_fits = [&](std::span<const Natural> numbers) {
    if (finder != nullptr && ++tried > kRunOptions / 10) throw Undecided("its options are too many to try one by one");
    const Positions left = as_positions(numbers);
    Natural sum;
    for (const Position& part : left) sum ^= own.value(part.numbers, budget).value;
    return sum != value || offer(left);
  };
  return scan->each<Natural>(position_.numbers, if_fits, budget);
}

}  // namespace nimber::rules
