#include "formula/say/statement.hpp"

#include <algorithm>
#include <set>

#include "core/portion.hpp"
#include "core/text.hpp"
#include "formula/say/describe.hpp"

namespace nimber::formula {
namespace {

constexpr uint64_t kWork = 400'000'000;
constexpr size_t kMostStates = 2000;
constexpr size_t kMostListed = 40;
constexpr uint32_t kMostCases = 4;

Vocabulary vocabulary_for(const Pattern& pattern, const std::vector<std::string>& names, Arithmetic& arithmetic) {
  std::set<int64_t> moduli{2, 3, 4};
  std::set<int64_t> bounds{0, 1, 2, 3, 4, 5, 6};
  if (names.size() <= 2) moduli.insert({5, 6});
  for (const std::optional<Axis>& axis : pattern.axes) {
    for (const auto [from, period] : axis ? axis->stretches : std::vector<Axis::Stretch>()) {
      bounds.insert(from);
      if (period > 1 && period <= 64 && (from == axis->stretches.back().from || period <= 8)) moduli.insert(period);
    }
  }
  return {names, {moduli.begin(), moduli.end()}, {bounds.begin(), bounds.end()}, &arithmetic};
}

// A corner of the table will do for a term whose automaton is compared afterwards.
bool fits_table(const Term& term, const Grid& grid) {
  Sides sides = grid.sides;
  for (int64_t& side : sides)
    side = std::min<int64_t>(side, term.graph ? (sides.size() == 1 ? 500 : sides.size() == 2 ? 24 : 6) : side);
  std::vector<int64_t> position(sides.size());
  while (term.at(position) == grid.at(position)) {
    if (!advance(position, sides)) return true;
  }
  return false;
}

// For one heap that repeats: the lost remainders of each stretch.
std::optional<Wording> list_remainders(const Pattern& pattern, const Vocabulary& vocabulary, Budget& budget) {
  const Linear heap = Linear::of(0);
  const std::vector<Axis::Stretch>& stretches = pattern.axes[0]->stretches;
  std::vector<std::string> words;
  std::vector<std::string> lua;
  Automaton said = nothing(kBinary, {0});
  size_t listed = 0;
  for (size_t i = 0; i < stretches.size(); ++i) {
    const auto [from, period] = stretches[i];
    const bool is_last = i + 1 == stretches.size();
    const bool repeats = is_last || from + period < stretches[i + 1].from;
    std::vector<int64_t> lost;
    for (int64_t n = from; n < from + period; ++n) {
      if (pattern.table.at({&n, 1}) == 0) lost.push_back(repeats ? n % period : n);
    }
    listed += lost.size();
    if (listed > kMostListed) return std::nullopt;
    std::ranges::sort(lost);
    std::vector<Atom> parts;
    if (repeats && period > 1 && !lost.empty()) parts.push_back(remainder_atom(vocabulary, heap, period, lost));
    if (repeats && from > 0) parts.push_back(comparison_atom(vocabulary, {heap - Linear{from}}));
    if (repeats && !is_last) parts.push_back(comparison_atom(vocabulary, less(heap, {stretches[i + 1].from})));
    for (const int64_t n : repeats ? std::vector<int64_t>() : lost)
      parts.push_back(comparison_atom(vocabulary, equal(heap, {n})));
    if (lost.empty() || parts.empty()) continue;
    std::vector<std::string> own_words;
    std::vector<std::string> own_lua;
    Automaton own = parts[0].set(budget);
    for (size_t j = 0; j < parts.size(); ++j) {
      own_words.push_back(repeats ? parts[j].text.words : std::to_string(lost[j]));
      own_lua.push_back(parts[j].text.lua);
      own = repeats ? both(own, parts[j].set(budget), budget) : either(own, parts[j].set(budget), budget);
    }
    words.push_back(repeats ? join(own_words, " and ") : vocabulary.names[0] + " is " + list_in_words(own_words, "or"));
    lua.push_back(join(own_lua, repeats ? " and " : " or "));
    said = either(said, own, budget);
  }
  return said == *pattern.automaton && !words.empty()
             ? std::optional(Wording{join(words, "; or when "), join(lua, " or ")})
             : std::nullopt;
}

std::optional<Wording> state_outcomes(const Pattern& pattern, const Vocabulary& vocabulary, Budget& budget) {
  const bool repeats = vocabulary.width() == 1 && pattern.is_periodic;
  const std::optional<Wording> listed = repeats ? list_remainders(pattern, vocabulary, budget) : std::nullopt;
  if (listed && pattern.axes[0]->stretches.size() == 1) return Wording{"lost when " + listed->words, listed->lua};
  std::optional<Description> found = describe(*pattern.automaton, vocabulary, budget);
  if (listed && (!found || listed->words.size() < found->text.words.size())) found = {*listed, ""};
  if (!found) return std::nullopt;
  std::string words = "lost when " + found->text.words;
  if (found->text.words.starts_with("always")) words = "lost everywhere" + found->text.words.substr(6);
  if (found->text.words == "never") words = "lost nowhere";
  if (const std::string_view few = "never; and also"; found->text.words.starts_with(few))
    words = "lost only" + found->text.words.substr(few.size());
  return Wording{found->domain.empty() ? words : fmt::format("where {}, {}", found->domain, words), found->text.lua};
}

// The automaton was built from just these values.
std::optional<Wording> list_values(const Pattern& pattern, const std::string& name) {
  const auto [from, period] = pattern.axes[0]->stretches.back();
  if (from + period > static_cast<int64_t>(kMostListed)) return std::nullopt;
  std::vector<std::string> head;
  std::vector<std::string> tail;
  for (int64_t n = 0; n < from + period; ++n)
    (n < from ? head : tail).push_back(std::to_string(pattern.table.at({&n, 1})));
  const std::string lua = fmt::format("({{{}}})[{} % {} + 1]", join(tail, ", "),
                                      from == 0 ? name : fmt::format("({} - {})", name, from), period);
  if (from == 0) return Wording{fmt::format("from {} = 0 the values repeat {}", name, join(tail, ", ")), lua};
  return Wording{
      fmt::format("the values start {}, and from {} = {} repeat {}", join(head, ", "), name, from, join(tail, ", ")),
      fmt::format("({{{}}})[{} + 1] or {}", join(head, ", "), name, lua)};
}

// Each of a few values, by where it occurs.
std::optional<Wording> list_cases(const Pattern& pattern, const Vocabulary& vocabulary, const std::string& left,
                                  Budget& budget) {
  const uint32_t largest = std::ranges::max(pattern.table.cells);
  const Linear value = Linear::of(vocabulary.width());
  const auto where = [&](const Condition& condition) {
    return exists_from(both(*pattern.automaton, vocabulary.arithmetic->solutions({condition}, budget), budget),
                       vocabulary.width(), budget);
  };
  if (largest >= kMostCases || !is_empty(where(less({largest}, value)))) return std::nullopt;
  Wording cases{left, ""};
  bool has_lua = true;
  for (uint32_t own = 0; own < largest; ++own) {
    const std::optional<Description> found = describe(where(equal(value, {own})), vocabulary, budget);
    if (!found || !found->domain.empty()) return std::nullopt;
    cases.words += fmt::format("{} when {}; ", own, found->text.words);
    cases.lua += fmt::format("({}) and {} or ", found->text.lua, own);
    has_lua &= !found->text.lua.empty();
  }
  return Wording{fmt::format("{}otherwise {}", cases.words, largest),
                 has_lua ? cases.lua + std::to_string(largest) : ""};
}

// "g(2n) = n, g(2n+1) = g(n)", and the first values that those lines do not give.
std::string list_lines(const Recurrence& recurrence, const Vocabulary& vocabulary, Budget& budget) {
  const auto call = [&](const Recurrence::Ending& ending) {
    std::vector<std::string> parts;
    for (Variable v = 0; v < vocabulary.width(); ++v) {
      std::string part = vocabulary.spell(Linear::of(v) * ending.modulus + Linear{ending.remainders[v]}).words;
      std::erase(part, ' ');
      parts.push_back(part);
    }
    return "g(" + join(parts, ", ") + ")";
  };
  std::vector<std::string> lines;
  std::vector<std::string> starts;
  for (const Recurrence::Case& own : recurrence.cases) {
    if (!own.line) continue;
    const Recurrence::Line& line = *own.line;
    std::string right = line.times == 0 ? "" : (line.times == 1 ? "" : std::to_string(line.times)) + call(line.earlier);
    const auto add = [&](int64_t times, const Linear& unit) {
      right += (times < 0       ? (right.empty() ? "−" : " − ")
                : right.empty() ? ""
                                : " + ") +
               vocabulary.spell(unit * std::abs(times)).words;
    };
    for (const auto& [variable, times] : line.added.terms) add(times, Linear::of(variable));
    if (line.added.constant != 0 || right.empty()) add(line.added.constant, {1});
    lines.push_back(call(own.ending) + " = " + right);
    const Natural earlier = recurrence.value({line.earlier.remainders.begin(), line.earlier.remainders.end()}, budget);
    if (line.times * static_cast<int64_t>(earlier.capped()) + line.added.constant != own.at_zero)
      starts.push_back(fmt::format("g({}) = {}", spell(own.ending.remainders), own.at_zero));
  }
  return join(lines, ", ") + (starts.empty() ? "" : ", except that " + list_in_words(starts, "and"));
}

std::optional<Wording> state_values(const Pattern& pattern, const Vocabulary& vocabulary, Budget& budget) {
  const std::string left = "g(" + join(vocabulary.names, ", ") + ") = ";
  for (const Term& term : terms(vocabulary)) {
    if (!fits_table(term, pattern.table)) continue;
    const std::string note =
        term.text.words.find("ν(") == std::string::npos ? "" : ", where ν counts the trailing zeros in base 2";
    if (pattern.recurrence && !term.graph)
      return Wording{fmt::format("{}; that is, {}{}{}", list_lines(*pattern.recurrence, vocabulary, budget), left,
                                 term.text.words, note),
                     term.text.lua};
    if (pattern.automaton && term.graph &&
        is_empty(differing(term.graph(vocabulary.width(), budget), *pattern.automaton, budget)))
      return Wording{left + term.text.words, term.text.lua};
  }
  if (pattern.recurrence) return Wording{list_lines(*pattern.recurrence, vocabulary, budget), ""};
  if (vocabulary.width() == 1 && pattern.is_periodic) return list_values(pattern, vocabulary.names[0]);
  return list_cases(pattern, vocabulary, left, budget);
}

}  // namespace

std::optional<Wording> state(const Pattern& pattern, const std::vector<std::string>& names, Budget& budget) try {
  if (pattern.automaton && pattern.automaton->states() > kMostStates) return std::nullopt;
  Arithmetic arithmetic(pattern.automaton ? pattern.automaton->numeration : kBinary);
  const Vocabulary vocabulary = vocabulary_for(pattern, names, arithmetic);
  const Portion portion(budget, kWork);
  return pattern.table.has_values ? state_values(pattern, vocabulary, budget)
                                  : state_outcomes(pattern, vocabulary, budget);
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace nimber::formula
