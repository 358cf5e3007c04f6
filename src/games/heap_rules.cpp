#include "games/heap_rules.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace nimber {

std::string HeapRules::describe(const Natural& heap, Heaps left, size_t place) {
  const Natural taken = heap - std::accumulate(left.begin(), left.end(), Natural());
  const std::string where = place == 0 ? "the heap" : fmt::format("heap {}", place);
  const auto sizes = mapped(left, [](const Natural& part) { return brief(part); });
  const std::string change = fmt::format("({} → {})", heap, join(sizes, ", "));
  if (taken == 0) return fmt::format("split {} {}", where, change);
  return fmt::format("take {} from {}{} {}", taken, where, left.size() > 1 ? " and split it" : "", change);
}

std::optional<std::vector<Natural>> HeapRules::read_move(const Natural& heap, Phrase phrase) {
  if (phrase.use("all")) phrase.take = heap;
  if (!phrase.take && !phrase.to && phrase.numbers.size() == 1) {
    phrase.take = phrase.numbers[0];
    phrase.numbers.clear();
  }
  // Any other number must be this heap's size, as in "5 -> 2" and "take 3 from 5".
  if (phrase.from) phrase.numbers.push_back(*phrase.from);
  if (!phrase.words.empty() || std::ranges::count(phrase.numbers, heap) != std::ssize(phrase.numbers))
    return std::nullopt;
  if (!phrase.to) {
    if (!phrase.take || *phrase.take > heap) return std::nullopt;
    return std::vector{heap - *phrase.take};
  }
  std::vector<Natural> left = *phrase.to;
  if (left.empty() || (phrase.take && std::accumulate(left.begin(), left.end(), *phrase.take) != heap))
    return std::nullopt;
  std::erase(left, 0);
  if (left.empty()) left.emplace_back();
  return left;
}

std::string period_remark(const Sequence& sequence, const Natural& heap) {
  const Trusted<Repeat> pattern = sequence.trusted();
  if (!pattern || heap < std::max(pattern->preperiod + pattern->period, Natural(sequence.table().size()))) return {};
  const auto& [preperiod, period, saltus] = *pattern;
  const std::string rise = saltus == 0 ? "" : fmt::format(", plus {}", (heap - preperiod) / period * saltus);
  return fmt::format("from heap {} on, the values {}{} every {} heaps, so this has the value of heap {}{}.", preperiod,
                     pattern.is_assumed() ? "are assumed to " : "",
                     saltus == 0 ? "repeat" : fmt::format("rise by {}", saltus), period, pattern->first_like(heap),
                     rise);
}

std::string taking(const Natural& low, const std::optional<Natural>& high, Digit digit, size_t step) {
  if (digit.bits == 0) return {};
  const std::string_view test = !digit.leaves(1) ? "==" : digit.leaves(0) ? "<=" : "<";
  return fmt::format("for t = {}, {}, {} do if t {} n then move(n - t) end end ", low, high ? high->to_string() : "n",
                     step, test);
}

std::optional<Natural> HeapRules::amount_taken(const Natural& heap, Heaps left) {
  if (left.size() != 1 || left[0] >= heap) return std::nullopt;
  return heap - left[0];
}

}  // namespace nimber
