// A user's expression: its automaton against Lua itself, and the claims and totals that rest on it.
#include <random>

#include "api/selection.hpp"
#include "nimber/study.hpp"
#include "support.hpp"

namespace nimber {
namespace {

using Gives = lua::UserExpression::Gives;

// In a pattern, N is a number, T a condition and C a constant.
class RandomExpression {
 public:
  explicit RandomExpression(uint64_t seed) : random_(seed), is_golden_(seed % 5 == 0) {}

  std::string filled(const std::string& pattern, int depth) {
    std::string text;
    for (const char c : pattern)
      text += c == 'N'   ? number(depth)
              : c == 'T' ? test(depth)
              : c == 'C' ? std::to_string(1 + random_() % 4)
                         : std::string(1, c);
    return text;
  }

 private:
  std::string any_of(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

  std::string number(int depth) {
    if (depth <= 0) return filled(any_of({"a", "b", "a", "b", "C"}), 0);
    if (random_() % 3 == 0)
      return filled(is_golden_ ? any_of({"floor_phi(N)", "isqrt(5 * (a - b)^2)"})
                               : any_of({"(N ~ N)", "(N & N)", "(N | N)", "(a & (a - 1))", "(1 << trailing_zeros(N))"}),
                    depth - 1);
    return filled(any_of({"N", "(N + N)", "(N - N)", "(C * N)", "(N // C)", "(N % C)", "math.min(N, N)",
                          "math.max(N, N)", "math.abs(N - C)", "math.ceil(N / C)", "(T and N or N)", "-(N)", "(N >> 1)",
                          "(({4, 0, 2})[N] or N)", "(N & 3)"}),
                  depth - 1);
  }

  std::string test(int depth) {
    if (!is_golden_ && random_() % 5 == 0)
      return filled(any_of({"popcount(N) % C == 1", "trailing_zeros(N) + 1 > C",
                            "trailing_zeros(N) < trailing_zeros(N)", "popcount(N) == C"}),
                    depth - 1);
    return filled(any_of({"N < N", "N <= N", "N == N", "N ~= N", "N / 2 > N", "N % 3 == C", "not (N >= N)",
                          "(N > N or N == N)", "(a > C) == (N > N)", "({[0] = true, [2] = true})[N]"}),
                  depth);
  }

  std::mt19937_64 random_;
  bool is_golden_;
};

TEST(Expression, ItsAutomatonAgreesWithLua) {
  size_t compared = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Budget budget = unlimited();
    Valuer valuer("wythoff", Convention::normal, budget);
    const std::string text = RandomExpression(seed).filled("T", 2);
    SCOPED_TRACE(text);
    const auto expression = valuer.expression("--lost", text, Gives::truth, 2);
    const lua::Meaning& meaning = expression->meaning();
    const formula::Numeration numeration = seed % 5 == 0 ? formula::kFibonacci : formula::kBinary;
    const formula::Automaton holds = valuer.solutions(meaning.result, 2, numeration);
    const formula::Automaton defined = valuer.solutions(meaning.defined, 2, numeration);
    each_list(2, 0, 13, false, [&](std::span<const Natural> position) {
      // Lua may have a result where the tree has none, as for a shift of a negative number, but not the reverse.
      if (!accepts(defined, position, budget)) return true;
      ++compared;
      EXPECT_EQ(accepts(holds, position, budget), expression->at(position, budget) != 0) << join(position, ",");
      return !HasFailure();
    });
  }
  EXPECT_GT(compared, 25'000U);
}

TEST(Expression, AFaultHasItsColumnAndTheNames) {
  Budget budget = unlimited();
  const auto fault = [&](const std::string& text) {
    return refusal(
        [&] { claim("rule['function moves(x, y) if x > k then move(0, y) end end',k=2]", {.lost = text}, budget); });
  };
  for (const auto& [text, words] : std::map<std::string, std::string>{
           {"x + z == 0", "column 5: in --lost, there is no name z. It may use x, y, k, g; and"},
           {"x = 0", "column 3"},
           {"x != 0", "~="},
           {"x == 0) or (true", "column 7"},
           {"0 < x < y", "do not chain"},
           {"not x == y", "binds more tightly"},
           {"min(x, y) == 0", "write math.min"},
           {"os.exit()", "there is no name os"},
           {"", "column 1"},
           {"x % 2", "at x = 0, y = 0: it gives a number"},
           {"1 // y == 0", "at x = 0, y = 0: attempt to"}})
    EXPECT_TRUE(mentions(fault(text), words)) << fault(text);
}

TEST(Expression, ItRunsUnderTheBudget) {
  Budget budget({.seconds = std::nullopt, .memory = 1 << 20});
  const Count found =
      count("nim", {.to = 9, .where = "(function() local t = {} while true do t[#t + 1] = {} end end)()"}, budget);
  EXPECT_TRUE(!found.losing && mentions(found.reason, "memory limit"));
}

// `gcd` hides an expression from the automata, so it is then taken position by position.
TEST(Total, ByDigitsAgreesWithOneByOne) {
  for (const std::string game : {"wythoff", "nim", "rule[@two-boxes]"}) {
    for (const std::string term : {"a + b", "a * b - 3 * b^2", "math.min(a, b) * (a % 3)", "a * (a + 1) / 2",
                                   "(a - b) // 3", "a > b and 1 or -2"}) {
      SCOPED_TRACE(fmt::format("{}: {}", game, term));
      Budget budget(
          {.seconds = std::nullopt, .read_file = [](const std::string& /*path*/) {
             return "function moves(a, b) for _, h in ipairs{a, b} do for x = 1, h - 1 do move(x, h - x) end end end";
           }});
      // Nothing past 60 is kept, so the two ranges hold the same positions.
      const bool unordered = term.size() % 2 == 0;
      const Count far = count(game,
                              {.heaps = 2,
                               .from = 2,
                               .to = parse_number("10^20"),
                               .unordered = unordered,
                               .where = "a + b < 60 and a ~= 7",
                               .total = term},
                              budget);
      const Count near = count(game,
                               {.heaps = 2,
                                .from = 2,
                                .to = 60,
                                .unordered = unordered,
                                .where = "gcd(a + b, 0) < 60 and a ~= 7",
                                .total = term},
                               budget);
      EXPECT_TRUE(game != "wythoff" || basis(far.grounds) == "proved formula");
      EXPECT_EQ(std::tie(far.losing, far.winning, far.total, far.total_is_negative),
                std::tie(near.losing, near.winning, near.total, near.total_is_negative));
      EXPECT_GT(near.losing, 10);
    }
  }
}

TEST(Claim, AFalseOneHasTheCounterexampleThatBruteForceFindsFirst) {
  Budget budget = unlimited();
  // The search for a small one ends long before these, which differ from the truth only far out.
  for (const auto& [game, truth] :
       std::map<std::string, std::string>{{"wythoff", "math.min(a, b) == floor_phi(math.abs(a - b))"},
                                          {"fibonacci", "g(a, b) == 0"},
                                          {"nim", "a == b"}}) {
    const Claim near =
        claim(game, {.lost = fmt::format("({}) ~= (a + 2 * b > 40 and a % 5 == 3)", truth), .heaps = 2}, budget);
    EXPECT_EQ(near.counterexample.value().position, (std::vector<Natural>{13, 14})) << game;
    if (game != "nim") continue;
    const Claim far =
        claim(game, {.lost = fmt::format("({}) ~= (a + 2 * b > 3 * 10^6 and a % 5 == 3)", truth), .heaps = 2}, budget);
    EXPECT_EQ(join(far.counterexample.value().position, ","), "999998,1000002") << game;
  }
}

TEST(Claim, ItIsProvedOnlyWhereItIsTrueOfEveryPosition) {
  using enum Claim::Status;
  Budget budget = unlimited();
  const auto status = [&](const std::string& game, ClaimOptions options) {
    return options.to = 40, claim(game, options, budget).status;
  };
  const std::string far = "rule[for k = 1, math.min(n, 2) do move(n - k) end if n == 3000000 then move(0) end]";
  EXPECT_EQ(status(far, {.lost = "n % 3 == 0"}), refuted);
  EXPECT_EQ(status(far, {.value = "n % 3"}), refuted);
  EXPECT_EQ(status(far, {.lost = "n % 3 == 0", .where = "n < 3000000"}), proved);
  EXPECT_EQ(status(far, {.lost = "n % 3 == 1", .where = "n > 3000000"}), proved);
  EXPECT_EQ(status("take[1,2]", {.lost = "n % 3 == 1", .convention = Convention::misere}), proved);
  EXPECT_EQ(status("kayles", {.value = "g(n + 12)", .where = "n >= 71"}), proved);
  EXPECT_EQ(status("kayles", {.value = "g(n + 12)", .where = "n >= 70"}), refuted);
  EXPECT_EQ(status("chomp(2x?)", {.lost = "n == 0"}), holds);
  EXPECT_EQ(status("wythoff(5,?)", {.lost = "n == 3"}), proved);
  // Lua has no result far out, so nothing is proved of it.
  EXPECT_EQ(status("take[1,2]", {.lost = "n % 3 == 0 and popcount(1000 - n) >= 0"}), holds);
  // The two facts hold of both sets here, and prove nothing, as play need not end.
  EXPECT_EQ(status("rule[if n < 50 then return end move(n + 1 - 2 * (n % 2))]", {.lost = "n < 50 or n % 2 == 0"}),
            holds);
  EXPECT_EQ(status("grundy", {.lost = "n < 3", .where = "n <= 3"}), proved);
  EXPECT_EQ(status("grundy", {.lost = "n < 3", .where = "n > 1000"}), unknown);
}

}  // namespace
}  // namespace nimber
