// Treblecross leaves out the moves that lose at once, so it is held against the game that has them all.
#include "support.hpp"

namespace nimber {
namespace {

std::vector<std::string> plain_winning_strips(const std::string& strip, std::map<std::string, bool>& wins) {
  std::vector<std::string> found;
  for (size_t cell = 0; cell < strip.size() && !mentions(strip, "XXX"); ++cell) {
    std::string next = strip;
    if (std::exchange(next[cell], 'X') != '.') continue;
    if (!wins.contains(next)) wins[next] = !plain_winning_strips(next, wins).empty();
    if (!wins[next]) found.push_back("treblecross(" + next + ")");
  }
  return found;
}

TEST(Treblecross, EveryShortStripHasTheWinningCellsOfThePlainRules) {
  std::map<std::string, bool> wins;
  for (const std::string blank : {"...", "....", ".....", "........", "...|....", ".........."}) {
    wins.try_emplace(blank, !plain_winning_strips(blank, wins).empty());
  }
  for (const auto& [strip, won] : std::map(wins)) {
    const Answer answer = answer_to("treblecross(" + strip + ")", {.moves = kAllMoves});
    ASSERT_EQ(answer.outcome, won ? Outcome::win : Outcome::loss) << strip;
    const std::vector<std::string> ours = mapped(answer.moves, [](const Move& move) { return move.result; });

    EXPECT_EQ(ours, plain_winning_strips(strip, wins)) << strip;
  }
  EXPECT_TRUE(mentions(refusal([] { answer_to("treblecross(5)", {.convention = Convention::misere}); }), "notakto"));
}

}  // namespace
}  // namespace nimber
