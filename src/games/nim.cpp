// Nim: take any amount from one heap. A heap's value is its size (Bouton, 1901).
#include "games/heap_rules.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct Nim : HeapRules {
  using HeapRules::HeapRules;

  static bool options(const Natural& heap, const Visit<Natural>& visit) {
    for (Natural left = heap; left > 0; left -= 1) {
      if (!visit_one(visit, left - 1)) return false;
    }
    return true;
  }

  static Traits traits() {
    return {.is_nim = true, .has_formula = true, .misere_nim = true, .lua = [](size_t /*numbers*/) {
              return rule_of("for left = 0, n - 1 do move(left) end ");
            }};
  }
  static bool allows(const Natural& heap, Heaps left) { return amount_taken(heap, left).has_value(); }
  static bool moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit, Budget& /*budget*/) {
    return wanted >= heap || visit_one(visit, wanted);
  }
};

}  // namespace

RulesetPtr make_nim(Title title) {
  const auto size = [](const Natural& heap) { return heap; };
  return make_ruleset<HeapRules::kShortcuts>(
      Nim(std::move(title), formula_sequence(size, {0, 1, 1}, "a heap's value is its size (Bouton)")));
}

RulesetPtr read_nim(Scanner& /*in*/) { return make_nim({"nim", "take any amount from one heap"}); }

}  // namespace nimber
