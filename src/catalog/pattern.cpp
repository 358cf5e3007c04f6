// Patterns that stand for many games:
//
//   0.???   4.??   ?.1?[?]   each ? is an octal digit; before the point, 0 or 4
//   take[?,?,? <= 20]        each ? is another amount up to the bound
//   take[1,* <= 12]          * is any number of them
//   rule[@f.lua,k=? <= 20]   each ? is a number from 1 to the next bound; those of one list rise
#include <algorithm>

#include "catalog/catalog.hpp"
#include "catalog/holes.hpp"
#include "catalog/notation.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace nimber {
namespace {

using UseGame = std::function<void(const std::string&)>;

void check_family_size(const Scanner& in, const Natural& games, size_t mark) {
  if (games > limit::kFamilyGames)
    in.fail(fmt::format("this family passes the limit of {} games", limit::kFamilyGames), mark);
}

// The '?' of "4?.0" is CGSuite's mark, as only one digit stands before the point.
size_t first_wildcard(std::string_view code) { return code.find('?', code.substr(1).starts_with("?.") ? 2 : 0); }

bool at_code_pattern(const Scanner& in) {
  return in.rest().substr(0, 3).find('.') != std::string_view::npos &&
         first_wildcard(in.rest()) != std::string_view::npos;
}

void expand_code(Scanner& in, const UseGame& use) {
  const size_t start = in.mark();
  std::string code(in.rest());
  std::vector<size_t> places;
  for (size_t i = first_wildcard(code); i < code.size(); ++i) {
    if (code[i] == '?') places.push_back(i);
  }
  const bool before_point = places[0] < code.find('.');
  const uint64_t bits = 3 * places.size() - (before_point ? 2 : 0);
  check_family_size(in, Natural(2).pow(std::min<uint64_t>(bits, 64)), start);
  for (uint64_t number = 0; number < uint64_t{1} << bits; ++number) {
    for (size_t i = 0; i < places.size(); ++i)
      code[places[i]] = static_cast<char>('0' + (number >> 3 * (places.size() - 1 - i) & 7));
    if (before_point && code[places[0]] == '1') code[places[0]] = '4';
    use(code);
  }
}

struct SetPattern {
  std::vector<Natural> fixed;
  size_t unknown = 0;
  bool any_more = false;
  Natural bound;
};

SetPattern read_set_pattern(Scanner& in) {
  SetPattern set;
  in.expect("[");
  do {
    if (in.accept("?")) {
      ++set.unknown;
    } else if (in.accept("*")) {
      set.any_more = true;
    } else {
      if (!is_digit(in.peek())) in.fail_expecting("an amount, '?' or '*'");
      const size_t start = in.mark();
      set.fixed.push_back(read_number(in));
      if (set.fixed.back() == 0) in.fail("expected an amount of 1 or more", start);
    }
  } while (in.accept(","));
  const bool inclusive = in.accept("<=");
  if (!inclusive && !in.accept("<")) in.fail_expecting("',' or a bound on the amounts, as in take[?,? <= 20]");
  in.skip_spaces();
  set.bound = read_number(in);
  if (!inclusive && set.bound > 0) set.bound -= 1;
  in.expect("]");
  in.expect_end("the end of the family");
  return set;
}

// Adds `more` of `pool` to `amounts` in every way.
void choose_amounts(std::span<const Natural> pool, size_t more, std::vector<Natural>& amounts,
                    const std::function<void()>& done) {
  if (more == 0) {
    done();
    return;
  }
  for (size_t i = 0; i + more <= pool.size(); ++i) {
    amounts.push_back(pool[i]);
    choose_amounts(pool.subspan(i + 1), more - 1, amounts, done);
    amounts.pop_back();
  }
}

void expand_sets(Scanner& in, const std::string& name, const UseGame& use) {
  constexpr size_t kMostWritten = 64;
  const size_t start = in.mark();
  SetPattern set = read_set_pattern(in);
  in.keep_within(set.unknown + set.fixed.size(), kMostWritten, "amounts in a pattern", start);
  check_family_size(in, set.bound, start);
  std::vector<Natural> pool;
  for (Natural amount = 1; amount <= set.bound; amount += 1) {
    if (std::ranges::count(set.fixed, amount) == 0) pool.push_back(amount);
  }
  const size_t least = std::max<size_t>(set.unknown, set.fixed.empty() ? 1 : 0);
  const size_t most = set.any_more ? pool.size() : set.unknown;
  if (least > pool.size()) in.fail("the bound leaves too few amounts, so this family is empty", start);

  Natural games;
  Natural ways = 1;
  for (size_t size = 0; size <= most; ways = ways * (pool.size() - size) / (size + 1), ++size) {
    if (size >= least) check_family_size(in, games += ways, start);
  }
  for (size_t size = least; size <= most; ++size)
    choose_amounts(pool, size, set.fixed, [&] { use(fmt::format("{}[{}]", name, join(set.fixed, ","))); });
}

// The holes in a rule's parameters, which a bound follows. Any others are left, and make each game a slice.
class RulePattern {
 public:
  RulePattern(std::string_view pattern, const std::vector<Hole>& holes) {
    size_t copied = 0;
    const std::string_view game = pattern.substr(0, pattern.rfind(']'));
    for (size_t i = 0; i < holes.size() && holes[i].offset < game.size(); ++i) {
      const size_t at = holes[i].offset;
      text_.append(pattern, copied, at + 1 - copied);
      copied = at + 1;
      const size_t list = pattern.find_last_of("{}", at);
      holes_.push_back({text_.size() - 1, ""});
      rises_.push_back(i > 0 && list < holes[i - 1].offset && pattern[list] == '{');
      const size_t sign = game.find('<', at);
      if (sign == std::string_view::npos) fail_at(pattern, at + 1, "expected a bound, as in rule[@f.lua,k=? <= 20]");
      if (i + 1 < holes.size() && holes[i + 1].offset < sign) continue;
      text_.append(pattern, copied, pattern.find_last_not_of(' ', sign - 1) + 1 - copied);
      const bool inclusive = pattern.substr(sign).starts_with("<=");
      copied = std::min(pattern.find_first_of(",}]", sign), pattern.size());
      const size_t start = sign + (inclusive ? 2 : 1);
      Natural bound;
      try {
        Scanner in(pattern.substr(start, copied - start));
        in.skip_spaces();
        bound = read_number(in);
        in.expect_end("the end");
      } catch (const InputError&) {
        fail_at(pattern, start, "expected a number as the bound");
      }
      bounds_.resize(holes_.size(), inclusive || bound == 0 ? bound : bound - 1);
    }
    text_.append(pattern, copied);
  }

  [[nodiscard]] bool empty() const { return holes_.empty(); }

  void expand(const UseGame& use) {
    size_t games = 0;
    size_t steps = 0;
    const auto count = [&](bool is_game) {
      games += is_game ? 1 : 0;
      if (games > limit::kFamilyGames || ++steps > 20 * limit::kFamilyGames)
        throw InputError(fmt::format("this family passes the limit of {} games", limit::kFamilyGames));
    };
    choose(count);
    if (games == 0) throw InputError("the bound leaves too few numbers, so this family is empty");
    choose([&](bool is_game) { is_game ? use(filled(text_, holes_, numbers_)) : void(); });
  }

 private:
  void choose(const std::function<void(bool is_game)>& reached) {
    const size_t place = numbers_.size();
    reached(place == holes_.size());
    if (place == holes_.size()) return;
    numbers_.push_back(rises_[place] ? numbers_.back() + 1 : 1);
    for (; numbers_[place] <= bounds_[place]; numbers_[place] += 1) choose(reached);
    numbers_.pop_back();
  }

  std::string text_;  // Without the bounds.
  std::vector<Hole> holes_;
  std::vector<Natural> bounds_;
  std::vector<bool> rises_;
  std::vector<Natural> numbers_;
};

// "take[2*3]" is one game, so a star counts only where an amount would start.
bool has_wildcard(std::string_view amounts) {
  char before = '\0';
  for (const char c : amounts) {
    if (c == '?' || c == '<' || (c == '*' && (before == '[' || before == ','))) return true;
    if (!is_space(c)) before = c;
  }
  return false;
}

}  // namespace

void expand_pattern(std::string_view pattern, const UseGame& use) {
  Scanner in(pattern);
  in.skip_spaces();
  if (at_code_pattern(in)) {
    expand_code(in, use);
    return;
  }
  const Entry* entry = read_name(in);
  if (entry != nullptr && (entry->name == "take" || entry->name == "allbut") &&
      has_wildcard(in.rest().substr(0, in.rest().find(']')))) {
    expand_sets(in, entry->name, use);
    return;
  }
  const std::vector<Hole> holes = entry != nullptr && entry->name == "rule" ? find_holes(pattern) : std::vector<Hole>();
  in.keep_within(holes.size(), limit::kRuleParameters, "of ? in a pattern", 0);
  RulePattern rules(pattern, holes);
  rules.empty() ? use(std::string(pattern)) : rules.expand(use);
}

}  // namespace nimber
