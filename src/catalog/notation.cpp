#include "catalog/notation.hpp"

#include "catalog/catalog.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"
#include "rules/rule.hpp"

namespace nimber {
namespace {

[[noreturn]] void fail_unknown_name(Scanner& in) {
  const size_t start = in.mark();
  const std::string suggestion = suggest_name(in);
  while (is_letter(in.peek()) || in.peek() == '-' || in.peek() == '\'' || in.peek() == '_') in.advance();
  std::vector<std::string> names;
  for (const Entry& entry : catalog()) {
    if (&entry != &code_entry()) names.push_back(entry.name);
  }
  in.fail(fmt::format("no game is called '{}'.{} Expected {}, or a code such as 0.77",
                      shorten(std::string(in.since(start)), 40),
                      suggestion.empty() ? "" : " Did you mean " + suggestion + "?", join(names, ", ")),
          start);
}

size_t digits_ahead(const Scanner& in) {
  size_t count = 0;
  while (is_digit(in.peek(count)) || (count > 0 && is_letter(in.peek(count)))) ++count;
  return count;
}

[[noreturn]] void fail_code_without_point(Scanner& in, bool may_be_heap = true) {
  const size_t start = in.mark();
  in.advance(digits_ahead(in));
  const std::string digits = shorten(std::string(in.since(start)), 40);
  const bool splits_first = digits.size() > 1 && (digits[0] == '0' || digits[0] == '4' || digits[0] == '8');
  if (!splits_first && !may_be_heap)
    in.fail(fmt::format("{0} is ambiguous: the code 0.{0}, or a heap? Expected a game, so write 0.{0}", digits), start);
  const std::string other = splits_first ? fmt::format("the code {}.{}", digits[0], digits.substr(1))
                                         : fmt::format("a Nim heap, nim({})", digits);
  in.fail(fmt::format("{0} is ambiguous: the code 0.{0}, or {1}? Write it one of those ways", digits, other), start);
}

// Whether the brackets that open here hold a list, as "(3,4,5)" does and "(2^5+1)*3" does not.
bool opens_list(const Scanner& in) {
  if (in.peek() != '(') return in.peek() == '[' || in.peek() == '{';
  size_t at = 1;
  while (is_digit(in.peek(at)) || is_space(in.peek(at))) ++at;
  for (int depth = 1; depth > 0 && in.peek(at) != '\0'; ++at) {
    if (in.peek(at) == ',') return true;
    depth += in.peek(at) == '(' ? 1 : in.peek(at) == ')' ? -1 : 0;
  }
  return false;
}

// "4.0 5.0 3.0" is a column of a spreadsheet, not the code 4.0 and its heaps.
bool opens_decimals(const Scanner& in) {
  size_t at = 0;
  for (int number = 0; number < 2; ++number) {
    while (is_space(in.peek(at)) || in.peek(at) == ',' || in.peek(at) == ';') ++at;
    if (!is_digit(in.peek(at))) return false;
    while (is_digit(in.peek(at))) ++at;
    if (in.peek(at) != '.' || in.peek(at + 1) != '0') return false;
    ++at;
    while (in.peek(at) == '0') ++at;
  }
  return true;
}

constexpr bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; }

// No code opens like "1.5", so without brackets to follow it was meant as a heap.
bool opens_fraction(const Scanner& in) {
  return is_digit(in.peek()) && (in.peek() - '0') % 4 != 0 && in.peek(1) == '.' && is_digit(in.peek(2)) &&
         in.rest().find('(') == std::string_view::npos;
}

}  // namespace

bool is_free_name(std::string_view name) {
  if (name.empty() || !is_letter(name[0]) || !std::ranges::all_of(name, is_in_name)) return false;
  Scanner in(name);
  return read_name(in) == nullptr || !in.at_end();
}

Scanner Notation::begin(std::string_view text) {
  if (own_budget_) own_budget_->restart();
  // The text, its folded copy, and the copy that the answer holds.
  sources_.memory->resize(text.size() < 1 << 16 ? 0 : 3 * uint64_t{text.size()}, *sources_.budget);
  return Scanner(text, &sources_);
}

RulesetPtr Notation::read_own_game(Scanner& in) {
  for (const std::shared_ptr<const OwnGame>& own : sources_.games) {
    const std::string name = own->name();
    if (!is_free_name(name)) {
      throw InputError(fmt::format(
          "a game cannot be called '{}'. Expected a letter, then letters, digits, '-' or '_', and no name of the "
          "catalogue",
          shorten(name, 40)));
    }
    if (!in.rest().starts_with(name) || is_in_name(in.peek(name.size()))) continue;
    if (std::ranges::any_of(sources_.games, [&](auto& other) { return other != own && other->name() == name; }))
      throw InputError(fmt::format("two games are called '{}'; give each a name of its own", shorten(name, 40)));
    in.advance(name.size());
    RulesetPtr& ruleset = rulesets_[name];
    if (!ruleset) ruleset = rules::make_own(own);
    return ruleset;
  }
  return nullptr;
}

RulesetPtr Notation::read_game(Scanner& in) {
  in.skip_spaces();
  if (RulesetPtr own = read_own_game(in)) return own;
  const size_t start = in.mark();
  in.advance(last_.first.size());
  if (last_.second && in.original_since(start) == last_.first) return last_.second;
  in.rewind(start);
  const Entry* entry = starts_code(in) ? &code_entry() : read_name(in);
  if (entry == nullptr) {
    if (is_letter(in.peek())) fail_unknown_name(in);
    if (is_digit(in.peek())) fail_code_without_point(in);
    in.fail_expecting("a game, such as nim, kayles, take[1,3,4] or 0.77");
  }
  // A game with no parameters has its entry's name, and need not be made again.
  if (const auto known = rulesets_.find(entry->name); known != rulesets_.end()) return known->second;
  RulesetPtr made = entry->make(in);
  const auto [place, is_new] = rulesets_.try_emplace(made->name(), made);
  if (is_new && rulesets_.size() > limit::kGames)
    in.fail(fmt::format("this passes the limit of {} different games", limit::kGames), start);
  if (entry != &code_entry() && in.original_since(start) == in.since(start) && in.since(start).ends_with(']'))
    last_ = {std::string(in.since(start)), place->second};
  return place->second;
}

// "*3" is a Nim heap, and "*" alone one of 1.
void Notation::read_star(Scanner& in, Parts& sum) {
  const size_t start = in.mark();
  const Natural heap = is_digit(in.peek()) || in.peek() == '(' ? read_number(in) : 1;
  if (const std::string_view text = in.since(start);
      !text.starts_with('(') && text.find_first_of("*+") != std::string_view::npos)
    in.fail("this is ambiguous: one heap, or several? Write *3 + *5 for two, and *(3*5) for one", start);
  Scanner name("nim");
  sum.push_back(read_game(name)->from_numbers({&heap, 1}));
}

void Notation::read_term(Scanner& in, Parts& sum) {
  if (in.accept("*")) return read_star(in, sum);
  const RulesetPtr ruleset = read_game(in);
  if (in.accept("(")) {
    ruleset->read(in, sum);
    if (!in.accept(")")) in.fail_expecting(ruleset->is_heap_game() ? "a number or ')'" : "')'");
    return;
  }
  const size_t before = sum.size();
  if (ruleset->is_heap_game() && !reads_rows_) refuse_lone_thousands(in);
  if (!in.at_end()) ruleset->read(in, sum);
  if (sum.size() == before)
    in.fail_expecting(fmt::format("a position of {} in round brackets", shorten(ruleset->name(), 40)));
}

void Notation::read_bare_nim(Scanner& in, Parts& sum) {
  if (is_digit(in.peek()) && in.peek(digits_ahead(in)) == '(') fail_code_without_point(in);
  if (starts_code(in) && starts_scientific(in) && (in.peek() == '4' || in.peek() == '8'))
    in.fail("this is ambiguous: a Nim heap, or a code? Write nim(…) round a heap, or a code's heaps in brackets",
            in.mark());
  if (!reads_rows_) refuse_lone_thousands(in);
  const char opening = opens_list(in) ? in.peek() : '\0';
  if (opening != '\0') in.advance();
  Scanner name("nim");
  read_game(name)->read(in, sum);
  if (opening != '\0') {
    in.expect(opening == '(' ? ")" : opening == '[' ? "]" : "}");
  } else if (sum.empty()) {
    in.fail_expecting("a position, such as 3 4 5 or kayles(10) + nim(3)");
  }
}

Parts Notation::position(std::string_view text) {
  Scanner in = begin(text);
  Parts sum;
  in.skip_spaces();
  if (is_letter(in.peek()) || in.peek() == '*' ||
      (starts_code(in) && !starts_scientific(in) && !opens_decimals(in) && !opens_fraction(in))) {
    read_term(in, sum);
  } else {
    read_bare_nim(in, sum);
  }
  while (in.accept("+")) {
    const size_t start = in.skip_spaces();
    in.spend(20'000, 100);
    read_term(in, sum);
    in.keep_within(sum.size(), limit::kComponents, "heaps and boards", start);
  }
  const bool in_list = text.find(')') == std::string_view::npos;
  in.expect_end(in_list ? "a number, '+' and another game, or the end" : "'+' and another game, or the end");
  return sum;
}

Parts Notation::position(Ruleset& ruleset, std::string_view text) {
  Scanner in = begin(text);
  const size_t start = in.skip_spaces();
  if (read_name(in) != nullptr && (in.accept("(") || in.accept("["))) return position(text);
  in.rewind(start);
  const bool bracketed = in.peek() == '(' && (opens_list(in) || !ruleset.is_heap_game());
  in.advance(bracketed ? 1 : 0);
  Parts sum;
  ruleset.read(in, sum);
  if (bracketed) in.expect(")");
  if (sum.empty() && !bracketed) in.fail_expecting("a number");
  in.expect_end(ruleset.is_heap_game() ? "a number or the end" : "the end");
  return sum;
}

RulesetPtr Notation::game(std::string_view text) {
  Scanner in = begin(text);
  in.skip_spaces();
  if (is_digit(in.peek()) && !starts_code(in)) fail_code_without_point(in, false);
  RulesetPtr ruleset = read_game(in);
  in.expect_end("the game alone, with no position");
  return ruleset;
}

}  // namespace nimber
