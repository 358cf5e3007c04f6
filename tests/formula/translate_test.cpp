#include "rules/linear/translate.hpp"

#include "formula/guess/grid.hpp"
#include "formula/random_rule.hpp"
#include "formula/scan.hpp"
#include "support.hpp"

namespace nimber {
namespace {

using OptionSet = std::set<std::vector<int64_t>>;

OptionSet scanned(const formula::OptionScan& scan, Tuple position) {
  Budget budget = unlimited();
  OptionSet options;
  scan.each(position, [&](Tuple option) { return options.emplace(option.begin(), option.end()), true; }, budget);
  return options;
}

void expect_same_options(const std::string& text) {
  Budget budget = unlimited();
  lua::Script script({"the rule", text, {}}, budget);
  const formula::OptionScan scan(script.clauses(2, budget));
  for (const int64_t a : {0, 1, 2, 3, 5, 8, 13, 30}) {
    for (const int64_t b : {0, 1, 2, 3, 4, 7, 12, 29}) {
      const std::vector position{a, b};
      const TupleOptions& listed = script.run(position, SIZE_MAX, rules::Want::moves, budget, nullptr);
      OptionSet options;
      for (const TupleOptions::Part& part : listed.parts)
        options.emplace(listed.of(part).begin(), listed.of(part).end());
      ASSERT_EQ(scanned(scan, position), options) << text << "\nat " << a << "," << b;
    }
  }
}

std::string obstacle_in(const std::string& body) try {
  Budget budget = unlimited();
  lua::translate({"f.lua", "function moves(a, b)\n" + body + "\nend", {}}, 2, budget);
  return {};
} catch (const formula::NotLinear& error) {
  return error.what();
}

TEST(Translate, RandomRulesKeepTheirOptions) {
  size_t refused = 0;
  for (uint64_t seed = 0; seed < 120; ++seed) {
    try {
      expect_same_options(RandomRule(seed, seed % 4 != 0).text());
    } catch (const formula::NotLinear&) {
      ++refused;
    }
  }
  EXPECT_LE(refused, 6);
}

TEST(Translate, OrdinaryLuaKeepsItsOptions) {
  for (const char* body :
       {"local t = {a, b} table.sort(t) if t[2] > 0 then move(t[1], t[2] - 1) end",
        "local k = 1 while k <= 8 do if k <= a then move(a - k, b) end k = 2 * k end",
        "for k = 1, 4 do if k * k <= b then move(a, b - k * k) end end",
        "local ok = {[2] = true, [5] = true} for k = 1, a do if ok[k] then move(a - k, b) end end",
        "if a & 1 == 1 then move(a >> 1, b << 1) end", "for k = 1, a / 2 do move(a - k, b, 'take ' .. k) end",
        "if a > b then a, b = b, a end for k = 1, b - a do move({a, b - k}) end",
        "if a % 2 == 0 and a > 0 then move(a / 2, math.floor(b * 0.75)) end"})
    expect_same_options(fmt::format("function moves(a, b) {} end", body));
}

TEST(Translate, NamesTheLineAndTheCause) {
  EXPECT_EQ(obstacle_in("\nif a * b > 3 then move(0, 0) end"),
            "f.lua, line 3: a * b multiplies two numbers that both vary");
  EXPECT_EQ(obstacle_in("move(gcd(a, b), 0)"), "f.lua, line 2: gcd(a, b) is not linear");
  EXPECT_TRUE(mentions(obstacle_in("move(a % b, 0)"), "divides by a number that varies"));
  EXPECT_TRUE(mentions(obstacle_in("move(a ~ b, 0)"), "the bits of a number that varies"));
  EXPECT_TRUE(
      mentions(obstacle_in("local k = 1 while k <= a do move(a - k, b) k = k + 1 end"), "how often this loop turns"));
  EXPECT_TRUE(mentions(obstacle_in("local s = 0 for k = 1, a do s = s + k move(s, 0) end"), "an earlier turn"));
  EXPECT_TRUE(mentions(obstacle_in("calls = (calls or 0) + 1 move(calls, 0)"), "an earlier call"));
}

TEST(Translate, TheCatalogueStatesItsMovesRightly) {
  Budget budget = unlimited();
  std::vector<std::string> names;
  for (const GameInfo& info : games()) {
    if (Notation(budget).game(info.game)->traits().lua) names.emplace_back(info.game);
  }
  EXPECT_GE(names.size(), 7);
  names.insert(names.end(), {"moore[1]", "moore[2]", "moore[4]", "take[2,4..6]", "allbut[1,3..4,9]", "allbut[2]",
                             "0.1122033", "0.[30]", "0.21[1023]"});
  for (const std::string& name : names) {
    const RulesetPtr game = Notation(budget).game(name);
    const size_t width = game->traits().is_list ? 3 : game->traits().numbers;
    const formula::OptionScan scan(lua::translate({"the game", game->traits().lua(width), {}}, width, budget));
    std::vector<int64_t> position(width);
    const auto spelt = [&](Tuple numbers) {
      return game->from_numbers(std::vector<Natural>(numbers.begin(), numbers.end()));
    };
    do {
      std::set<std::string> own;
      std::set<std::string> from_clauses;
      for (const Parts& option : options_of(*spelt(position))) own.insert(to_text(option));
      for (const auto& option : scanned(scan, position)) from_clauses.insert(to_text(*spelt(option)));
      EXPECT_EQ(from_clauses, own) << name << spell(position);
    } while (formula::advance(position, formula::Sides(width, width == 1 ? 30 : 5)));
  }
}

}  // namespace
}  // namespace nimber
