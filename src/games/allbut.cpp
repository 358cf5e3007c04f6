// All-but games: take any amount that lies outside a finite set.

#include "core/limits.hpp"
#include "games/heap_rules.hpp"
#include "heap/all_but.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

class AllBut : public HeapRules {
 public:
  AllBut(Amounts excluded, Title title, const std::shared_ptr<AllButMethod>& method)
      : HeapRules(std::move(title), computed_sequence(method, method)),
        excluded_(std::move(excluded)),
        method_(method) {}

  [[nodiscard]] bool options(const Natural& heap, const Visit<Natural>& visit) const {
    for (Natural amount = 1; amount <= heap; amount += 1) {
      if (!excluded_.contains(amount) && !visit_one(visit, heap - amount)) return false;
    }
    return true;
  }

  [[nodiscard]] Traits traits() const {
    const auto as_rule = [excluded = excluded_.spans()](size_t /*numbers*/) {
      std::string text;
      Natural next = 1;
      for (const auto& [low, high] : excluded) {
        if (next < low) text += taking(next, low - 1);
        next = high + 1;
      }
      return rule_of(text + taking(next, std::nullopt));
    };
    return {.misere_nim = true, .lua = as_rule};
  }

  [[nodiscard]] bool allows(const Natural& heap, Heaps left) const {
    const std::optional<Natural> amount = amount_taken(heap, left);
    return amount && !excluded_.contains(*amount);
  }

  // The heaps of one value are its first heap, and some that lie an excluded amount above it.
  bool moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit, Budget& budget) const {
    if (value_of(heap, budget) == wanted) return true;
    const std::optional<Natural> first = method_->first_heap(wanted);
    if (!first && heap >= sequence().table().size()) throw Undecided("its moves are found only from a proved period");
    if (!first) return true;
    const auto offer = [&](const Natural& left) {
      return !allows(heap, {&left, 1}) || value_of(left, budget) != wanted || visit_one(visit, left);
    };
    const auto offer_above = [&](uint32_t distance) { return offer(*first + distance); };
    return std::all_of(method_->excluded().rbegin(), method_->excluded().rend(), offer_above) && offer(*first);
  }

 private:
  Amounts excluded_;
  std::shared_ptr<AllButMethod> method_;
};

}  // namespace

RulesetPtr make_allbut(Amounts excluded, Title title) {
  const auto method = std::make_shared<AllButMethod>(excluded);
  return make_ruleset<HeapRules::kShortcuts>(AllBut(std::move(excluded), std::move(title), method));
}

RulesetPtr read_allbut(Scanner& in) {
  const size_t start = in.skip_spaces();
  Amounts excluded = read_amounts(in);
  if (!excluded.finite()) in.fail("expected a finite set of amounts; allbut takes no named set", start);
  in.keep_within(excluded.spans().back().high.capped(), limit::kAllButAmount, "for an amount in allbut", start);
  Title title{"allbut[" + excluded.text() + "]", "take any amount from one heap, except " + excluded.words()};
  return make_allbut(std::move(excluded), std::move(title));
}

}  // namespace nimber
