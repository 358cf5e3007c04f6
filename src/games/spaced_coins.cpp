// Coin games in which a head and one distance fix the coins that turn (Winning Ways, chapter 14).
//
// Turnips turns three that are equally spaced. Grunt turns four that are placed symmetrically, the first of the row
// among them.
#include <bit>
#include <set>

#include "core/limits.hpp"
#include "games/coin_values.hpp"
#include "games/coins.hpp"
#include "games/games.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

using UseDistance = std::function<bool(const Natural&)>;

// Counted from 0, a coin has the value 0 if it has no 2 in base 3. If its last 2 is in the k-th place from the right,
// it has the k-th number with an odd count of binary ones.
struct Turnips {
  static constexpr std::string_view kName = "turnips";
  static constexpr std::string_view kRule = "turn three equally spaced coins, the rightmost from heads to tails";

  static std::string ground(Basis /*basis*/) {
    return "a head at coin n has value 0 if n - 1 has no 2 in base 3, and else the k-th number with an odd count of "
           "binary ones, where its last 2 is k-th from the right";
  }
  static Natural farthest(const Natural& head) { return (head - 1) / 2; }
  static std::vector<Natural> turned(const Natural& head, const Natural& by) {
    return {head - by - by, head - by, head};
  }
  static Natural distance(const std::vector<Natural>& coins) { return coins[2] - coins[1]; }
  static constexpr size_t kCoins = 3;

  static Valuation value(const Natural& coin, Budget& budget) {
    budget.spend(50 + 5 * coin.bit_length());
    const std::string digits = (coin - 1).to_string(3);
    const size_t last = digits.rfind('2');
    return {last == std::string::npos ? 0 : odious(digits.size() - 1 - last)};
  }

  static bool distances(const Natural& head, const Natural& wanted, const UseDistance& use, Budget& budget) {
    return Walk{(head - 1).to_string(3), wanted.capped(), use, budget}.from({});
  }

 private:
  static uint64_t odious(uint64_t index) { return 2 * index + (std::popcount(index) % 2 == 0 ? 1 : 0); }

  // Chooses the distance digit by digit from the right, and subtracts it once and twice as it goes.
  struct Walk {
    struct State {
      size_t place = 0;
      std::array<int, 2> borrows = {};
      std::array<bool, 2> valued = {};
      uint64_t sum = 0;
      bool moved = false;
      friend auto operator<=>(const State&, const State&) = default;
    };

    bool from(const State& state) {
      constexpr size_t kLongest = 2000;
      if (digits.size() > kLongest)
        throw Undecided(fmt::format("moves are found only for coins of up to {} digits in base 3", kLongest));
      budget.spend(200);
      if (state.place == digits.size()) {
        if (!state.moved || state.borrows != std::array{0, 0} || state.sum != wanted) return true;
        return ++found, use(Natural::from_digits(chosen, 3));
      }
      if (barren.contains(state) || (state.valued[0] && state.valued[1] && state.sum != wanted)) return true;
      const uint64_t before = found;
      for (int digit = 0; digit < 3; ++digit) {
        State next = state;
        for (size_t i = 0; i < 2; ++i) {
          const int left =
              digits[digits.size() - 1 - state.place] - '0' - digit * static_cast<int>(i + 1) - state.borrows[i];
          next.borrows[i] = (2 - left) / 3;
          if (left + 3 * next.borrows[i] == 2 && !std::exchange(next.valued[i], true)) next.sum ^= odious(state.place);
        }
        next.moved |= digit > 0;
        chosen[digits.size() - ++next.place] = static_cast<char>('0' + digit);
        if (!from(next)) return false;
      }
      if (found == before) memory.add(100, budget), barren.insert(state);
      return true;
    }

    std::string digits;
    uint64_t wanted;
    const UseDistance& use;
    Budget& budget;
    std::string chosen = digits;
    std::set<State> barren = {};
    uint64_t found = 0;
    Reservation memory = {};
  };
};

// The first coin has no move, so counted from 0 a head is a heap of Grundy's game.
struct Grunt {
  static constexpr std::string_view kName = "grunt";
  static constexpr std::string_view kRule =
      "turn four coins placed symmetrically, the first of the row among them, and the rightmost from heads to tails";

  [[nodiscard]] std::string ground(Basis basis) const {
    return "a head at coin n is a heap of n - 1 in Grundy's game, " +
           heaps->ground(basis == Basis::formula ? Basis::table : basis);
  }
  static Natural farthest(const Natural& head) { return head < 2 ? 0 : (head - 2) / 2; }
  static std::vector<Natural> turned(const Natural& head, const Natural& by) { return {1, by + 1, head - by, head}; }
  static Natural distance(const std::vector<Natural>& coins) { return coins[3] - coins[2]; }
  static constexpr size_t kCoins = 4;

  Valuation value(const Natural& coin, Budget& budget) const {
    return budget.spend(50), heaps->sequence()->value(coin - 1, budget);
  }

  bool distances(const Natural& head, const Natural& wanted, const UseDistance& use, Budget& budget) const {
    for (Natural by = 1; by <= farthest(head); by += 1) {
      if ((value(by + 1, budget).value ^ value(head - by, budget).value) == wanted && !use(by)) return false;
    }
    return true;
  }

  RulesetPtr heaps = make_code(parse_code("4!.0"), "grundy");
};

template <class Shape>
class SpacedCoins : public CoinRules {
 public:
  static std::string name() { return std::string(Shape::kName); }
  static std::string description() { return std::string(Shape::kRule); }
  [[nodiscard]] std::string ground(Basis basis) const { return shape_.ground(basis); }
  [[nodiscard]] Sequence& sequence() const { return *sequence_; }
  static CoinRow read(Scanner& in) { return read_few(in); }

  static bool options(const CoinRow& row, const Visit<CoinRow>& visit) {
    return row.heads.each([&](const Natural& head) {
      for (Natural by = 1; by <= Shape::farthest(head); by += 1) {
        if (!visit_one(visit, row.turned(CoinSet::of(Shape::turned(head, by))))) return false;
      }
      return true;
    });
  }

  static bool allows(const CoinRow& row, Rows left) {
    const std::optional<CoinSet> set = turned_between(row, left);
    if (!set || set->count() != Shape::kCoins) return false;
    std::vector<Natural> coins;
    set->each([&](const Natural& coin) { return coins.push_back(coin), true; });
    const Natural by = Shape::distance(coins);
    return by <= Shape::farthest(coins.back()) && Shape::turned(coins.back(), by) == coins;
  }

  std::optional<Valuation> value(const CoinRow& row, Effort /*effort*/, Budget& budget) const {
    Valuation sum;
    row.heads.each([&](const Natural& head) {
      const Valuation own = shape_.value(head, budget);
      return sum = {sum.value ^ own.value, own.basis}, true;
    });
    return sum;
  }

  bool moves_to(const CoinRow& row, const Natural& wanted, const Visit<CoinRow>& visit, Budget& budget) const {
    const Natural change = value(row, Effort::full, budget).value_or(Valuation()).value ^ wanted;
    return change == 0 || row.heads.each([&](const Natural& head) {
      const auto turn = [&](const Natural& by) {
        budget.spend(500 + 20 * row.heads.edges.size());
        return visit_one(visit, row.turned(CoinSet::of(Shape::turned(head, by))));
      };
      return shape_.distances(head, shape_.value(head, budget).value ^ change, turn, budget);
    });
  }

  [[nodiscard]] std::string remark(const CoinRow& row) const try {
    Budget brief({.seconds = 0.1});
    return sum_of_heads(row, ground(Basis::formula),
                        [&](const Natural& coin) { return shape_.value(coin, brief).value; });
  } catch (const Undecided&) {
    return {};
  }

 private:
  Shape shape_;
  std::shared_ptr<Sequence> sequence_ =
      coin_sequence([shape = shape_](const Natural& coin, Budget& budget) { return shape.value(coin, budget); });
};

}  // namespace

RulesetPtr read_turnips(Scanner& /*in*/) { return make_ruleset<CoinRules::kShortcuts>(SpacedCoins<Turnips>()); }
RulesetPtr read_grunt(Scanner& /*in*/) { return make_ruleset<CoinRules::kShortcuts>(SpacedCoins<Grunt>()); }

}  // namespace nimber
