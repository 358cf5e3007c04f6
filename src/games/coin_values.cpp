// The values of lone heads, whose nim-sum is the value of a row of coins: see Ferguson, Game Theory, part I, chapter 5.
#include "games/coin_values.hpp"

#include <algorithm>
#include <bit>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "games/coins.hpp"
#include "nimber/error.hpp"

namespace nimber {
namespace {

bool has_odd_ones(const Natural& number) {
  if (const std::optional<uint64_t> small = number.to_uint64()) return std::popcount(*small) % 2 == 1;
  return std::ranges::count(number.to_string(2), '1') % 2 == 1;
}

// In Mock Turtles the values are the numbers with an odd count of ones, in order: coin n + 1 has n and a parity bit.
bool mock_partners(const Natural& coin, const Natural& wanted, const CoinValues::Use& use) {
  const Natural half = wanted / 2;
  if (wanted == 0) return use({});
  if (has_odd_ones(wanted)) return half + 1 >= coin || use(std::vector{half + 1});
  return each_lowered_by(half, 0, coin - 1, [&](const Natural& n) { return use(std::vector{(n ^ half) + 1, n + 1}); });
}

class LoneHeads final : public Method {
 public:
  explicit LoneHeads(std::function<Valuation(const Natural&, Budget&)> value) : value_(std::move(value)) {}

  void extend(Values& values, uint64_t count, Budget& budget) override {
    while (values.size() < count) {
      budget.spend(100);
      const Natural value = lone_value(values, values.size(), budget).value;
      if (value > UINT32_MAX) throw Undecided(fmt::format("the value of coin {} passes 32 bits", values.size()));
      values.push_back(static_cast<uint32_t>(value.capped()), budget);
    }
  }
  [[nodiscard]] bool skips_heaps() const override { return true; }
  Valuation lone_value(Values& /*values*/, const Natural& coin, Budget& budget) override {
    return coin == 0 ? Valuation{} : value_(coin, budget);
  }

 private:
  std::function<Valuation(const Natural&, Budget&)> value_;
};

}  // namespace

CoinValues::CoinValues(std::vector<unsigned> counts, bool is_whole) : counts_(std::move(counts)), is_whole_(is_whole) {
  while (free_coins_ < counts_.size() && counts_[free_coins_] == free_coins_ + 1) ++free_coins_;
  if (!is_whole) return;
  if (counts_ == std::vector{1U, 2U}) kind_ = Kind::turtles;
  if (counts_ == std::vector{2U}) kind_ = Kind::twins;
  if (counts_ == std::vector{1U, 2U, 3U}) kind_ = Kind::mock_turtles;
}

void CoinValues::check_reach(const Natural& coin) const {
  if (!is_whole_ && coin > limit::kTurnedCoins)
    throw Undecided(fmt::format("a move may turn more than the limit of {} coins", limit::kTurnedCoins));
}

std::string CoinValues::statement(Basis basis) const {
  if (kind_ == Kind::turtles) return "a head at coin n has value n";
  if (kind_ == Kind::twins) return "a head at coin n has value n - 1";
  if (kind_ == Kind::mock_turtles)
    return "a head at coin n has the n-th number with an odd count of binary ones as its value";
  if (basis == Basis::formula) return fmt::format("a head at coin n has value 2^(n-1), up to coin {}", free_coins_);
  return "the value of each head is computed from the rules, coin by coin";
}

Basis CoinValues::basis(const Natural& coin) const {
  return kind_ != Kind::other || coin <= free_coins_ ? Basis::formula : Basis::table;
}

Natural CoinValues::value(const Natural& coin, Budget& budget) {
  if (kind_ == Kind::turtles) return coin;
  if (kind_ == Kind::twins) return coin - 1;
  if (kind_ == Kind::mock_turtles) return coin + coin - (has_odd_ones(coin - 1) ? 2 : 1);
  check_reach(coin);
  if (coin <= free_coins_) return Natural(2).pow(coin.capped() - 1);
  if (coin > limit::kCoins)
    throw Undecided(fmt::format("no formula covers it, and a table holds at most {} coins", limit::kCoins));
  while (values_.size() <= coin) {
    budget.reached("coins", values_.size(), coin.capped());
    add_coin(budget);
  }
  return values_[to_size(coin.capped())];
}

void CoinValues::add_coin(Budget& budget) {
  const auto coin = static_cast<uint32_t>(values_.size());
  const auto is_option = [&](uint32_t value) {
    return value < first_[0].size() &&
           std::ranges::any_of(
               counts_, [&](unsigned count) { return count <= first_.size() && first_[count - 1][value] < coin; });
  };
  // A later coin has every option of an earlier one.
  uint32_t value = values_.back();
  while (is_option(value)) ++value;
  if (value >= limit::kCoinValues)
    throw Undecided(fmt::format("the value of coin {} passes the limit of {} for a table", coin, limit::kCoinValues));

  const size_t width = std::bit_ceil(size_t{value} + 1);
  const size_t layers = std::min<size_t>(counts_.back(), coin + 1);
  memory_.resize(uint64_t{6} * layers * width + uint64_t{8} * coin, budget);
  // The budget may end midway. So no layer is ever narrower than the first, and what this coin has added is never read.
  if (first_.size() < layers) first_.emplace_back(width, kNever);
  for (size_t j = layers; j-- > 0;) {
    budget.spend(1 + width - first_[j].size());
    first_[j].resize(width, kNever);
  }
  for (size_t j = layers - 1; j > 0; --j) {
    budget.spend(width);
    for (uint32_t sum = 0; sum < width; ++sum) {
      if (first_[j - 1][sum] < coin && first_[j][sum ^ value] == kNever) first_[j][sum ^ value] = coin;
    }
  }
  values_.push_back(value);
}

bool CoinValues::table_partners(unsigned count, uint32_t wanted, uint32_t below, std::vector<Natural>& chosen,
                                const Use& use, Budget& budget) const {
  if (count >= first_.size() || first_[count][wanted] >= below) return true;
  if (count == 0) return use(chosen);
  for (uint32_t coin = first_[count][wanted]; coin < below; ++coin) {
    budget.spend(20);
    chosen.emplace_back(coin);
    if (!table_partners(count - 1, wanted ^ values_[coin], coin, chosen, use, budget)) return false;
    chosen.pop_back();
  }
  return true;
}

bool CoinValues::partners(const Natural& coin, const Natural& wanted, const Use& use, Budget& budget) {
  if (kind_ == Kind::turtles) return wanted >= coin || (wanted == 0 ? use({}) : use({&wanted, 1}));
  if (kind_ == Kind::twins) return wanted + 1 >= coin || use(std::vector{wanted + 1});
  if (kind_ == Kind::mock_turtles) return mock_partners(coin, wanted, use);
  std::vector<Natural> chosen;
  if (coin <= free_coins_) {
    if (wanted.bit_length() >= coin) return true;
    for (uint64_t bit = 0; bit < wanted.bit_length(); ++bit) {
      if (wanted.bit(bit)) chosen.emplace_back(bit + 1);
    }
    return use(chosen);
  }
  value(coin, budget);
  return wanted >= first_[0].size() || std::ranges::all_of(counts_, [&](unsigned count) {
           return table_partners(count - 1, static_cast<uint32_t>(wanted.capped()),
                                 static_cast<uint32_t>(coin.capped()), chosen, use, budget);
         });
}

std::shared_ptr<Sequence> coin_sequence(std::function<Valuation(const Natural&, Budget&)> value) {
  return computed_sequence(std::make_shared<LoneHeads>(std::move(value)));
}

}  // namespace nimber
