// Rules in which play may go on for ever.
#include <random>

#include "nimber/misere.hpp"
#include "nimber/study.hpp"
#include "support.hpp"

namespace nimber {
namespace {

constexpr uint64_t kPlaces = 9;

// One seeded graph, as a rule and as graph[…]. Most arcs lead down, so that there are several regions.
std::pair<std::string, std::string> rule_and_graph(uint64_t seed) {
  std::mt19937_64 random(seed);
  std::string rule = "rule[";
  std::vector<std::string> arcs;
  for (uint64_t from = 1; from < kPlaces; ++from) {
    std::set<uint64_t> ends;
    for (uint64_t count = 1 + random() % 3; count > 0; --count)
      ends.insert(random() % std::min(kPlaces, from + (random() % 3 == 0 ? 3 : 0)));
    for (const uint64_t to : ends) {
      rule += fmt::format("if n == {} then move({}) end ", from, to);
      arcs.push_back(fmt::format("{}->{}", from, to));
    }
  }
  return {rule + "]", "graph[" + join(arcs, ",") + "]"};
}

TEST(Cycles, ARuleAgreesWithTheSameGraph) {
  std::map<Outcome, int> met;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const auto [rule, graph] = rule_and_graph(seed);
    SCOPED_TRACE(graph);
    Budget budget = unlimited();
    const Table listed = table(rule, {.to = kPlaces - 1}, budget);
    uint64_t draws = 0;
    for (uint64_t start = 1; start < kPlaces; ++start) {
      const Answer alone = answer_to(fmt::format("{}({})", graph, start));
      EXPECT_EQ(listed.text(start), alone.value                      ? alone.value->to_string()
                                    : alone.outcome == Outcome::draw ? "draw"
                                                                     : "inf");
      draws += alone.outcome == Outcome::draw ? 1 : 0;
      for (const SolveOptions& options :
           {SolveOptions{}, {.convention = Convention::misere}, {.moves = 1, .outcome_only = true}}) {
        for (const std::string sum : {"{0}({1})", "{0}({1}) + nim(1)", "{0}({1}) + {0}(5)"}) {
          const Answer ours = answer_to(fmt::format(fmt::runtime(sum), rule, start), options);
          const Answer theirs = answer_to(fmt::format(fmt::runtime(sum), graph, start), options);
          ASSERT_EQ(std::pair(ours.outcome, ours.value), std::pair(theirs.outcome, theirs.value))
              << sum << " at " << start;
          ++met[ours.outcome];
        }
      }
    }
    EXPECT_EQ(count(rule, {.to = kPlaces - 1}, budget).drawn, draws);
  }
  EXPECT_TRUE(met[Outcome::draw] > 100 && met[Outcome::loss] > 100 && met[Outcome::unknown] == 0);
}

// Each position is solved afresh, as by a user who calls the program once a move, and the loser may do anything.
TEST(Cycles, WhicheverWinningMovesArePlayedTheGameEnds) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const std::string rule = rule_and_graph(seed).first;
    std::map<std::string, bool> is_open;
    const auto ends = [&](const auto& self, const std::string& position) -> bool {
      if (const auto known = is_open.find(position); known != is_open.end()) return !known->second;
      is_open[position] = true;
      const Answer answer = answer_to(position, {.moves = kAllMoves});
      if (answer.outcome != Outcome::win || answer.moves.empty()) return false;
      Budget budget = unlimited();
      for (const Move& move : answer.moves) {
        for (const ComponentView& game : Match(move.result).view(100, budget)) {
          if (!std::ranges::all_of(game.moves, [&](const Move& reply) { return self(self, reply.result); }))
            return false;
        }
      }
      return !(is_open[position] = false);
    };
    for (uint64_t start = 1; start < kPlaces; ++start) {
      const std::string position = fmt::format("{}({},{})", rule, start, kPlaces - start);
      EXPECT_TRUE(answer_to(position).outcome != Outcome::win || ends(ends, position)) << position;
    }
  }
}

TEST(Cycles, OnlyThePositionsThatMatterNeedBeFinite) {
  const SolveOptions quick{.moves = 1, .outcome_only = true};
  const std::string open =
      "rule[if n > 0 then move(n + 1) end if n == 1 or n == 3 then move(0) end if n == 4 then move(3) end]";
  EXPECT_EQ(answer_to(open + "(2)", quick).outcome, Outcome::loss);
  EXPECT_EQ(answer_to(open + "(1)", quick).moves.at(0).text, "take 1 from the heap (1 → 0)");
  Budget small({.seconds = std::nullopt, .memory = 4 << 20});
  const Answer valued = solve(open + "(3)", {}, small);
  EXPECT_TRUE(valued.outcome == Outcome::win && !valued.value && !valued.reason.empty());
  EXPECT_EQ(solve(open + "(5)", {}, small).outcome, Outcome::unknown);
}

TEST(Cycles, SplitsAreFollowedAndWhatNeedsAnEndSaysSo) {
  const std::string game =
      "rule[if n == 3 then move(4) elseif n == 4 then move(3) split(1, 1) elseif n > 4 then split(3, n - 3) elseif n > "
      "0 then move(0) end]";
  EXPECT_EQ(answer_to(game + "(4)").value, 1);
  EXPECT_EQ(answer_to(game + "(3)").outcome, Outcome::loss);
  EXPECT_EQ(answer_to(game + "(6)").outcome, Outcome::win);
  Budget budget = unlimited();
  EXPECT_TRUE(mentions(verify(game, {1, 4}, budget).reason, "cycle"));
  EXPECT_TRUE(mentions(refusal([&] { genus(game + "(4)", budget); }),
                       "has a cycle of 2 moves, so play need not end: 4 → 3 → 4"));
  EXPECT_TRUE(mentions(period("rule[move(n)]", 10, budget).reason, "infinite"));
}

}  // namespace
}  // namespace nimber
