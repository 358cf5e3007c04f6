// The generic suite. Every game in the catalogue gets all of it, and needs a file of known answers.
#include "catalog/catalog.hpp"

#include <algorithm>
#include <random>

#include "catalog/notation.hpp"
#include "catalog/shortcut_checks.hpp"
#include "check/induction.hpp"
#include "solve/solver.hpp"
#include "support.hpp"

namespace nimber {
namespace {

enum Column : uint8_t { kPosition, kConvention, kOutcome, kValue, kMoves, kSize, kSource };

class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<std::vector<std::string>> rows() { return known_rows("games/" + GetParam() + ".tsv"); }

  // The example, the small known positions, and what random play meets from each.
  std::vector<GamePtr> small_games() {
    std::vector<std::string> seeds{std::ranges::find(catalog(), GetParam(), &Entry::name)->example};
    for (const auto& row : rows()) {
      if (row.at(kSize) == "small") seeds.push_back(row[kPosition]);
    }
    std::map<std::string, GamePtr> found;
    for (const std::string& seed : seeds) {
      for (int playout = 0; playout < 3; ++playout) {
        for (Parts open = notation.position(seed); !open.empty();) {
          const GamePtr game = open.back();
          open.pop_back();
          found.emplace(to_text(*game), game);
          const std::vector<Parts> options = options_of(*game);
          if (!options.empty()) std::ranges::copy(options[random() % options.size()], std::back_inserter(open));
        }
      }
    }
    std::vector<GamePtr> games;
    games.reserve(found.size());
    for (const auto& entry : found) games.push_back(entry.second);
    return games;
  }

  void check_sum(const Sum& sum, Induction& induction, Solver& solver) {
    SCOPED_TRACE(to_text(sum.games) + " " + std::string(name(sum.convention)));
    const auto loses = [&](const Parts& games) { return induction.loses(induction.numbers(games, budget), budget); };
    std::vector<Parts> expected;
    for (size_t i = 0; i < sum.games.size(); ++i) {
      for (const Parts& parts : options_of(*sum.games[i])) {
        if (loses(after(sum.games, {i, parts}))) expected.push_back(after(sum.games, {i, parts}));
      }
    }
    const Decision decision = solver.decide(sum, kAllMoves, budget);
    std::vector<Parts> reported;
    reported.reserve(decision.moves.size());
    for (const Choice& move : decision.moves) reported.push_back(after(sum.games, move));
    EXPECT_EQ(decision.outcome, loses(sum.games) ? Outcome::loss : Outcome::win);
    EXPECT_EQ(texts_of(reported), texts_of(expected));
    EXPECT_FALSE(decision.more_moves);
    EXPECT_FALSE(decision.grounds.in_words().empty());
  }

  Notation notation;
  Budget budget = unlimited();
  std::mt19937 random{7};
};

TEST_P(EveryGame, GivesItsKnownAnswers) {
  ASSERT_FALSE(rows().empty()) << "add tests/known/games/" << GetParam() << ".tsv";
  for (const auto& row : rows()) {
    SCOPED_TRACE(row[kPosition]);
    const Convention convention = row[kConvention] == "misere" ? Convention::misere : Convention::normal;
    const Answer answer = answer_to(row[kPosition], {.convention = convention});
    EXPECT_GT(row.size(), size_t{kSource}) << "name the source of this answer";
    EXPECT_TRUE(name(answer.outcome) == row[kOutcome]) << name(answer.outcome);
    EXPECT_TRUE(row[kValue] == "?" || answer.value == parse_number(row[kValue]))
        << answer.value.value_or(0).to_string();
    EXPECT_TRUE(answer.outcome == Outcome::unknown ? !answer.reason.empty() : !answer.grounds.empty());
    std::set<std::string> results;
    for (const Move& move : answer.moves) {
      results.insert(move.result);
      EXPECT_EQ(answer_to(move.result, {.convention = convention}).outcome, Outcome::loss) << move.result;
      EXPECT_EQ(Match(row[kPosition]).play(move.result, budget).result, move.result);
    }
    if (row[kMoves] == "?") continue;
    std::set<std::string> expected;
    for (const std::string& result : split(row[kMoves], ';')) expected.insert(to_text(notation.position(result)));
    EXPECT_EQ(results, expected);
  }
}

TEST_P(EveryGame, ItsShortcutsAgreeWithItsMoves) { EXPECT_EQ(wrong_shortcuts(small_games()), Faults()); }

// The small games all end, so the other known positions are looked at too.
TEST_P(EveryGame, LoopyValuesMeetTheirDefinition) {
  for (const auto& row : rows()) {
    for (const GamePtr& game : notation.position(row[kPosition]))
      EXPECT_TRUE(!game->ruleset().traits().has_cycles || is_loopy_value_sound(*game)) << to_text(*game);
  }
}

TEST_P(EveryGame, NotationAndMoveTextRoundTrip) {
  const GamePtr beside = notation.position("nim(2)")[0];
  for (const GamePtr& game : small_games()) {
    const Parts again = notation.position(to_text(*game));
    ASSERT_EQ(to_text(again), to_text(*game));
    ASSERT_EQ(texts_of(options_of(*again.at(0))), texts_of(options_of(*game)));
    for (const Parts& sum : {Parts{game}, Parts{beside, game}}) {
      for (const Parts& option : options_of(*game)) {
        const Move move = to_move(sum, {sum.size() - 1, option}, budget);
        ASSERT_EQ(to_text(after(sum, read_typed_move(sum, move.text, notation, budget))), move.result) << move.text;
      }
    }
  }
}

TEST_P(EveryGame, SumsAgreeWithBackwardInductionUnderBothConventions) {
  std::vector<GamePtr> games = small_games();
  // Induction on a sum costs the product of its parts.
  std::erase_if(games, [](const GamePtr& game) { return options_of(*game).size() > 12; });
  const Parts others = notation.position("nim(0,1,3) + kayles(4) + take[1,4](6) + wythoff(1,3) + cram(2x2)");
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    if (convention == Convention::misere && !games[0]->ruleset().traits().no_misere.empty()) continue;
    Induction induction(convention);
    Solver solver;
    for (int trial = 0; trial < 16; ++trial) {
      const GamePtr& game = games[random() % games.size()];
      const GamePtr other = trial % 4 == 0 ? game : others[random() % others.size()];
      check_sum({trial % 4 == 1 ? Parts{game} : Parts{game, other}, convention}, induction, solver);
    }
  }
}

std::vector<std::string> entry_names() {
  std::vector<std::string> names;
  for (const Entry& entry : catalog()) names.push_back(entry.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Catalog, EveryGame, testing::ValuesIn(entry_names()), [](const auto& tested) {
  std::string label = tested.param;
  std::ranges::replace(label, '-', '_');
  return label;
});

}  // namespace
}  // namespace nimber
