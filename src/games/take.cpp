// Subtraction games: take an amount that lies in a set.

#include "core/limits.hpp"
#include "games/heap_rules.hpp"
#include "heap/method.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

bool is_range(const Amounts& amounts) { return amounts.finite() && amounts.spans().size() == 1; }

std::optional<Natural> base_of_powers(const Amounts& amounts) {
  return amounts.spans().empty() && amounts.named().size() == 1 ? amounts.named()[0].base : std::nullopt;
}

std::shared_ptr<Sequence> values_of(const Amounts& amounts) {
  if (is_range(amounts)) {
    const Natural low = amounts.spans()[0].low;
    const Natural period = low + amounts.spans()[0].high;
    return formula_sequence([=](const Natural& heap) { return heap % period / low; }, {0, period, 0},
                            low == 1 ? fmt::format("g(n) = n mod {}", period)
                                     : fmt::format("g(n) = (n mod {}) / {}, rounded down", period, low),
                            low);
  }
  const std::optional<Natural> base = base_of_powers(amounts);
  if (!base) {
    const Natural most = amounts.spans().empty() ? 0 : amounts.spans().back().high;
    if (!amounts.finite() || most >= limit::kTableHeaps) return computed_sequence(subtraction_method(amounts));
    return computed_sequence(subtraction_method(amounts), std::make_shared<PeriodTheorem>(most.capped(), 1, 0));
  }
  if (base->bit(0)) {
    return formula_sequence([](const Natural& heap) { return heap % 2; }, {0, 2, 0},
                            "g(n) = n mod 2, as every amount is odd");
  }
  // Every power is 1 or -1 modulo base + 1, so the residues form an odd cycle, which takes three values.
  const Natural period = *base + 1;
  const auto formula = [=](const Natural& heap) { return (heap + 1) % period == 0 ? 2 : heap % period % 2; };
  return formula_sequence(formula, {0, period, 0},
                          fmt::format("with r = n mod {}, g(n) = 2 if r = {}, else r mod 2", period, *base));
}

class Take : public HeapRules {
 public:
  Take(Amounts amounts, Title title) : HeapRules(std::move(title), values_of(amounts)), amounts_(std::move(amounts)) {}

  [[nodiscard]] bool options(const Natural& heap, const Visit<Natural>& visit) const {
    for (auto amount = amounts_.at_least(1); amount && *amount <= heap; amount = amounts_.at_least(*amount + 1)) {
      if (!visit_one(visit, heap - *amount)) return false;
    }
    return true;
  }

  [[nodiscard]] Traits traits() const {
    Traits traits{.has_formula = is_range(amounts_) || base_of_powers(amounts_), .misere_nim = true};
    if (amounts_.finite()) traits.octal_most_taken = amounts_.spans().empty() ? 0 : amounts_.spans().back().high;
    if (!amounts_.finite() || *traits.octal_most_taken > INT64_MAX) return traits;
    traits.lua = [spans = amounts_.spans()](size_t /*numbers*/) {
      std::string text;
      for (const auto& [low, high] : spans) text += taking(low, high);
      return rule_of(text);
    };
    return traits;
  }

  [[nodiscard]] bool allows(const Natural& heap, Heaps left) const {
    const std::optional<Natural> amount = amount_taken(heap, left);
    return amount && amounts_.contains(*amount);
  }

  bool moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit, Budget& budget) const {
    if (is_range(amounts_)) return range_moves_to(heap, wanted, visit);
    return options(heap, [&](Heaps left) { return value_of(left[0], budget) != wanted || visit(left); });
  }

 private:
  // Each period has one run of heaps of the wanted value, and a move reaches less than a period back.
  [[nodiscard]] bool range_moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit) const {
    const auto& [low, high] = amounts_.spans()[0];
    if (heap < low) return true;
    const Natural period = low + high;
    const Natural least = heap - std::min(heap, high);
    for (Natural round = (heap - low) / period + 1; round * period > least; round -= 1) {
      const Natural first = (round - 1) * period + wanted * low;
      for (Natural left = std::min({first + low, round * period, heap - low + 1}); left > std::max(first, least);
           left -= 1) {
        if (!visit_one(visit, left - 1)) return false;
      }
    }
    return true;
  }

  Amounts amounts_;
};

}  // namespace

RulesetPtr make_take(Amounts amounts, Title title) {
  return make_ruleset<HeapRules::kShortcuts>(Take(std::move(amounts), std::move(title)));
}

RulesetPtr read_take(Scanner& in) {
  Amounts amounts = read_amounts(in);
  Title title{"take[" + amounts.text() + "]", "take " + amounts.words() + " from one heap"};
  return make_take(std::move(amounts), std::move(title));
}

}  // namespace nimber
