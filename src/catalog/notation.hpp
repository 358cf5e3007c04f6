// Reads games and positions: nim(3,5,7) + kayles(10^30) + take[1,3,4](100) + cram(4x5).
#pragma once

#include <string_view>

#include "core/sources.hpp"
#include "model/game.hpp"

namespace nimber {

/// Everything that one Notation reads shares its rulesets, and so their tables.
class Notation {
 public:
  /// Files are read through the budget's limits. Reading throws Undecided if the budget ends, which must outlive this.
  explicit Notation(Budget& budget) : sources_{budget.limits(), &budget} {}
  /// Each text has the whole of these limits to itself.
  explicit Notation(const Limits& limits = {})
      : own_budget_(std::make_unique<Budget>(limits)), sources_{limits, own_budget_.get()} {}

  /// Also reads "3 4 5" as Nim and "kayles 10 20" as kayles(10,20).
  Parts position(std::string_view text);
  /// What would stand between the round brackets of `ruleset`, with or without them; or a whole position.
  Parts position(Ruleset& ruleset, std::string_view text);
  RulesetPtr game(std::string_view text);

  /// In the rows of a table, "100,200" is two heaps. Typed alone it may as well be one, and is refused.
  void read_rows() { reads_rows_ = true; }

  [[nodiscard]] size_t games() const { return rulesets_.size(); }
  /// Keeps the files that were read.
  void forget_games() {
    rulesets_.clear();
    last_ = {"", nullptr};
  }

 private:
  Scanner begin(std::string_view text);
  RulesetPtr read_game(Scanner& in);
  /// Null, with nothing read, unless one of the caller's own games is named here.
  RulesetPtr read_own_game(Scanner& in);
  void read_star(Scanner& in, Parts& sum);
  void read_term(Scanner& in, Parts& sum);
  void read_bare_nim(Scanner& in, Parts& sum);

  std::unique_ptr<Budget> own_budget_;
  Sources sources_;
  bool reads_rows_ = false;
  std::map<std::string, RulesetPtr, std::less<>> rulesets_;
  // The last game with parameters, as it was typed. Making one may run a rule, and the next is usually the same.
  std::pair<std::string, RulesetPtr> last_;
};

/// The legal move that `text` means: words ("take 2 from heap 1"), shorthand ("1 2", "b3", "5 -> 2", "a1 b1"), or the
/// resulting position. Throws InputError, with the reason, if it means none or several. `notation` must have read
/// `games`.
Choice read_typed_move(const Parts& games, std::string_view text, Notation& notation, Budget& budget);

/// One legal move in that component, as one would type it; empty if it has none.
std::string example_move(const Parts& games, size_t component, Budget& budget);

/// Passes on the text of each game that `pattern` stands for. Text that is no pattern stands for itself. Throws
/// InputError, before the first call, for a faulty pattern or one of too many games.
void expand_pattern(std::string_view pattern, const std::function<void(const std::string&)>& use);

}  // namespace nimber
