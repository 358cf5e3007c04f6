// Moore's Nim: take any amounts from at least one and at most k heaps.
//
// Moore's theorem gives the losses at any size. The other values have a formula only when k is 1 or covers every heap.
#include <bit>
#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "core/to_size.hpp"
#include "games/games.hpp"
#include "games/moore_theorem.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

// The plain rules, which are all that a search sees.
struct MooreMoves : HeapListRules {
  uint64_t most = 1;

  [[nodiscard]] std::string name() const { return fmt::format("moore[{}]", most); }
  [[nodiscard]] std::string description() const {
    return "take any amounts from up to " + counted(most, "heap") + " at once";
  }

  // Counts down like an odometer, passing over readings that change too many heaps.
  [[nodiscard]] bool options(const HeapList& list, const Visit<HeapList>& visit) const {
    HeapList left = list;
    uint64_t changed = 0;
    for (size_t i = 0; i < left.heaps.size();) {
      const uint64_t was_changed = left.heaps[i] == list.heaps[i] ? 0 : 1;
      if (left.heaps[i] == 0 || changed - was_changed == most) {
        left.heaps[i] = list.heaps[i];
        changed -= was_changed;
        ++i;
        continue;
      }
      left.heaps[i] -= 1;
      changed += 1 - was_changed;
      if (!visit_one(visit, left)) return false;
      i = 0;
    }
    return true;
  }

  static std::vector<HeapList> pieces(HeapList list) {
    std::erase(list.heaps, 0);
    std::ranges::sort(list.heaps);
    return {std::move(list)};
  }
};

// One nest of loops for each choice of the heaps that a move lowers.
std::string as_rule(uint64_t most, size_t heaps) {
  std::string body;
  std::vector<std::string> names;
  while (names.size() < heaps) names.push_back(column_name(names.size()));
  for (unsigned chosen = 1; chosen >> heaps == 0; ++chosen) {
    if (std::cmp_greater(std::popcount(chosen), most)) continue;
    std::string nest = fmt::format("move({})", join(names, ", "));
    for (size_t heap = 0; heap < heaps; ++heap) {
      if ((chosen >> heap & 1) != 0) nest = fmt::format("for {0} = 0, {0} - 1 do {1} end", names[heap], nest);
    }
    body += nest + " ";
  }
  return fmt::format("function moves({}) {}end", join(names, ", "), body);
}

class Moore : public MooreMoves {
 public:
  explicit Moore(uint64_t heaps) { most = heaps; }

  [[nodiscard]] Traits traits() const { return {.has_outcome_formula = true, .lua = std::bind_front(as_rule, most)}; }

  [[nodiscard]] std::string ground(Basis /*basis*/) const {
    if (most == 1) return "with one heap a move this is Nim (Bouton)";
    return fmt::format(
        "a loss has a multiple of {} ones in every binary column (Moore); with no more than {} heaps, the value is "
        "their total",
        most + 1, most);
  }

  [[nodiscard]] bool allows(const HeapList& list, Lists left) const {
    if (left.size() != 1 || !std::ranges::equal(left[0].heaps, list.heaps, std::less_equal{})) return false;
    const size_t count = lowered(list, left[0]).size();
    return count >= 1 && count <= most;
  }

  std::optional<Valuation> value(const HeapList& list, Effort effort, Budget& budget) {
    budget.spend(100 * list.heaps.size());
    if (most == 1) return Valuation{std::accumulate(list.heaps.begin(), list.heaps.end(), Natural(), std::bit_xor{})};
    if (is_one_heap(list)) return Valuation{material(list)};
    if (!moore_fault(list, most)) return Valuation{0};
    require_searchable(list, effort);
    return Valuation{search_->value(*this, list, budget), Basis::search};
  }

  bool moves_to(const HeapList& list, const Natural& wanted, const Visit<HeapList>& visit, Budget& budget) {
    if (wanted == 0) return moore_winning_moves(list, most, visit, budget);
    if (most == 1)
      return nim_moves(list, value(list, Effort::full, budget).value_or(Valuation{}).value ^ wanted, visit);
    if (is_one_heap(list)) return wanted >= material(list) || leave_total(list, wanted, visit, budget);
    require_searchable(list, Effort::full);
    return options(list, [&](Lists left) {
      return value(left[0], Effort::full, budget).value_or(Valuation{}).value != wanted || visit(left);
    });
  }

  [[nodiscard]] std::string remark(const HeapList& list) const {
    const std::string rule = fmt::format(
        "the player to move loses when every binary column of the heaps has a multiple of {} ones", most + 1);
    const std::optional<MooreColumn> fault = moore_fault(list, most);
    if (!fault)
      return rule + ", as here. A move changes some column by 1 to " + std::to_string(most) + ", which breaks that.";
    return fmt::format(
        "{}. The 2^{} column has {}. Clear {} of them; the lower bits of those heaps are then free, and mend the "
        "lower columns, with more heaps drawn in as needed.",
        rule, fault->bit, fault->ones, fault->ones % (most + 1));
  }

  static std::string describe(const HeapList& list, Lists left) {
    std::vector<std::string> places;
    std::vector<std::string> sizes;
    for (const size_t i : lowered(list, left[0])) {
      places.push_back(std::to_string(i + 1));
      sizes.push_back(brief(left[0].heaps[i]));
    }
    return fmt::format("reduce heap{} {} to {}", places.size() == 1 ? "" : "s", list_in_words(places, "and"),
                       list_in_words(sizes, "and"));
  }

  static std::optional<std::vector<HeapList>> read_move(const HeapList& list, Phrase phrase) {
    if (gives_result(list, phrase)) return std::vector{HeapList{*phrase.to}};
    std::vector<Natural>& places = phrase.numbers;
    if (phrase.heap) places.insert(places.begin(), *phrase.heap);
    if (!phrase.words.empty() || (phrase.to ? phrase.take || phrase.to->size() != places.size() : !phrase.take))
      return std::nullopt;
    HeapList left = list;
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] == 0 || places[i] > left.heaps.size()) return std::nullopt;
      Natural& heap = left.heaps[to_size(places[i].capped() - 1)];
      if (phrase.take > heap) return std::nullopt;
      heap = phrase.to ? (*phrase.to)[i] : heap - phrase.take.value_or(0);
    }
    return std::vector{left};
  }

 private:
  static constexpr uint64_t kCheapPositions = 2000;

  // A move may then take from every heap, so only their total matters.
  [[nodiscard]] bool is_one_heap(const HeapList& list) const {
    return list.heaps.size() - static_cast<size_t>(std::ranges::count(list.heaps, 0)) <= most;
  }

  static std::vector<size_t> lowered(const HeapList& list, const HeapList& left) {
    std::vector<size_t> places;
    for (size_t i = 0; i < list.heaps.size(); ++i) {
      if (left.heaps[i] != list.heaps[i]) places.push_back(i);
    }
    return places;
  }

  static void require_searchable(const HeapList& list, Effort effort) {
    uint64_t positions = 1;
    for (const Natural& heap : list.heaps) {
      positions *= heap.capped(limit::kMoorePositions) + 1;
      if (positions > limit::kMoorePositions)
        throw Undecided(
            fmt::format("its value needs a search, past the limit of {} positions", limit::kMoorePositions));
    }
    if (effort == Effort::cheap && positions > kCheapPositions)
      throw Undecided("its value needs a long search, which is made only when a sum needs it");
  }

  static bool nim_moves(const HeapList& list, const Natural& change, const Visit<HeapList>& visit) {
    for (size_t i = 0; i < list.heaps.size(); ++i) {
      if ((list.heaps[i] ^ change) >= list.heaps[i]) continue;
      HeapList left = list;
      left.heaps[i] ^= change;
      if (!visit_one(visit, left)) return false;
    }
    return true;
  }

  // Each way to keep `wanted` stones in all. The first heaps keep all they can; the next way hands one stone on.
  static bool leave_total(const HeapList& list, const Natural& wanted, const Visit<HeapList>& visit, Budget& budget) {
    HeapList left = list;
    Natural spare = wanted;
    for (size_t end = list.heaps.size();;) {
      budget.spend(50 * list.heaps.size());
      for (size_t i = 0; i < end; ++i) {
        left.heaps[i] = std::min(spare, list.heaps[i]);
        spare -= left.heaps[i];
      }
      if (!visit_one(visit, left)) return false;
      for (end = 0; end < list.heaps.size() && (spare == 0 || left.heaps[end] == list.heaps[end]); ++end)
        spare += left.heaps[end];
      if (end == list.heaps.size()) return true;
      left.heaps[end] += 1;
      spare -= 1;
    }
  }

  std::unique_ptr<NumberedSearch<MooreMoves>> search_ = std::make_unique<NumberedSearch<MooreMoves>>();
};

constexpr Shortcut kOfMoore = kValue | kMovesTo | kAllows | kPieces | kTraits | kMaterial | kFromList | kGround |
                              kRemark | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_moore(Scanner& in) {
  if (!in.accept("[")) in.fail_expecting("the most heaps that a move takes from, as in moore[2](3,4,5)");
  const size_t start = in.mark();
  const Natural most = read_number(in);
  if (most == 0 || most > INT64_MAX) in.fail("expected 1 to 2^63-1 heaps a move", start);
  in.expect("]");
  return make_ruleset<kOfMoore>(Moore(most.capped()));
}

}  // namespace nimber
