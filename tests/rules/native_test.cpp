// The quicker ways to run a rule, against brute force on its text.
#include "rules/native.hpp"

#include "formula/random_rule.hpp"
#include "formula/sieve.hpp"
#include "nimber/study.hpp"
#include "rules/lua/script.hpp"
#include "support.hpp"

namespace nimber {
namespace {

// Of each position of two numbers up to `last`, in dictionary order.
struct Truth {
  Truth(const std::string& text, int64_t last) {
    const RulesetPtr ruleset = Notation().game("rule[" + quote(text) + "]");
    BruteForce brute;
    for (int64_t cell = 0; cell < (last + 1) * (last + 1); ++cell) {
      positions.push_back({cell / (last + 1), cell % (last + 1)});
      games.push_back(ruleset->from_numbers(std::vector<Natural>(positions.back().begin(), positions.back().end())));
      values.push_back(brute.value({games.back()}));
    }
  }

  bool loses_misere(const Game& game) {
    if (const auto known = misere.find(game.text()); known != misere.end()) return known->second;
    const std::vector<Parts> options = options_of(game);
    return misere[game.text()] = !options.empty() && std::ranges::none_of(options, [&](const Parts& left) {
             return loses_misere(*left[0]);
           });
  }

  std::vector<std::vector<int64_t>> positions;
  Parts games;
  std::vector<uint64_t> values;
  std::map<std::string, bool> misere;
};

const std::vector<std::string> kShapes{
    "function moves(a, b) for x = 0, a - 1 do move(math.max(x, b), math.min(x, b)) end for x = 0, b - 1, 2 do "
    "move(math.max(a, x), math.min(a, x)) end end",
    "function moves(a, b) for x = 0, a - 1, 3 do move(math.min(x, b), math.max(x, b)) end if b > 0 then "
    "move(math.min(a, b // 2), math.max(a, b // 2)) end end",
    "function moves(a, b) for k = 1, math.min(a, b) do move(a - k, 2 * k) end end"};

TEST(Native, ItsTableItsSieveAndTheSearchForOutcomesAgreeWithTheText) {
  size_t sieves = 0;
  size_t cubes = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const std::string text = seed < kShapes.size() ? kShapes[seed] : RandomRule(seed, false).text();
    SCOPED_TRACE(text);
    Budget budget = unlimited();
    Truth truth(text, 11);
    const formula::LinearRule rule = lua::Script({"the rule", text, {}}, budget).clauses(2, budget);
    rules::Native native([&](size_t /*count*/, Budget& /*within*/) { return &rule; });
    cubes += native.plan(2, budget) && native.plan(2, budget)->needs_cube ? 1U : 0U;
    // From the far corner, so that nothing is known beforehand.
    for (size_t i = truth.games.size(); i-- > 0;) {
      ASSERT_EQ(native.value(truth.positions[i], {}, budget), truth.values[i]) << truth.games[i]->text();
      for (const Convention convention : {Convention::normal, Convention::misere}) {
        const bool lost = convention == Convention::normal ? truth.values[i] == 0 : truth.loses_misere(*truth.games[i]);
        ASSERT_EQ(truth.games[i]->loses_alone(convention, Effort::full, budget), lost) << truth.games[i]->text();
        const formula::Sieve* sieve = native.sieve(truth.positions[i], convention, UINT64_MAX, budget);
        sieves += sieve != nullptr && i == 0 ? 1 : 0;
        ASSERT_TRUE(sieve == nullptr || sieve->loses(truth.positions[i]) == lost) << truth.games[i]->text();
      }
    }
  }
  EXPECT_TRUE(sieves > 20 && cubes >= 2) << sieves << " " << cubes;
}

// `gcd` keeps a rule from being read as linear.
TEST(Native, LongTablesOfSplitsAndOfStridesAreThoseOfTheText) {
  for (const std::string body :
       {"for x = 1, n // 3 do split(x, n - x - 1) end",
        "for t = 1, n, 3 do if t % 5 ~= 2 then move(n - t) end end if n > 0 then move(n // 7) end",
        "for x = 1, math.min(n // 4, 30) do split(x, x + 1, n - 3 * x) end if n == 9 then split() end"}) {
    const std::string hidden = "rule[n = gcd(n, 0) " + body + "]";
    EXPECT_EQ(values_of("rule[" + body + "]", 700), values_of(hidden, 700)) << body;
    Budget budget = unlimited();
    const std::vector<uint64_t> values = values_of("rule[" + body + "]", 5000);
    EXPECT_EQ(count("rule[" + body + "]", {.to = 5000}, budget).losing, std::ranges::count(values, 0)) << body;
  }
}

TEST(Native, CostlyClausesGetOnlyAShareOfTheWork) {
  constexpr uint64_t kCost = 100'000'000;
  Budget budget = unlimited();
  const formula::LinearRule rule = lua::Script({"the rule", kShapes[0], {}}, budget).clauses(2, budget);
  bool is_found = false;
  rules::Native native([&](size_t /*width*/, Budget& within) {
    for (uint64_t spent = 0; !is_found && spent < kCost; spent += 100'000) within.spend(100'000);
    return is_found = true, &rule;
  });
  uint64_t by_text = 0;
  for (; !native.value(std::vector<int64_t>{3, 4}, {}, budget); by_text += 100'000) {
    ASSERT_LT(by_text, 20 * kCost);
    budget.spend(100'000);
  }
  EXPECT_GT(by_text, 5 * kCost);
}

TEST(Native, ASieveThatIsStoppedGoesOnFromThere) {
  Budget budget = unlimited();
  const formula::LinearRule rule = lua::Script({"the rule", kShapes[0], {}}, budget).clauses(2, budget);
  const auto lost = [&](uint64_t turn) {
    formula::Sieve sieve(rule, formula::Sieve::plan(rule, budget).value(), Convention::normal, {400, 400}, budget);
    while (!finishes_within(turn, budget, [&] { sieve.fill(budget); })) {
    }
    std::vector<std::string> all;
    sieve.each_lost([&](Tuple position) { all.push_back(spell(position)); }, budget);
    return all;
  };
  EXPECT_EQ(lost(100'000), lost(UINT64_MAX));
}

}  // namespace
}  // namespace nimber
