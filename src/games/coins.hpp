// A row of coins, numbered from 1 at the left, and what all coin-turning games share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/shortcuts.hpp"

namespace nimber {

/// A set of coins as the places where runs begin and end: {2, 3, 5, 9} is coin 2 and coins 5 to 8. So a row of 10^18
/// coins is as cheap as a short one, and turning coins is merging two lists.
struct CoinSet {
  std::vector<Natural> edges;

  static CoinSet run(const Natural& first, const Natural& last) { return {{first, last + 1}}; }
  /// A coin that is named twice is left out.
  static CoinSet of(std::span<const Natural> coins);

  [[nodiscard]] bool contains(const Natural& coin) const;
  [[nodiscard]] Natural count() const;
  /// From the left, until `use` returns false.
  bool each(const std::function<bool(const Natural&)>& use) const;

  /// The coins that are in exactly one of the two.
  friend CoinSet operator^(const CoinSet& a, const CoinSet& b);
  friend bool operator==(const CoinSet&, const CoinSet&) = default;
};

struct CoinRow {
  CoinSet heads;
  uint64_t length = 0;  ///< Of a row written as HTTH; 0 for one written as "heads 1,4".

  [[nodiscard]] CoinRow turned(const CoinSet& coins) const { return {heads ^ coins, length}; }
  [[nodiscard]] size_t hash() const { return hash_of_numbers(heads.edges, static_cast<size_t>(length)); }
  friend bool operator==(const CoinRow&, const CoinRow&) = default;
};

struct CoinRules {
  using Position = CoinRow;
  using Rows = std::span<const CoinRow>;
  /// Its own, and those that every coin-turning game adds.
  static constexpr Shortcut kShortcuts = kPieces | kFromList | kScene | kDescribe | kReadMove | kValue | kMovesTo |
                                         kAllows | kSequence | kGround | kRemark;

  static std::string text(const CoinRow& row);
  /// A grid of one row, unless the row is long or is written as its heads.
  static Scene scene(const CoinRow& row);
  static CoinRow read(Scanner& in);
  /// The same, for a game that values its heads one by one.
  static CoinRow read_few(Scanner& in);
  /// Heads at these coins; 0 is no coin.
  static CoinRow from_list(std::span<const Natural> coins);
  static std::vector<CoinRow> pieces(const CoinRow& row) { return {{row.heads, 0}}; }

  static std::string describe(const CoinRow& row, Rows left);
  static std::optional<std::vector<CoinRow>> read_move(const CoinRow& row, Phrase phrase);

  /// The coins that turn, if the rightmost of them goes from heads to tails.
  static std::optional<CoinSet> turned_between(const CoinRow& row, Rows left);
  /// The row as the nim-sum of its heads, whose values `value_of` gives and `formula` explains.
  static std::string sum_of_heads(const CoinRow& row, const std::string& formula,
                                  const std::function<Natural(const Natural&)>& value_of);
};

/// Calls `use` on each number in first..end-1 that has the highest bit of `mask`, so that XOR with `mask` lowers it.
bool each_lowered_by(const Natural& mask, const Natural& first, const Natural& end,
                     const std::function<bool(const Natural&)>& use);

}  // namespace nimber
