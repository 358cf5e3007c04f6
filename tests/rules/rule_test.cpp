// Users' rules in Lua.
#include <numeric>
#include <random>

#include "core/primes.hpp"
#include "core/scanner.hpp"
#include "core/text.hpp"
#include "nimber/study.hpp"
#include "support.hpp"

namespace nimber {
namespace {

std::string rule(const std::string& source, const std::string& parameters = "") {
  return "rule[" + quote(source) + parameters + "]";
}

constexpr const char* kHalving =
    "function moves(n)\n if n > 0 then move(n - 1) end\n if n > 0 and n % 2 == 0 then copies(k, n // 2) end\nend";

std::string fault_of(const std::string& source, const std::string& position = "5") {
  return refusal([&] { answer_to(rule(source) + "(" + position + ")"); });
}

TEST(Rule, CopiesCountByParityAndAreNeverExpanded) {
  const std::vector<uint64_t> odd{0, 1, 0, 1, 2, 0, 2, 0, 1, 0};
  const std::vector<uint64_t> even{0, 1, 2, 0, 1, 0, 1, 0};
  for (const char* k : {",k=1", ",k=3", ",k=10^18+1"}) EXPECT_EQ(values_of(rule(kHalving, k), 9), odd);
  for (const char* k : {",k=2", ",k=10^18"}) EXPECT_EQ(values_of(rule(kHalving, k), 7), even);

  // A whole game, from a position that prints and reads back at every turn.
  Budget budget = unlimited();
  Match match(rule(kHalving, ",k=101") + "(4)");
  EXPECT_TRUE(mentions(match.play("replace the heap (4 → 101 of 2)", budget).result, "(101 of 2)"));
  for (int turn = 0; turn < 30; ++turn) {
    const Outcome before = answer_to(match.position()).outcome;
    EXPECT_EQ(match.reply(budget).outcome, before);
    EXPECT_EQ(answer_to(match.position()).position, match.position());
    EXPECT_NE(answer_to(match.position()).outcome, before);
  }
}

TEST(Rule, PlaysAsTheBuiltInGameThatItSpells) {
  const std::string kayles = rule("for t = 1, 2 do for a = 0, (n - t) // 2 do split(a, n - t - a) end end");
  EXPECT_EQ(values_of(kayles, 120), values_of("kayles", 120));
  EXPECT_EQ(values_of(kayles, 12, Convention::misere), values_of("kayles", 12, Convention::misere));
  const std::string wythoff = rule(
      "function moves(a, b) for t = 1, a do move(a - t, b) end for t = 1, b do move({a, b - t}) end "
      "for t = 1, math.min(a, b) do move(a - t, b - t) end end");
  EXPECT_EQ(values_of(wythoff, 70), values_of("wythoff", 70));
  const std::string nim = rule(
      "function moves(...) local h = {...} for i, n in ipairs(h) do for t = 0, n - 1 do h[i] = t move(h) end h[i] = n "
      "end end");
  EXPECT_EQ(answer_to(nim + "(3,4,5,9)").value, 11);
  Budget budget = unlimited();
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    for (const std::string& game : {kayles, wythoff, nim}) {
      const Verification report = verify(game, {2, 6, convention}, budget);
      EXPECT_EQ(report.positions, 49U);
      EXPECT_EQ(report.mismatches, 0U) << report.first_mismatch;
    }
  }
}

// Heaps are ranked at random, so moves raise and lower them alike, and are asked for in a random order.
TEST(Rule, RandomRulesEqualTheDefinition) {
  std::mt19937 random(31);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<uint64_t> heaps(25);
    std::iota(heaps.begin(), heaps.end(), 0);
    std::ranges::shuffle(heaps, random);
    std::string source;
    std::map<uint64_t, uint64_t> expected;
    for (size_t rank = 0; rank < heaps.size(); ++rank) {
      std::set<uint64_t> seen;
      source += fmt::format("if n == {} then ", heaps[rank]);
      for (size_t options = rank == 0 ? 0 : random() % 6; options > 0; --options) {
        const uint64_t a = heaps[random() % rank];
        const uint64_t b = heaps[random() % rank];
        const uint64_t kind = random() % 3;
        source +=
            kind == 0 ? fmt::format("move({}) ", a) : fmt::format("{}({}, {}) ", kind == 1 ? "split" : "copies", b, a);
        seen.insert(kind == 0 ? expected[a] : kind == 1 ? expected[a] ^ expected[b] : b % 2 * expected[a]);
      }
      source += "end ";
      expected[heaps[rank]] = plain_mex(seen);
    }
    Budget budget = unlimited();
    Batch batch(rule(source), {}, budget);
    std::ranges::shuffle(heaps, random);
    const std::vector<uint64_t> in_order = values_of(rule(source), 24);
    for (const uint64_t heap : heaps) {
      ASSERT_EQ(batch.answer(std::to_string(heap)).value, expected[heap]) << source;
      ASSERT_EQ(in_order[heap], expected[heap]) << source;
    }
  }
}

TEST(Rule, AChainOfAMillionNeedsNoDeepStack) {
  EXPECT_EQ(answer_to(rule("if n < 1000000 then move(n + 1) end") + "(1)").value, 1);
  EXPECT_EQ(answer_to(rule("if n > 0 then move(n - 1) end") + "(50001)").value, 1);
  // Heap 0 is at fault, but play never reaches it.
  EXPECT_EQ(answer_to(rule("if n ~= 5 then move(n - 1) end") + "(40000)").value, 1);
  Budget budget = unlimited();
  EXPECT_EQ(count(rule("if n ~= 1 then move(n - 1) end"), {.from = 1, .to = 9}, budget).losing, 5);
}

TEST(Rule, AFaultNamesItsLineAndPosition) {
  const std::map<std::string, std::string> faults{
      {"function moves(n)\n\n move(n - 2)\nend", "line 3, in moves(1): move was given -1, which is negative"},
      {"function moves(n)\n return move(n / 2)\nend", "line 2, in moves(5): move was given 2.5, which is a fraction"},
      {"function moves(n)\n move(n - k)\nend", "k is not set"},
      {"function moves(n)\n copies(k, 0)\nend", "copies was given nil"},
      {"function moves(n)\n move(n // 0)\nend", "line 2, in moves(5): attempt to"},
      {"function moves(n)\n local z = 0\n move(n % z)\nend", "line 3, in moves(5): attempt to"},
      {"function moves(n)\n error({})\nend", "line 2, in moves(5): the rule raised an error"},
      {"function moves(n)\n if n then\nend", "line 3: 'end' expected"},
      {"function moves(n) return moves(n) + 1 end", "stack overflow"},
      {"function moves(n) return {n - 1} end", "moves returned a value"},
      {"function moves(n) move(1, 2) end", "split(a, b) leaves several heaps"},
      {"function moves(n) move('3') end", "move was given a string"},
      {"function moves() end", "moves takes no position"},
      {"local function moves(n) end", "expected it to define a function moves"},
      {"move(1) function moves(n) end", "outside the function moves"},
      {"move(math.random(n) - 1)", "the same moves every time"},
      {"function moves(a, b) end", "expected 2 numbers, as the rule has moves(a, b), but found 1"}};
  for (const auto& [source, expected] : faults) EXPECT_TRUE(mentions(fault_of(source), expected)) << fault_of(source);
  EXPECT_EQ(answer_to(rule("if n > 1 then move(n / 2) end") + "(2^21)").value, 1);
}

TEST(Rule, ParametersCannotBeLostUnnoticed) {
  const auto fault = [](const std::string& game) { return refusal([&] { answer_to(game + "(4)"); }); };
  EXPECT_TRUE(mentions(fault(rule(kHalving, ",K=3")), "never uses a name K"));
  EXPECT_TRUE(mentions(fault(rule(kHalving, ",k=3,k=4")), "given twice"));
  EXPECT_TRUE(mentions(fault(rule(kHalving, ",move=3")), "would hide"));
  EXPECT_TRUE(mentions(fault(rule("k = 2 " + std::string(kHalving), ",k=3")), "overwrites the parameter k"));
  const std::string listed = "for _, t in ipairs(S) do if t <= n + d and on then move(n + d - t) end end";
  EXPECT_EQ(values_of(rule(listed, ", on=true, S={1, 3}, d=-1"), 30), values_of("take[2,4]", 30));
}

TEST(Rule, AParameterThatIsHiddenOrChangedIsRefused) {
  const auto fault = [](const std::string& source) {
    return refusal([&] { answer_to(rule(source, ",k=3") + "(9)"); });
  };
  const std::string take = " for t = 1, math.min(k, n) do move(n - t) end";
  for (const auto& [source, expected] : std::map<std::string, std::string>{
           {"-- take up to k\nif n > 0 then move(n - 1, 'k') end", "never uses a name k"},
           {"local k = 2" + take, "k is never read"},
           {"local k <const> = 2 function moves(n)" + take + " end", "k is never read"},
           {"for k = 1, n do move(n - k) end", "k is never read"},
           {"local t = {k = 1} if n > 0 then move(n - t.k) end", "k is never read"},
           {"k = k or 1 function moves(n) local k = 2" + take + " end", "k is never read"},
           {"if k == nil then k = 1 end function moves(n, k)" + take + " end", "k is never read"},
           {"\nk = 2" + take, "line 2, in moves(9): the rule overwrites the parameter k"},
           {"k = 2 local j = k k = 3 function moves(n) move(j) end", "overwrites the parameter k"}})
    EXPECT_TRUE(mentions(fault(source), expected)) << source << " gave: " << fault(source);
  for (const std::string& source :
       {"k = k or 2" + take, "local k = k or 2" + take, "if not k then k = 2 end" + take, "local k = _G.k" + take,
        "local t = {k = k or 2} local k = t.k" + take, "for k in pairs({}) do end" + take,
        "local function f(n, k)" + take + " end f(n, k)"})
    EXPECT_EQ(values_of(rule(source, ",k=3"), 9), values_of("take[1..3]", 9)) << source;
}

TEST(Rule, InlineTextIsABodyUnlessItDefinesAFunction) {
  for (const char* source : {"-- function moves(n)\nif n > 0 then move(n - 1, 'moves') end",
                             "local moves = {1} if n > 0 then move(n - moves[1]) end",
                             "function less(x) return x - 1 end if n > 0 then move(less(n)) end",
                             "moves = function(n) if n > 0 then move(n - 1) end end"})
    EXPECT_EQ(values_of(rule(source), 5), values_of("take[1]", 5)) << source;
  for (const char* source :
       {"function Moves(n) move(0) end", "function move(n) move(0) end", "local moves = function(n) end"})
    EXPECT_TRUE(mentions(fault_of(source), "expected it to define a function moves")) << source;
}

TEST(Rule, SlipsFromOtherLanguagesAreNamed) {
  EXPECT_TRUE(mentions(fault_of("if n != 0 then move(n - 1) end"), "~="));
  EXPECT_TRUE(mentions(fault_of("if n > 0 && n < 9 then move(n - 1) end"), "written and, or"));
  EXPECT_TRUE(mentions(fault_of("for s in {1, 2} do move(n - s) end"), "ipairs"));
}

TEST(Rule, HasNoWayOut) {
  for (const char* name : {"io", "os", "package", "require", "dofile", "loadfile", "load", "debug", "pcall", "xpcall",
                           "coroutine", "setmetatable", "getmetatable", "collectgarbage"})
    EXPECT_TRUE(mentions(fault_of(fmt::format("_G.{}()", name)), fmt::format("so it has no {}", name))) << name;
  EXPECT_TRUE(mentions(fault_of("\x1bLua function moves("), "binary chunk"));
}

TEST(Rule, EndlessWorkIsUndecided) {
  const auto reason = [](const std::string& body, Limits limits) {
    Budget budget(std::move(limits));
    const Answer answer = solve(rule(body) + "(5)", {}, budget);
    EXPECT_EQ(answer.outcome, Outcome::unknown) << body;
    return answer.reason;
  };
  const Limits small{.seconds = std::nullopt, .memory = 1 << 20};
  for (const char* body :
       {"local t = {} while true do t[#t + 1] = {} end", "local s = 'x' while true do s = s .. s end",
        "for t = 1, 1 << 40 do split(0, t) end", "move(n + 1)"})
    EXPECT_TRUE(mentions(reason(body, small), "memory limit")) << body;
  EXPECT_TRUE(mentions(reason("while n > 0 do move(n - 1) end", small),
                       "line 1: moves(5) reports the same moves again and again"));
  for (const char* body :
       {"string.rep('', 1 << 62)", "table.move({}, 1, 1 << 62, 1)", "('a'):rep(99):find(('a*'):rep(30) .. 'b')"})
    EXPECT_TRUE(mentions(reason(std::string("local _ = ") + body, small), "steps")) << body;

  // The rule cannot finish, so this ends only if each way of going on for ever looks at the budget.
  for (const char* body :
       {"while true do end", "repeat until false", "::a:: goto a", "for i = 1, math.huge do end",
        "local function f() return f() end f()", "local t = {} function t:f--[[)]](x) return t:f() end t:f()",
        "local s = '\\'' while s--[==[]]]==]do steps = 0 end"}) {
    std::atomic<bool> cancel = false;
    Budget budget({.seconds = std::nullopt, .cancel = &cancel});
    Batch batch(rule(body), {}, budget);
    cancel = true;
    EXPECT_THROW(batch.answer("5"), Interrupted) << body;
  }
  EXPECT_EQ(fault_of("assert(#'do' + #[[ goto ]] + #\"\\\"repeat\" == 15) -- function ("), "");
}

TEST(Rule, MovesAreInTheUsersTerms) {
  const auto first_move = [](const std::string& position) { return answer_to(position).moves.at(0).text; };
  const std::string pair = rule("function moves(red, blue) if red > 0 then move(red - 1, blue + 2) end end") + "(1,4)";
  EXPECT_EQ(first_move(pair), "take 1 from red and add 2 to blue: (1,4) → (0,6)");
  const std::string named = rule("if n > 0 then move(n - 1, 'eat 1/2 a pie') end") + "(3)";
  EXPECT_EQ(first_move(named + " + nim(0)"), "eat 1/2 a pie in heap 1 (3 → 2)");
  EXPECT_EQ(first_move(rule("split()") + "(3)"), "remove the heap (3 → nothing)");
  Budget budget = unlimited();
  for (const char* typed : {"eat 1/2 a pie", "take 1", "3 -> 2"})
    EXPECT_TRUE(Match(named).play(typed, budget).result.ends_with("(2)"));
  EXPECT_TRUE(Match(pair).play("1 4 -> 0 6", budget).result.ends_with("(0,6)"));
  EXPECT_THROW(Match(pair).play("1 4 -> 0 5", budget), InputError);
}

TEST(Rule, HelpersAreExact) {
  for (uint64_t number = 1; number < 2000; ++number) {
    std::vector<uint64_t> expected;
    for (uint64_t d = 1; d <= number; ++d) {
      if (number % d == 0) expected.push_back(d);
    }
    std::vector<uint64_t> found(count_divisors(factorize(number)));
    list_divisors(factorize(number), found);
    ASSERT_EQ(found, expected);
    ASSERT_EQ(is_prime(number), expected.size() == 2);
  }
  EXPECT_EQ(fault_of(R"(local p, q = 3037000493, 1000000007
      assert(isqrt(p * p) == p and isqrt(p * p - 1) == p - 1 and isqrt(math.maxinteger) == 3037000499)
      assert(is_prime(p) and not is_prime(p * q) and not is_prime(-7) and not is_prime(1))
      assert(gcd(12, -18) == 6 and gcd(0, 0) == 0 and gcd(8, 12, 6) == 2 and #divisors(0) == 0)
      assert(table.concat(divisors(p * q), ' ') == '1 ' .. q .. ' ' .. p .. ' ' .. p * q)
      assert(#divisors(p * p) == 3 and #divisors(1031 * 1031 * 1031) == 4 and #divisors(897612484786617600) == 103680))"),
            "");
}

}  // namespace
}  // namespace nimber
