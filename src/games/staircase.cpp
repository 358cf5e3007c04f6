// Staircase Nim: move any number of coins from one step to the step below. Those on the first step leave play.
//
// Coins that reach an odd step from above can be passed straight on, so the game is Nim on the odd steps.
#include "core/to_size.hpp"
#include "games/games.hpp"
#include "games/heap_list.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct Staircase : HeapListRules {
  static std::string name() { return "staircase"; }
  static std::string description() { return "move any number of coins from one step to the step below"; }
  static Traits traits() {
    static constexpr const char* kRule = R"(function moves(...)
      for step, coins in ipairs{...} do
        for k = 1, coins do
          local left = {...}
          left[step] = coins - k
          if step > 1 then left[step - 1] = left[step - 1] + k end
          move(left)
        end
      end
    end)";
    return {.has_formula = true, .lua = [](size_t /*numbers*/) { return kRule; }};
  }
  static std::string ground(Basis /*basis*/) { return "the value is the nim-sum of the odd steps"; }
  static Scene scene(const HeapList& stairs) { return HeapListRules::scene(stairs, "step"); }

  // `step` counts from 0.
  static HeapList moved(HeapList stairs, size_t step, const Natural& coins) {
    stairs.heaps[step] -= coins;
    if (step > 0) stairs.heaps[step - 1] += coins;
    return stairs;
  }

  static bool options(const HeapList& stairs, const Visit<HeapList>& visit) {
    for (size_t step = 0; step < stairs.heaps.size(); ++step) {
      for (Natural coins = 1; coins <= stairs.heaps[step]; coins += 1) {
        if (!visit_one(visit, moved(stairs, step, coins))) return false;
      }
    }
    return true;
  }

  // The highest step that differs, or the number of steps.
  static size_t mover(const HeapList& stairs, const HeapList& left) {
    for (size_t step = stairs.heaps.size(); step-- > 0;) {
      if (stairs.heaps[step] != left.heaps[step]) return step;
    }
    return stairs.heaps.size();
  }

  static bool allows(const HeapList& stairs, Lists left) {
    if (left.size() != 1 || left[0].heaps.size() != stairs.heaps.size()) return false;
    const size_t step = mover(stairs, left[0]);
    return step < stairs.heaps.size() && left[0].heaps[step] < stairs.heaps[step] &&
           moved(stairs, step, stairs.heaps[step] - left[0].heaps[step]) == left[0];
  }

  static Natural odd_sum(const HeapList& stairs) {
    Natural sum;
    for (size_t step = 0; step < stairs.heaps.size(); step += 2) sum ^= stairs.heaps[step];
    return sum;
  }

  static std::optional<Valuation> value(const HeapList& stairs, Effort /*effort*/, Budget& /*budget*/) {
    return Valuation{odd_sum(stairs), Basis::formula};
  }

  static bool moves_to(const HeapList& stairs, const Natural& wanted, const Visit<HeapList>& visit, Budget& budget) {
    const Natural change = odd_sum(stairs) ^ wanted;
    const std::vector<Natural>& coins = stairs.heaps;
    for (size_t step = 0; step < coins.size(); step += 2) {
      const Natural target = coins[step] ^ change;
      const bool lowers = target < coins[step];
      const bool raises = target > coins[step] && step + 1 < coins.size() && target - coins[step] <= coins[step + 1];
      if (!lowers && !raises) continue;
      budget.spend(10 * coins.size());
      if (!visit_one(visit, lowers ? moved(stairs, step, coins[step] - target)
                                   : moved(stairs, step + 1, target - coins[step])))
        return false;
    }
    return true;
  }

  static std::string remark(const HeapList& stairs) {
    std::vector<Natural> odd;
    for (size_t step = 0; step < stairs.heaps.size(); step += 2) odd.push_back(stairs.heaps[step]);
    return fmt::format(
        "coins moved onto an odd step can be passed straight on, so the game is Nim on steps 1, 3, 5, …, which is "
        "nim({}), of value {}.",
        shorten(join(odd, ",")), odd_sum(stairs));
  }

  static std::string describe(const HeapList& stairs, Lists left) {
    const size_t step = mover(stairs, left[0]);
    const Natural coins = stairs.heaps[step] - left[0].heaps[step];
    return fmt::format("move {} coin{} down from step {}", coins, coins == 1 ? "" : "s", step + 1);
  }

  static std::optional<std::vector<HeapList>> read_move(const HeapList& stairs, Phrase phrase) {
    for (const char* word : {"move", "coin", "coins", "down", "step"}) phrase.use(word);
    if (gives_result(stairs, phrase)) return std::vector{HeapList{*phrase.to}};
    std::vector<Natural>& numbers = phrase.numbers;
    if (phrase.take) numbers.insert(numbers.begin(), *phrase.take);
    if (phrase.from || phrase.heap) numbers.push_back(phrase.from ? *phrase.from : phrase.heap.value_or(0));
    if (!phrase.words.empty() || numbers.size() != 2 || numbers[1] == 0 || numbers[1] > stairs.heaps.size())
      return std::nullopt;
    const size_t step = to_size(numbers[1].capped() - 1);
    if (numbers[0] > stairs.heaps[step] || (phrase.to && *phrase.to != std::vector<Natural>{step})) return std::nullopt;
    return std::vector{moved(stairs, step, numbers[0])};
  }
};

constexpr Shortcut kOfStaircase =
    kValue | kMovesTo | kAllows | kTraits | kMaterial | kFromList | kGround | kRemark | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_staircase(Scanner& /*in*/) { return make_ruleset<kOfStaircase>(Staircase()); }

}  // namespace nimber
