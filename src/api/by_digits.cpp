#include "api/by_digits.hpp"

#include "formula/finder.hpp"
#include "formula/members.hpp"

namespace nimber {

std::optional<std::map<Natural, Natural>> count_values(Valuer& valuer, const Natural& from, const Natural& to,
                                                       Budget& budget) {
  constexpr uint64_t kMostValues = 1000;
  const formula::Finder* found = valuer.formula(1, true);
  if (found == nullptr) return std::nullopt;
  std::optional<std::map<Natural, Natural>> counts;
  if (const auto& recurrence = found->trusted()->recurrence) {
    const auto below = recurrence->counts(from, budget);
    if (below) counts = recurrence->counts(to + 1, budget);
    for (const auto& [value, count] : counts ? *below : std::map<Natural, Natural>()) (*counts)[value] -= count;
  } else if (const formula::Automaton& values = *found->trusted()->automaton;
             formula::Members(values, {{from, to}, {0, kMostValues}}, false, budget).count(budget) > to - from) {
    counts.emplace();
    for (Natural value = 0, left = to - from + 1; left > 0; value += 1)
      left -= (*counts)[value] = formula::Members(values, {{from, to}, {value, value}}, false, budget).count(budget);
  }
  if (!counts) return std::nullopt;
  std::erase_if(*counts, [](const auto& entry) { return entry.second == 0; });
  valuer.note(*found);
  return counts;
}

}  // namespace nimber
