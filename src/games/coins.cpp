#include "games/coins.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"

namespace nimber {
namespace {

// Sorts, and drops equal edges in pairs.
CoinSet from_edges(std::vector<Natural> edges) {
  std::ranges::sort(edges);
  CoinSet set;
  for (Natural& edge : edges) {
    if (set.edges.empty() || set.edges.back() != edge) {
      set.edges.push_back(std::move(edge));
    } else {
      set.edges.pop_back();
    }
  }
  return set;
}

// Runs of up to `listed` coins are named one by one.
std::vector<std::string> coin_names(const CoinSet& set, uint64_t listed, std::string_view between,
                                    std::string (*spell)(const Natural&)) {
  std::vector<std::string> names;
  for (size_t i = 0; i < set.edges.size(); i += 2) {
    if (set.edges[i + 1] - set.edges[i] > listed) {
      names.push_back(spell(set.edges[i]).append(between).append(spell(set.edges[i + 1] - 1)));
    } else {
      for (Natural coin = set.edges[i]; coin < set.edges[i + 1]; coin += 1) names.push_back(spell(coin));
    }
  }
  return names;
}

CoinSet read_heads(Scanner& in) {
  const size_t start = in.mark();
  std::vector<Natural> edges;
  Natural named;
  for (in.skip_spaces(); is_digit(in.peek()) || in.peek() == '('; in.skip_spaces()) {
    const size_t mark = in.mark();
    const Natural first = read_number(in);
    refuse_thousands(in, mark);
    const Natural last = in.accept("..") || in.accept("-") ? read_number(in) : first;
    if (first == 0) in.fail("coins are numbered from 1", mark);
    if (last < first) in.fail("expected a run's first coin before its last", mark);
    edges.insert(edges.end(), {first, last + 1});
    named += last + 1 - first;
    in.accept(",");
  }
  CoinSet heads = from_edges(std::move(edges));
  if (heads.count() != named) in.fail("a coin is named twice", start);
  return heads;
}

}  // namespace

CoinSet CoinSet::of(std::span<const Natural> coins) {
  std::vector<Natural> edges;
  for (const Natural& coin : coins) edges.insert(edges.end(), {coin, coin + 1});
  return from_edges(std::move(edges));
}

bool CoinSet::contains(const Natural& coin) const {
  return (std::ranges::upper_bound(edges, coin) - edges.begin()) % 2 == 1;
}

Natural CoinSet::count() const {
  Natural total;
  for (size_t i = 0; i < edges.size(); i += 2) total += edges[i + 1] - edges[i];
  return total;
}

bool CoinSet::each(const std::function<bool(const Natural&)>& use) const {
  for (size_t i = 0; i < edges.size(); i += 2) {
    for (Natural coin = edges[i]; coin < edges[i + 1]; coin += 1) {
      if (!use(coin)) return false;
    }
  }
  return true;
}

CoinSet operator^(const CoinSet& a, const CoinSet& b) {
  CoinSet set;
  std::ranges::set_symmetric_difference(a.edges, b.edges, std::back_inserter(set.edges));
  return set;
}

std::string CoinRules::text(const CoinRow& row) {
  if (row.length == 0) {
    const auto in_full = [](const Natural& coin) { return coin.to_string(); };
    return row.heads.edges.empty() ? "heads" : "heads " + join(coin_names(row.heads, 2, "..", in_full), ",");
  }
  std::string faces(to_size(row.length), 'T');
  row.heads.each([&](const Natural& coin) { return faces[to_size(coin.capped() - 1)] = 'H', true; });
  return faces;
}

Scene CoinRules::scene(const CoinRow& row) {
  constexpr uint64_t kDrawnCoins = 24;
  if (row.length == 0 || row.length > kDrawnCoins) return {};
  Scene drawn{Scene::Kind::grid, {}, {text(row)}};
  for (uint64_t coin = 1; coin <= row.length; ++coin) drawn.labels.push_back(std::to_string(coin));
  return drawn;
}

CoinRow CoinRules::read(Scanner& in) {
  const size_t start = in.skip_spaces();
  if (in.word() == "heads") return {read_heads(in), 0};
  in.rewind(start);
  CoinRow row;
  for (; lower(in.peek()) == 'h' || lower(in.peek()) == 't'; ++row.length) {
    if (row.length == limit::kCoins) in.fail(fmt::format("this passes the limit of {} coins", limit::kCoins), start);
    if ((lower(in.peek()) == 'h') != (row.heads.edges.size() % 2 == 1)) row.heads.edges.emplace_back(row.length + 1);
    for (in.advance(); is_space(in.peek()) || in.peek() == ',' || in.peek() == ';';) in.advance();
  }
  if (row.heads.edges.size() % 2 == 1) row.heads.edges.emplace_back(row.length + 1);
  if ((row.length == 0 && in.peek() != ')') || is_letter(in.peek()) || is_digit(in.peek()))
    in.fail_expecting("coins such as HTTH, or the places of the heads, as in heads 1,4");
  return row;
}

CoinRow CoinRules::read_few(Scanner& in) {
  const size_t start = in.mark();
  CoinRow row = read(in);
  in.keep_within(row.heads.count().capped(), limit::kCoins, "heads", start);
  return row;
}

CoinRow CoinRules::from_list(std::span<const Natural> coins) {
  std::vector<Natural> real(coins.begin(), coins.end());
  std::erase(real, 0);
  return {CoinSet::of(real), 0};
}

std::optional<CoinSet> CoinRules::turned_between(const CoinRow& row, Rows left) {
  if (left.size() != 1 || left[0].length != row.length) return std::nullopt;
  CoinSet coins = row.heads ^ left[0].heads;
  if (coins.edges.empty() || !row.heads.contains(coins.edges.back() - 1)) return std::nullopt;
  return coins;
}

std::string CoinRules::describe(const CoinRow& row, Rows left) {
  const CoinSet coins = row.heads ^ left[0].heads;
  const std::vector<std::string> names = coin_names(coins, coins.edges.size() == 2 ? 3 : UINT64_MAX, " to ", brief);
  return fmt::format("turn coin{} {}", coins.count() == 1 ? "" : "s", list_in_words(names, "and"));
}

std::optional<std::vector<CoinRow>> CoinRules::read_move(const CoinRow& row, Phrase phrase) {
  for (const char* word : {"turn", "flip", "over", "coin", "coins"}) phrase.use(word);
  std::vector<Natural>& coins = phrase.numbers;
  if (phrase.from) coins.push_back(*phrase.from);
  if (!phrase.words.empty() || phrase.take || phrase.heap || std::ranges::count(coins, 0) > 0) return std::nullopt;
  if (!phrase.to) {
    const CoinSet named = CoinSet::of(coins);
    return named.count() == coins.size() ? std::optional(std::vector{row.turned(named)}) : std::nullopt;
  }
  if (coins.size() != 1 || phrase.to->size() != 1 || phrase.to->front() < coins[0]) return std::nullopt;
  return std::vector{row.turned(CoinSet::run(coins[0], phrase.to->front()))};
}

std::string CoinRules::sum_of_heads(const CoinRow& row, const std::string& formula,
                                    const std::function<Natural(const Natural&)>& value_of) {
  constexpr size_t kShownHeads = 12;
  std::vector<std::string> terms;
  const bool all = row.heads.each([&](const Natural& coin) {
    if (terms.size() == kShownHeads) return false;
    terms.push_back(fmt::format("g({}) = {}", coin, value_of(coin)));
    return true;
  });
  if (terms.empty()) return {};
  return fmt::format("each head is a game of its own, and {}. The row's value is the nim-sum of {}{}.", formula,
                     join(terms, ", "), all ? "" : ", …");
}

bool each_lowered_by(const Natural& mask, const Natural& first, const Natural& end,
                     const std::function<bool(const Natural&)>& use) {
  if (mask == 0) return true;
  const uint64_t top = mask.bit_length() - 1;
  const Natural block = top < 64 ? Natural(uint64_t{1} << top) : Natural(2).pow(top);
  for (Natural number = first;; number += 1) {
    if (!number.bit(top)) number += block - number % block;
    if (number >= end) return true;
    if (!use(number)) return false;
  }
}

}  // namespace nimber
