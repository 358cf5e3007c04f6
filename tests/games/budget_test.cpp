// Every game must look at its budget, however large its position. One that did not would hang these tests.
#include <random>

#include "catalog/catalog.hpp"
#include "core/text.hpp"
#include "support.hpp"

namespace nimber {
namespace {

// Positions of each game that no machine could finish in misère play beside another game. {0} is a random number.
const std::map<std::string, std::vector<std::string>> kLarge{
    {"nim", {"nim(2^3000000+{0},3^999999)"}},
    {"take", {"take[squares](10^9+{0})", "take[1,10^8+{0}](10^18)"}},
    {"allbut", {"allbut[2,999{0}](10^12)"}},
    {"code", {"0.1777(10^9+{0})", "0.VV(9{0})", "4.[7](9{0})"}},
    {"kayles", {"kayles(10^999999+{0})"}},
    {"dawsons-kayles", {"dawsons-kayles(9{0})"}},
    {"dawsons-chess", {"dawsons-chess(9{0})"}},
    {"officers", {"officers(10^30+{0})"}},
    {"grundy", {"grundy(10^9+{0})"}},
    {"lasker", {"lasker(9{0})"}},
    {"wythoff", {"wythoff(15{0},16000)"}},
    {"moore", {"moore[3](37,36,35,34)", "moore[2]({0},{0},7)"}},
    {"staircase", {"staircase({0},{0},10^99999)"}},
    {"fibonacci", {"fibonacci(49{0},48000)"}},
    {"turning", {"turning[1-9](heads 9000{0})", "turning[2,{0}](heads 1..5000)"}},
    {"turtles", {"turtles(heads 1..9000{0})"}},
    {"mock-turtles", {"mock-turtles(heads 1..9000{0})"}},
    {"ruler", {"ruler(heads 1..9000{0})"}},
    {"turnips", {"turnips(heads 1..9000{0})"}},
    {"grunt", {"grunt(heads 10^9+{0})"}},
    {"tartan", {"tartan[grunt,ruler](heads 9000000{0}x9000000)", "tartan[ruler,ruler](heads 512x512)"}},
    {"rule", {"rule[for t = 1, n do move(n - t) end](999{0})", "rule[move(n + 1)]({0})"}},
    {"cram", {"cram(9x9)", "cram(31x31)", "cram(9x{0})"}},
    {"chomp", {"chomp(31x31)", "chomp(9x{0})"}},
    {"notakto", {"notakto(31x31)", "notakto(9x{0})"}},
    {"treblecross", {"treblecross(9999{0})"}},
    {"node-kayles", {"node-kayles(grid[31,31])", "node-kayles(path[9999{0}])"}},
    {"arc-kayles", {"arc-kayles(complete[101])", "arc-kayles(complete[{0}])"}},
    {"hackenbush", {"hackenbush(complete[{0}])", "hackenbush(path[9999{0}])"}},
    {"graph", {"graph[a->b,b->a,b->c](a) + nim({0})"}}};

TEST(Budget, EveryGameStopsAtLargeSizes) {
  std::mt19937 random(12);
  for (const Entry& entry : catalog()) {
    ASSERT_TRUE(kLarge.contains(entry.name)) << entry.name;
    for (const std::string& pattern : kLarge.at(entry.name)) {
      const std::string position = fmt::format(fmt::runtime(pattern), 100 + random() % 900) + " + cram(11x11)";
      for (const Convention convention : {Convention::normal, Convention::misere}) {
        if (convention == Convention::misere && entry.name == "treblecross") continue;  // It is refused.
        Budget budget({.seconds = 0.001 * static_cast<double>(1 + random() % 40)});
        const Answer answer = solve(position, {.convention = convention, .explain = true}, budget);
        EXPECT_EQ(answer.outcome, Outcome::unknown) << position;
        EXPECT_FALSE(answer.reason.empty()) << position;
      }
      const std::atomic<bool> cancelled = true;
      Budget budget({.seconds = std::nullopt, .cancel = &cancelled});
      EXPECT_THROW(solve(position, {}, budget), Interrupted) << position;
    }
  }
}

TEST(Budget, CoversReadingAPosition) {
  std::vector<std::string> huge(300, "2^3000000+1");
  for (const std::string& position : {std::string("hackenbush(path[9999999])"), "nim(" + join(huge, ",") + ")"}) {
    Budget budget({.seconds = std::nullopt, .memory = 10 << 20});
    EXPECT_EQ(solve(position, {}, budget).reason, "in reading the position, the memory limit of 10 MiB is too small");
  }
}

TEST(Budget, CoversWritingAnAnswer) {
  const std::string position = "nim(" + join(std::vector<std::string>(9, "2^3000000+1"), ",") + ")";
  // Room for the numbers, but not for their digits.
  Budget budget({.seconds = std::nullopt, .memory = 6 << 20});
  const Answer answer = solve(position, {.moves = 1}, budget);
  EXPECT_EQ(answer.outcome, Outcome::win);
  EXPECT_EQ(answer.position, position);
  EXPECT_TRUE(mentions(answer.reason, "in writing the position out"));

  Budget brief_time({.seconds = 0.2});
  const Natural first = Natural(10).pow(999'999);
  const Table listed = table("kayles", {.from = first, .to = first + 999}, brief_time);
  EXPECT_LT(listed.values.size(), 10U);
  EXPECT_TRUE(mentions(listed.reason, "time limit"));
}

}  // namespace
}  // namespace nimber
