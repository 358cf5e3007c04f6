// A library user's game, with and without shortcuts.
#include "catalog/shortcut_checks.hpp"

namespace nimber {
namespace {

// Nim on a row of heaps, one digit each. `wrong` names a shortcut that is made to err.
struct Digits {
  using Position = std::string;
  using Rows = std::span<const std::string>;
  std::string wrong;

  static std::string name() { return "digits"; }
  static std::string description() { return "lower one digit"; }
  static std::string text(const std::string& row) { return row; }
  static std::string read(std::string_view text) { return std::string(text); }
  static bool options(const std::string& row, const Visit<std::string>& visit) {
    for (size_t i = 0; i < row.size(); ++i) {
      for (std::string left = row; left[i]-- > '0';) {
        if (!visit_one(visit, left)) return false;
      }
    }
    return true;
  }

  static unsigned sum(const std::string& row) {
    unsigned all = 0;
    for (const char digit : row) all ^= static_cast<unsigned>(digit - '0');
    return all;
  }
  [[nodiscard]] bool errs(const char* shortcut, const std::string& row) const {
    return wrong == shortcut && row == "23";
  }

  std::optional<Valuation> value(const std::string& row, Effort /*effort*/, Budget& /*budget*/) const {
    return Valuation{sum(row) + (errs("value", row) ? 1 : 0)};
  }
  [[nodiscard]] std::optional<bool> has_value(const std::string& row, const Natural& wanted) const {
    return (wanted == sum(row)) != errs("has_value", row);
  }
  bool moves_to(const std::string& row, const Natural& wanted, const Visit<std::string>& visit,
                Budget& /*budget*/) const {
    return errs("moves_to", row) || options(row, [&](Rows left) { return wanted != sum(left[0]) || visit(left); });
  }
  [[nodiscard]] bool allows(const std::string& row, Rows left) const {
    return errs("allows", row) || !options(row, [&](Rows option) { return !std::ranges::equal(option, left); });
  }
  [[nodiscard]] std::vector<std::string> pieces(const std::string& row) const {
    std::vector<std::string> each;
    for (const char digit : row) each.emplace_back(1, digit);
    if (errs("pieces", row)) each.pop_back();
    return each;
  }
  static std::string from_numbers(const Natural& a, const Natural& b) { return a.to_string() + b.to_string(); }
  static Scene scene(const std::string& row) { return {Scene::Kind::grid, {}, {row}}; }
  static std::string describe(const std::string& /*row*/, Rows left) { return "make it " + left[0]; }
  static std::string remark(const std::string& /*row*/) { return "each digit is a heap."; }
  static std::string ground(Basis /*basis*/) { return "Bouton's theorem"; }
};

Limits with_shortcuts(const std::string& wrong = "") {
  using enum Shortcut;
  constexpr Shortcut kAll =
      kValue | kHasValue | kMovesTo | kAllows | kPieces | kFromNumbers | kScene | kDescribe | kRemark | kGround;
  return {.seconds = std::nullopt, .games = {own_game<kAll>(Digits{wrong})}};
}

Faults faults_under(const Limits& limits) {
  Notation notation(limits);
  return wrong_shortcuts(notation.position("digits(0) + digits(13) + digits(23) + digits(33) + digits(145)"));
}

TEST(OwnGame, AWrongShortcutIsCaught) {
  EXPECT_EQ(faults_under(with_shortcuts()), Faults());
  for (const char* wrong : {"value", "has_value", "moves_to", "allows", "pieces"})
    EXPECT_EQ(faults_under(with_shortcuts(wrong)), (Faults{{wrong, "digits(23)"}}));
}

TEST(OwnGame, ItsShortcutsAreUsed) {
  Budget budget(with_shortcuts());
  const Answer answer = solve("digits(99999999999999999999993)", {.moves = 1}, budget);
  EXPECT_EQ(answer.value, 3);
  EXPECT_EQ(answer.moves.at(0).text, "make it 99999999999999999999990");
  EXPECT_EQ(answer.grounds.at(0).detail, "Bouton's theorem");
  EXPECT_TRUE(std::ranges::equal(table("digits", {0, 1}, budget).values.narrow(), std::vector<uint32_t>{0, 1, 1, 0}));
  Notation notation(budget);
  const GamePtr game = notation.position("digits(12)")[0];
  EXPECT_EQ(game->scene().rows, std::vector<std::string>{"12"});
  EXPECT_EQ(game->ruleset().remark(*game), "each digit is a heap.");
  EXPECT_EQ(to_text(game->moves_called("make it 11", 0, budget).at(0)), "digits(11)");
}

TEST(OwnGame, MembersAreIgnoredWhereNoneIsListed) {
  const Limits limits{.seconds = std::nullopt, .games = {own_game<Digits>({"value"})}};
  EXPECT_EQ(faults_under(limits), Faults());
  Budget budget(limits);
  const Answer answer = solve("digits(23)", {}, budget);
  EXPECT_EQ(basis(answer.grounds), "search");
  EXPECT_EQ(answer.moves.at(0).text, "leave digits(22)");
}

// Halve a heap; or, with a cycle, swap 1 and 2.
struct Halving {
  using Position = Natural;
  bool cycles = false;

  static std::string name() { return "halving"; }
  static std::string description() { return "halve the heap"; }
  static std::string text(const Natural& heap) { return heap.to_string(); }
  [[nodiscard]] bool options(const Natural& heap, const Visit<Natural>& visit) const {
    return heap == 0 || visit_one(visit, cycles && heap == 1 ? Natural(2) : heap / 2);
  }
};

TEST(OwnGame, HeapsMayBeOfAnySizeAndPlayMayCycle) {
  Budget budget({.seconds = std::nullopt, .games = {own_game(Halving())}});
  EXPECT_EQ(solve("halving(2^200)", {}, budget).moves.at(0).result, "halving(" + Natural(2).pow(199).to_string() + ")");
  Budget endless({.seconds = std::nullopt, .games = {own_game(Halving{true})}});
  EXPECT_EQ(solve("halving(2^70)", {}, endless).outcome, Outcome::draw);
}

}  // namespace
}  // namespace nimber
