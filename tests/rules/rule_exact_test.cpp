// A rule is exact, or an error: its arithmetic, its order of work, and its options from call to call.
// cli/test_exact_rules.py holds random expressions against exact fractions.
#include "core/scanner.hpp"
#include "core/text.hpp"
#include "nimber/rules.hpp"
#include "nimber/study.hpp"
#include "rules/lua/library.hpp"
#include "rules/lua/rewrite.hpp"
#include "support.hpp"

namespace nimber {
namespace {

std::string inline_rule(const std::string& source) { return "rule[" + quote(source) + "]"; }

// Empty if the rule gives an answer.
std::string complaint(const std::string& source, const std::string& position = "5") {
  return refusal([&] {
    const Answer answer = answer_to(inline_rule(source) + "(" + position + ")");
    EXPECT_NE(answer.outcome, Outcome::unknown) << source << ": " << answer.reason;
  });
}

TEST(ExactRule, AnIntegerThatWouldWrapIsRefused) {
  for (const auto& [source, position] : std::map<std::string, std::string>{
           {"if n * n > 5 then move(0) end", "2^32"},
           {"if n > 9 then move((n + n + gcd(n, 0)) // 4) end", "2^63-1"},
           {"if -n - n > gcd(n, 1) then move(0) end", "2^62+1"},
           {"if 1 << n > 0 and n > 0 then move(n - 1) end", "64"},
           {"local x = 1 >> -n", "63"},
           {"local x = -math.mininteger", "1"},
           {"local x = math.mininteger // -n", "1"},
           {"local x = math.abs(math.mininteger)", "1"},
           {"local x = gcd(math.mininteger, 0)", "1"},
           {"local x = '4611686018427387904' * n", "2"},
           {"local x = tonumber('ffffffffffffffff', 16)", "1"},
           {"local x = 9223372036854775807 + 1", "1"},
           {"local t = {n} local x = t[1] * #t * t[#t]", "2^32"},
           {"local f = 1 for i = 2, n do f = f * i end", "30"},
           {"local x = 0 for i = 1, 200000 do x = x + 1 end x = 1 for i = 1, 70 do x = x + x end", "1"},
           {"F = {1, 2} for i = 3, 99 do F[i] = F[i - 1] + F[i - 2] end function moves(n) end", "1"},
           {"local x = n > 150000 and n or 1 if x * x * x * x > 0 and n < 200000 then move(n + 1) end", "0"}}) {
    for (const char* floats : {"", " local half = 0.5"})
      EXPECT_TRUE(mentions(complaint(source + floats, position), "passes the limit of 2^63-1")) << source;
  }
  // A linear rule is followed in integers of any size.
  EXPECT_EQ(answer_to("rule[if n + n > 0 then move(0) end](2^62+1)").value, 1);
}

TEST(ExactRule, ALabelShowsANumberAsLuaDoes) {
  for (const auto& [source, words] : std::map<std::string, std::string>{
           {"move(0, 'take ' .. n / 3)", "take 1.6666666666667"},
           {"local s = 'root ' .. math.sqrt(n) move(0, n > 1 and s or 'one')", "root 2.2360679774998"},
           {"split(0, 'take ' .. tostring(n / 3))", "take 1.6666666666667"},
           {"local s = 'take ' .. n / 3 if #s == 8 then move(0, s) end", "take 5/3"}})
    EXPECT_EQ(answer_to(inline_rule("if n == 0 then return end " + source) + "(5)").moves.at(0).text,
              words + " (5 → 0)");
}

TEST(ExactRule, TheOlderFunctionsOfMathAreExact) {
  EXPECT_EQ(
      complaint(R"(assert(math.floor(math.cosh(-5)) == 74 and math.floor(math.sinh(-5)) == -75 and math.cosh(0) == 1)
      assert(math.floor(100 * math.tanh(1)) == 76 and math.ldexp(3, 4) == 48 and math.ldexp(1 / 3, -1) == 1 / 6)
      local m, e = math.frexp(48) assert(m == 0.75 and e == 6)
      m, e = math.frexp(-10 / 3) assert(m == -5 / 6 and e == 2)
      m, e = math.frexp((1 << 62) - 1) assert(m < 1 and e == 62))"),
      "");
}

TEST(ExactRule, WhatCannotBeDecidedIsRefused) {
  for (const char* source :
       {"for k = 1, n do if 3^k % 4 == 1 then move(n - k) end end", "local x = math.sqrt(2)^2 == 2",
        "local x = math.floor(math.sqrt(2) * math.sqrt(8))", "local x = 2^70 + 2 > 2^70 + 1",
        "local t = {[math.pi] = 1}", "local x = 'key' .. math.sqrt(2) if x == 'key' then move(0, x) end",
        "local function move(s) end move('a' .. math.pi)", "math.frexp(math.sqrt(2)^2)", "move(math.sqrt(2)^2)",
        "for i = 1, math.sqrt(3)^2 do end", "local x = 0xffffffffffffffff % 2", "local x = 100000000000000000001 % 2",
        "local x = ('%.17g'):format(1 / 3)"})
    EXPECT_TRUE(mentions(complaint(source, "41"), "floats are not exact")) << source;
  for (const char* source :
       {"local x = 1.5 | 1", "local x = n / 3 & 1", "local x = {} | 1", "local x = n / 3 << 1", "local x = n / 3 < 'a'",
        "local x = '1.5' % n", "for i = '0.1', n do end", "string.pack('f', n)"})
    EXPECT_NE(complaint(source), "") << source;
}

TEST(ExactRule, FloatsGiveTheTrueResult) {
  for (const char* truth :
       {"2 + 3 * (4 + 1) * 2 - 1 + -n + n == 31 and 7 // 2 * 2 == 6 and 1 << 2 + 1 << 1 == 16 and 8 << -1 == 4",
        "1e+2 + 0xe+1 + 0x1p+1 + .5e+1 + '3' * 2 == 128 and math.type(2 * 1.0) == 'float' and 1 + 1 .. '*' == '2*'",
        "-1 << 63 == math.mininteger and (1 << 62) - 1 + (1 << 62) == math.maxinteger and 1e18 * 100 > 0",
        "2^n == 32 and 2^62 == 1 << 62 and 2^100 % 7 == 2 and 2^-n == 1 / 32 and -2^2 == -4 and (n | 2) == 7",
        "3^39 % 4 == 3 and 3^50 > math.maxinteger and 2^2000 < math.huge and 10^18 + 1 == 1000000000000000001",
        "math.floor(((1 << 60) - 1) / 2) == (1 << 59) - 1 and math.ceil(-n / 3) == -1 and n / 3 * 3 == n",
        "0.1 + 0.2 == 0.3 and 0.1 * 30 == 3 and 1 / 3 ~= 0.3333333333333333 and n / 3 % 1 == 2 / 3",
        "math.floor(math.sqrt(n)) == 2 and 49^0.5 == 7 and 1000^(1 / 3) == 10 and math.sqrt(n) % 1 ~= 0",
        "math.floor(10^12 * (1 + math.sqrt(5)) / 2) == 1618033988749 and math.floor(0 * math.pi) == 0",
        "math.log(8, 2) == 3 and math.log(1000, 10) == 3 and math.log(243) / math.log(3) == 5 and math.log(1) == 0",
        "math.floor(math.log(n, 2)) == 2 and math.floor(math.exp(n)) == 148 and math.floor(100 * math.sin(1)) == 84",
        "math.floor(math.deg(math.atan(1, -2))) == 153 and math.cos(0) == 1 and math.floor(math.tan(1) * 100) == 155",
        "type(n / 3) == 'number' and math.type(n / 3) == 'float' and math.tointeger(n / 3) == nil",
        "math.max(1, n / 3) == n / 3 and math.min(2, n / 3) < 2 and math.abs(-n / 3) == n / 3",
        "math.fmod(-n / 3, 1) == -2 / 3 and math.modf(-n / 3) == -1 and 1 / 0 == math.huge and 0 / 0 ~= 0 / 0",
        "({[n / 3] = 7})[10 / 6] == 7 and ({7})[n / 3 * 3 / 5] == 7 and rawequal(1 / 3, 2 / 6)",
        "n / 2 .. '' == '2.5' and tostring(2^n) == '32.0' and 0.1 .. '' == '0.1' and n / 3 .. '' == '5/3'",
        "2^60 .. '' == '1152921504606846976.0' and table.concat({1, 1 / 3}, ' ') == '1 1/3'",
        "('%.2f %s %d%%'):format(n / 3, n / 3, 2^n) == '1.67 5/3 32%' and tonumber('0.1') * 10 == 1"})
    EXPECT_EQ(complaint(fmt::format("assert({})", truth)), "") << truth;
  EXPECT_EQ(complaint(R"(local turns, last = 0
      for x = 0, 1, 0.1 do turns, last = turns + 1, x end assert(turns == 11 and last == 1)
      for x = n, 1 / 3, -1 do last = x end assert(last == 1 and math.type(last) == 'integer')
      for x = 2^53, 2^53 + 3 do last = x end assert(last == (1 << 53) + 3)
      for x = 1.0, n / 3 do last = x end assert(last == 1 and math.type(last) == 'float'))"),
            "");
  EXPECT_EQ(answer_to(inline_rule("if n > 0 then move(math.floor(n / 2)) end") + "(2^60-1)").value, 0);
  EXPECT_EQ(answer_to(inline_rule("if n > 9 then move(n / 1024) end") + "(2^60)").value, 0);
  EXPECT_EQ(values_of(inline_rule("for t = 1, n do if t <= n / 3 then move(n - t) end end"), 60),
            values_of(inline_rule("for t = 1, n // 3 do move(n - t) end"), 60));
}

// Guards let a quotient or a root be rounded, up to the size where that could matter.
TEST(ExactRule, QuotientsAndRootsAreRightAtEverySize) {
  EXPECT_EQ(complaint(R"(for bits = 1, 26 do for k = (1 << bits) - 1, (1 << bits) + 1 do
        local below = k * k - 1
        assert(math.floor(math.sqrt(below)) == k - 1 and math.sqrt(below) < k and math.sqrt(below + 1) == k)
      end end
      for bits = 2, 62 do for a = (1 << bits) - 3, (1 << bits) + 3 do
        local q, exact = a // 3, a % 3 == 0
        assert(math.floor(a / 3) == q and math.ceil(-a / 3) == -q and (q < a / 3) ~= exact and (a / 3 == q) == exact)
      end end)"),
            "");
  EXPECT_EQ(complaint("math.floor = function(x) return x * 49 end assert(math.floor(1 / 49) == 1)"), "");
}

TEST(ExactRule, RewritingKeepsTheMeaningAndTheLines) {
  EXPECT_EQ(complaint(R"lua(local calls = 0
      local function two() calls = calls + 1 return 2, 100 end
      local a = n + 1
      (two)()
      assert(a == 6 and 1 + two() == 3 and two() * two() == 4 and calls == 4 and select('#', n + two()) == 1)
      local own_steps, own_add = 1, 2
      repeat local z = own_add - own_steps until z == 1
      for i = 1, 3 do if i == 2 then goto continue end local y = i ::continue:: end)lua"),
            "");
  for (const char* floats : {"", "local h = 0.5 "}) {
    EXPECT_TRUE(mentions(complaint(floats + std::string("for i = 1,\n 2 do local x = n --[[\n]] +\n 1 | #[[\n]] end\n"
                                                        "local y = n * 3 + math.maxinteger")),
                         "line 6,"));
  }
  std::string chain = "local x = n";
  for (int i = 0; i < 100'000; ++i) chain += " or n";
  EXPECT_TRUE(mentions(complaint(chain), "operators in a row"));
}

TEST(ExactRule, TablesAreWalkedInOneOrder) {
  EXPECT_EQ(complaint(R"(local first, second = {}, {}
      local t = {c = 'h', [second] = 'l', b = 'g', [true] = 'j', [false] = 'i', [first] = 'k', [1000] = 'b', [7] = 'a',
                 [-3] = 'c', [0.5] = 'e', [1 / 3] = 'd', a = 'f'}
      local a, b = '', ''
      for _, v in pairs(t) do a = a .. v end
      for k, v in next, t do b = b .. v t[k] = nil end
      assert(a == 'abcdefghijkl' and b == a and next(t) == nil, a .. b)
      t = {1, 2, 3} for k in pairs(t) do assert(k ~= 2) t[2] = nil end
      t = {} for i = 1, 500 do t[i] = {i * 37 % 11, i} end
      table.sort(t, function(x, y) return x[1] < y[1] end)
      for i = 2, 500 do assert(t[i - 1][1] * 1000 + t[i - 1][2] < t[i][1] * 1000 + t[i][2]) end
      assert(not tostring(t):find('0x') and tostring(t) ~= tostring({})))"),
            "");
  EXPECT_TRUE(mentions(complaint("local x = ('%p'):format({})"), "address"));
}

constexpr const char* kGlobalList = R"(opts = {}
    function moves(n)
      for k = 1, 2 do if n >= k then opts[n - k] = true end end
      for m in pairs(opts) do if m < n then move(m) end end
    end)";

TEST(ExactRule, DifferentOptionsForOnePositionAreRefused) {
  const std::string different = "different options for one position: moves(";
  const std::string game = inline_rule(kGlobalList);
  Budget budget = unlimited();
  EXPECT_TRUE(mentions(complaint(kGlobalList, "9"), different));
  EXPECT_TRUE(mentions(refusal([&] { values_of(game, 9); }), different));
  EXPECT_TRUE(mentions(refusal([&] { values_of(game, 9, Convention::misere); }), different));
  EXPECT_TRUE(mentions(refusal([&] { period(game, 100, budget); }), different));
  EXPECT_TRUE(mentions(refusal([&] { count(game, {.from = 1, .to = 9}, budget); }), different));
  EXPECT_TRUE(mentions(complaint("local c = 0 function moves(n) c = c + 1 if n > 1 then move(n - 1 - c // 30000 % 2) "
                                 "end end",
                                 "100000"),
                       different));

  const std::string cached =
      "local F = {} local function f(n) F[n] = F[n] or n < 2 and 1 or f(n // 2) + 1 return F[n] "
      "end function moves(n) if n > 0 then move(n - f(n)) end end";
  EXPECT_EQ(values_of(inline_rule(cached), 3000),
            values_of(inline_rule("if n > 0 then move(n - math.floor(math.log(n, 2)) - 1) end"), 3000));
  // Listing moves stops a call midway, which must not count against the rule.
  EXPECT_EQ(complaint("busy = false function moves(n) assert(not busy) busy = true for t = 0, n - 1 do move(t) end "
                      "busy = false end",
                      "1500,1400"),
            "");
}

TEST(ExactRule, OnlyARuleThatCanKeepStateIsAudited) {
  for (const char* source :
       {"function moves(n) c = n end", "local c function moves(n) c = n end",
        "local t = {} function moves(n) local u = t u[n] = 1 end", "function moves(n) local u = {} u = S u[1] = n end",
        "function moves(n) local u = {S} u[1][1] = n end", "function moves(n) table.insert(S, n) end",
        "function moves(n) function f() end end"})
    EXPECT_TRUE(lua::rewrite(source).keeps_state) << source;
  EXPECT_FALSE(lua::rewrite("S = {} S[1] = 2 function moves(n) local t = {} t[n] = 1 n = n - 1 end").keeps_state);
}

struct Forgetful {
  using Position = Natural;
  static std::string name() { return "forgetful"; }
  static std::string description() { return "take 1 or 2, from a list that is never cleared"; }
  static std::string text(const Natural& heap) { return heap.to_string(); }
  [[nodiscard]] bool options(const Natural& heap, const Visit<Natural>& visit) const {
    for (const int taken : {1, 2}) {
      if (heap >= taken) left->insert(heap - taken);
    }
    const std::set<Natural> all = *left;
    return std::ranges::all_of(all, [&](const Natural& option) { return option >= heap || visit({&option, 1}); });
  }
  std::shared_ptr<std::set<Natural>> left = std::make_shared<std::set<Natural>>();
};

TEST(ExactRule, ALibraryUsersGameIsAskedAgain) {
  Budget budget({.seconds = std::nullopt, .games = {own_game(Forgetful())}});
  EXPECT_TRUE(mentions(refusal([&] { solve("forgetful(9)", {}, budget); }), "different options for one position"));
}

TEST(ExactRule, OrdinaryPatternsRunAndEndlessOnesDoNot) {
  EXPECT_EQ(
      answer_to(inline_rule(R"lua(for a in ("1, 2; "):rep(40):gmatch("(%d+)%s*,%s*(%d+)") do end)lua") + "(5)").outcome,
      Outcome::loss);
  const std::string text(60, 'a');
  const auto is_slow = [&](std::string_view subject, const std::string& pattern) {
    return lua::match_steps(subject, pattern, 0, false, true, 100'000) > 100'000;
  };
  for (const std::string item : {"a*", "a-", ".+", "%l*", "[a-c]*", "[^%d]-", "(a*)%1", "%f[a]a*a*a*a*", "()%w*"}) {
    const std::string pattern = fmt::format("{0}{0}{0}{0}{0}b", item);
    EXPECT_TRUE(is_slow(text, pattern)) << item;
    EXPECT_FALSE(is_slow("0b", pattern)) << item;
  }
  EXPECT_FALSE(is_slow(text, "%d*%s*[b-z]*%u*%L*b"));
  EXPECT_TRUE(is_slow(std::string(1000, '('), "%b()"));
}

// The loop ends before the rule's own count of steps is first reported, so only a look between its steps can stop it.
TEST(ExactRule, LongStringsDoNotOutrunTheBudget) {
  std::atomic<bool> cancel = false;
  Budget budget({.seconds = std::nullopt, .cancel = &cancel});
  Batch batch(inline_rule("a, b = ('x'):rep(500000), ('x'):rep(500000) function moves(n) for i = 1, 500 do local _ = "
                          "a < b end error('it ran on') end"),
              {}, budget);
  cancel = true;
  EXPECT_THROW(batch.answer("5"), Interrupted);
}

}  // namespace
}  // namespace nimber
