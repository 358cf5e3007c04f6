// Coin turning: turn any coins, so long as their number lies in a set and the rightmost goes from heads to tails.
//
// Two heads on one coin would cancel, just as turning it twice does. So a row is the sum of its heads, each alone.
#include <set>

#include "core/limits.hpp"
#include "games/coin_values.hpp"
#include "games/coins.hpp"
#include "games/games.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

// "1-3,5", or with other words in place of the two signs.
std::vector<std::string> count_runs(const std::vector<unsigned>& counts, std::string_view between) {
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < counts.size(); first = ++last) {
    while (last + 1 < counts.size() && counts[last + 1] == counts[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(counts[first])
                                 : fmt::format("{}{}{}", counts[first], between, counts[last]));
  }
  return runs;
}

class Turning : public CoinRules {
 public:
  // `endless` is the words for a set that goes on past `counts`.
  Turning(std::string name, std::vector<unsigned> counts, std::string endless = {})
      : name_(std::move(name)),
        endless_(std::move(endless)),
        values_(std::make_shared<CoinValues>(std::move(counts), endless_.empty())) {
    const auto size = [](const Natural& coin) { return coin; };
    sequence_ = values_->counts() == std::vector{1U, 2U} && endless_.empty()
                    ? formula_sequence(size, {0, 1, 1}, ground(Basis::formula))
                    : coin_sequence([values = values_](const Natural& coin, Budget& budget) {
                        return Valuation{values->value(coin, budget), values->basis(coin)};
                      });
  }

  [[nodiscard]] std::string name() const { return name_; }
  [[nodiscard]] std::string description() const {
    if (!endless_.empty()) return fmt::format("turn coins, as many as {}, the rightmost from heads to tails", endless_);
    return fmt::format("turn {} coin{}, the rightmost from heads to tails",
                       list_in_words(count_runs(values_->counts(), " to "), "or"),
                       values_->counts().back() == 1 ? "" : "s");
  }
  [[nodiscard]] std::string ground(Basis basis) const { return values_->statement(basis); }
  [[nodiscard]] Sequence& sequence() const { return *sequence_; }

  static CoinRow read(Scanner& in) { return read_few(in); }

  [[nodiscard]] bool options(const CoinRow& row, const Visit<CoinRow>& visit) const {
    return row.heads.each([&](const Natural& head) {
      values_->check_reach(head);
      std::vector<Natural> chosen{head};
      return std::ranges::all_of(values_->counts(), [&](unsigned count) { return choose(row, chosen, count, visit); });
    });
  }

  [[nodiscard]] bool allows(const CoinRow& row, Rows left) const {
    const std::optional<CoinSet> coins = turned_between(row, left);
    if (coins) values_->check_reach(coins->count());
    return coins && std::ranges::binary_search(values_->counts(), coins->count().capped(UINT32_MAX));
  }

  std::optional<Valuation> value(const CoinRow& row, Effort /*effort*/, Budget& budget) const {
    if (row.heads.edges.empty()) return Valuation{0, values_->basis(1)};
    return Valuation{sum(row, budget), values_->basis(row.heads.edges.back() - 1)};
  }

  bool moves_to(const CoinRow& row, const Natural& wanted, const Visit<CoinRow>& visit, Budget& budget) const {
    const Natural change = sum(row, budget) ^ wanted;
    return change == 0 || row.heads.each([&](const Natural& head) {
      budget.spend(200 + head.bit_length());
      const auto turn = [&](std::span<const Natural> others) {
        budget.spend(500 + 20 * row.heads.edges.size());
        return visit_one(visit, row.turned(CoinSet::of(others) ^ CoinSet::run(head, head)));
      };
      return values_->partners(head, values_->value(head, budget) ^ change, turn, budget);
    });
  }

  [[nodiscard]] std::string remark(const CoinRow& row) const {
    if (row.heads.edges.empty() || !values_->knows(row.heads.edges.back() - 1)) return {};
    Budget known;
    return sum_of_heads(row, ground(values_->basis(row.heads.edges.back() - 1)),
                        [&](const Natural& coin) { return values_->value(coin, known); });
  }

 private:
  Natural sum(const CoinRow& row, Budget& budget) const {
    Natural total;
    row.heads.each([&](const Natural& head) {
      budget.spend(50 + head.bit_length());
      total ^= values_->value(head, budget);
      return true;
    });
    return total;
  }

  // Adds coins to the left of those chosen, until there are `count`.
  static bool choose(const CoinRow& row, std::vector<Natural>& chosen, unsigned count, const Visit<CoinRow>& visit) {
    if (chosen.size() == count) return visit_one(visit, row.turned(CoinSet::of(chosen)));
    for (Natural coin = chosen.back() - 1; coin >= count - chosen.size(); coin -= 1) {
      chosen.push_back(coin);
      if (!choose(row, chosen, count, visit)) return false;
      chosen.pop_back();
    }
    return true;
  }

  std::string name_;
  std::string endless_;
  std::shared_ptr<CoinValues> values_;
  std::shared_ptr<Sequence> sequence_;
};

}  // namespace

RulesetPtr read_turning(Scanner& in) {
  const size_t opening = in.mark();
  if (!in.accept("[")) in.fail_expecting("how many coins a move turns, as in turning[1-3](HTTH)");
  if (std::ranges::any_of(in.rest().substr(0, in.rest().find(']')), is_letter)) {
    in.rewind(opening);
    const Amounts amounts = read_amounts(in);
    std::vector<unsigned> first;
    for (unsigned count = 1; count <= limit::kTurnedCoins; ++count) {
      if (amounts.contains(count)) first.push_back(count);
    }
    if (first.empty()) in.fail(fmt::format("expected a number of coins from 1 to {}", limit::kTurnedCoins), opening);
    return make_ruleset<CoinRules::kShortcuts>(Turning("turning[" + amounts.text() + "]", first, amounts.words()));
  }
  std::set<unsigned> counts;
  do {
    const size_t start = in.skip_spaces();
    const Natural first = read_number(in);
    const Natural last = in.accept("..") || in.accept("-") ? read_number(in) : first;
    if (first == 0 || last < first || last > limit::kTurnedCoins)
      in.fail(fmt::format("expected a number of coins from 1 to {}, or a rising range of them", limit::kTurnedCoins),
              start);
    for (auto count = static_cast<unsigned>(first.capped()); count <= last; ++count) counts.insert(count);
  } while (in.accept(","));
  if (!in.accept("]")) in.fail_expecting("',' or ']'");
  const std::vector<unsigned> sorted(counts.begin(), counts.end());
  return make_ruleset<CoinRules::kShortcuts>(Turning("turning[" + join(count_runs(sorted, "-"), ",") + "]", sorted));
}

RulesetPtr read_turtles(Scanner& /*in*/) { return make_ruleset<CoinRules::kShortcuts>(Turning("turtles", {1, 2})); }
RulesetPtr read_mock_turtles(Scanner& /*in*/) {
  return make_ruleset<CoinRules::kShortcuts>(Turning("mock-turtles", {1, 2, 3}));
}

}  // namespace nimber
