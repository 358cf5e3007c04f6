// Games with `?`, against their members taken one at a time.
#include "catalog/holes.hpp"
#include "nimber/family.hpp"
#include "nimber/formula.hpp"
#include "nimber/study.hpp"
#include "support.hpp"

namespace nimber {
namespace {

TEST(Slice, ItsTableIsThatOfItsMembers) {
  for (const std::string game :
       {"chomp(3x?)", "cram(?x2)", "node-kayles(cycle[?])", "take[1,?](20)", "kayles(?) + *3", "wythoff(?,?+1)",
        "turtles(heads 1..?)", "rule['for t = 1, math.min(n, k) do move(n - t) end',k=?](?)", "fibonacci(?-1)",
        "moore[2](2,?,3)"}) {
    for (const Convention convention : {Convention::normal, Convention::misere}) {
      SCOPED_TRACE(game);
      Budget budget = unlimited();
      const Table listed = table(game, {.to = 6, .convention = convention}, budget);
      const std::vector<Hole> holes = find_holes(game);
      uint64_t lost = 0;
      ASSERT_GE(listed.values.size(), 4U);
      for (size_t i = 0; i < listed.values.size(); ++i) {
        const auto numbers = listed.columns == 0
                                 ? std::vector{listed.from + i}
                                 : std::vector{listed.from + i / listed.columns, listed.from + i % listed.columns};
        const std::string beside = fmt::format("{} + nim({})", filled(game, holes, numbers), listed.values[i]);
        EXPECT_EQ(answer_to(beside, {.convention = convention}).outcome, Outcome::loss) << beside;
        lost += listed.values[i] == 0 ? 1U : 0U;
      }
      EXPECT_EQ(count(game, {.to = 6, .convention = convention}, budget).losing, lost);
    }
  }
}

TEST(Slice, AQuestionMarkIsAHoleOnlyWhereANumberCouldStand) {
  for (const auto& [text, count] : std::map<std::string, size_t>{{"4?.0", 0},
                                                                 {"0.??", 0},
                                                                 {"node-kayles(g6:D?{)", 0},
                                                                 {"rule[@a?.lua](?)", 1},
                                                                 {"rule[move(0, '(?)')](?)", 1},
                                                                 {"rule['move(0, ''?'')',k=?](?,?)", 3},
                                                                 {"graph[@\"is it ?\"](?)", 1},
                                                                 {"dawson's chess(?) + *?", 2},
                                                                 {"take[1..?](9)", 1}})
    EXPECT_EQ(find_holes(text).size(), count) << text;
}

TEST(Slice, ItsFormulaIsProvedOnlyAsPartOfAProvedOne) {
  Budget budget = unlimited();
  EXPECT_EQ(find_formula("nim(3,?,5)", {}, budget).statement, "lost when n = 6");
  EXPECT_EQ(find_formula("nim(3,2*?,5)", {}, budget).status, PeriodStatus::observed);
  EXPECT_EQ(count("nim(?,?,?+1)", {.to = parse_number("2^70-1")}, budget).losing, parse_number("2^140-2^70"));
  const Period row = period("wythoff(3,?)", 200, budget);
  EXPECT_TRUE(row.status == PeriodStatus::observed && row.period == 6 && row.saltus == 6);
}

TEST(Slice, AFaultNamesTheMember) {
  Budget budget = unlimited();
  EXPECT_TRUE(
      mentions(refusal([&] { table("chomp(3,?)", {.to = 5}, budget); }), "with ? = 4: column 7: row 2 has 4 cells"));
  EXPECT_TRUE(mentions(refusal([&] { table("take[1,?]", {.to = 5}, budget); }), "Give it a position"));
  EXPECT_EQ(table("chomp(?,?)", {.from = 1, .to = 5, .only = Only::losing, .where = "b <= a"}, budget).values.size(),
            4U);
}

TEST(Slice, ASurveyFillsTheHolesInARulesParameters) {
  const auto games = [](const std::string& parameters) {
    std::string names;
    for (const Family::Member& member : family({"rule['local _ = k, S'," + parameters}).members)
      names += member.game.substr(member.game.find(", S") + 5) + " ";
    return names;
  };
  EXPECT_EQ(games("k=? <= 2]"), "k=1] k=2] ");
  EXPECT_EQ(games("S={?,?} < 4]"), "S={1,2}] S={1,3}] S={2,3}] ");
  EXPECT_EQ(games("S={5,? <= 1},k=?<=2](?)"), "S={5,1},k=1](?) S={5,1},k=2](?) ");
  EXPECT_TRUE(mentions(refusal([&] { games("k=?]"); }), "expected a bound"));
  EXPECT_TRUE(mentions(refusal([&] { games("k=?](? <= 5)"); }), "expected a bound"));
  EXPECT_TRUE(mentions(refusal([&] { games("k=? <= 10^9]"); }), "passes the limit"));
}

TEST(Compare, OutcomesMayAgreeWhereValuesDiffer) {
  Budget budget = unlimited();
  EXPECT_TRUE(compare("nim", "kayles", {.to = parse_number("10^18"), .outcomes = true}, budget).equal_for_ever);
  EXPECT_EQ(compare("nim", "kayles", {.to = 99}, budget).difference.value().position[0], 4);
  EXPECT_EQ(compare("nim", "kayles", {.to = 99, .where = "n % 2 == 1"}, budget).difference.value().position[0], 5);
  const Comparison filtered = compare("take[1,2]", "take[1,3]", {.to = 500, .where = "n % 6 == 0"}, budget);
  EXPECT_TRUE(filtered.equal_to == 500 && !filtered.equal_for_ever);
}

}  // namespace
}  // namespace nimber
