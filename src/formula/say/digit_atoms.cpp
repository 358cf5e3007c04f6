// What is plain from the digits alone: XORs, powers, trailing zeros, and the pairs of Wythoff's game and its kin.
#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "formula/prove/relations.hpp"
#include "formula/say/atoms.hpp"

namespace nimber::formula {
namespace {

constexpr int kDead = -1;

// The automaton whose state, a small number, starts at 0 and follows `step` until that gives kDead.
Automaton by_digits(Numeration numeration, size_t tracks, const std::function<int(int, int, int)>& step,
                    const std::function<bool(int)>& accepts, Budget& budget) {
  const Automaton shape{numeration, first_variables(tracks)};
  const auto next = [&](int state, size_t letter) {
    return state == kDead ? kDead : step(state, shape.digit(letter, 0), shape.digit(letter, 1));
  };
  return tidied(explore(
                    shape, 0, next, [&](int state) { return state != kDead && accepts(state); }, budget),
                budget)
      .value();
}

// The count of zeros that end it, or -1 for 0.
int end_zeros(int64_t number, int64_t base) {
  int count = 0;
  for (; number > 0 && number % base == 0; number /= base) ++count;
  return number == 0 ? -1 : count;
}

void add_base_atoms(const Vocabulary& vocabulary, Variable v, int64_t shift, std::vector<Atom>& atoms) {
  Arithmetic* const arithmetic = vocabulary.arithmetic;
  const int64_t base = arithmetic->numeration().factor;
  const Linear form = Linear::of(v) + Linear{shift};
  const Wording of = vocabulary.spell(form);
  const auto add = [&](const std::string& words, const std::string& negated, const std::string& lua,
                       const std::function<bool(int64_t)>& holds, const std::function<int(int, int, int)>& step,
                       int accepted) {
    atoms.push_back({{words, lua},
                     {negated, lua.empty() ? "" : "not (" + lua + ")"},
                     6 + static_cast<int>(shift),
                     [=](Tuple position) { return holds(form.at(position)); },
                     [=, spare = vocabulary.width()](Budget& budget) {
                       const Automaton set = by_digits(
                           arithmetic->numeration(), 1, step, [=](int state) { return state == accepted; }, budget);
                       return exists_from(both(on_tracks(set, {spare}, budget),
                                               arithmetic->solutions({equal(Linear::of(spare), form)}, budget), budget),
                                          spare, budget);
                     }});
  };
  const auto in_lua = [&](fmt::format_string<const std::string&> format) {
    return base == 2 ? fmt::format(format, of.lua) : "";
  };
  const auto is_power = [base](int64_t number) {
    while (number > 0 && number % base == 0) number /= base;
    return number == 1;
  };
  add(
      fmt::format("{} is a power of {}", of.words, base), fmt::format("{} is no power of {}", of.words, base),
      in_lua("popcount({}) == 1"), is_power,
      [](int state, int digit, int /*none*/) { return state + digit > 1 ? kDead : state + digit; }, 1);
  // State 1 follows an even count of zeros, and 2 an odd count.
  const auto zeros = [](int state, int digit, int /*none*/) { return digit != 0 ? 1 : (3 - state) % 3; };
  const auto ends = [&](int parity) {
    return fmt::format("{} ends in an {} number of zeros in base {}", of.words, parity == 1 ? "odd" : "even", base);
  };
  const auto ends_in_lua = [&](int parity) { return fmt::format("trailing_zeros({}) % 2 == {}", of.lua, parity); };
  for (const int parity : {1, 0}) {
    // 0 has no last digit that is not a zero, so it is in neither set.
    const std::string lua =
        shift > 0 || parity == 1 ? ends_in_lua(parity) : fmt::format("({} > 0 and {})", of.lua, ends_in_lua(0));
    const std::string other =
        shift > 0 || parity == 1 ? ends_in_lua(1 - parity) : fmt::format("({} == 0 or {})", of.lua, ends_in_lua(1));
    add(
        ends(parity), (shift > 0 ? "" : of.words + " = 0 or ") + ends(1 - parity), base == 2 ? lua : "",
        [=](int64_t number) { return end_zeros(number, base) % 2 == parity; }, zeros, parity + 1);
    if (base == 2) atoms.back().negated.lua = other;
  }
  if (base != 2) return;
  add(
      of.words + " has an odd number of ones in base 2", of.words + " has an even number of ones in base 2",
      in_lua("popcount({}) % 2 == 1"),
      [](int64_t number) { return std::popcount(static_cast<uint64_t>(number)) % 2 == 1; },
      [](int state, int digit, int /*none*/) { return state ^ digit; }, 1);
}

void add_nim_sums(const Vocabulary& vocabulary, std::vector<Atom>& atoms) {
  for (const Term& term : terms(vocabulary)) {
    if (!term.graph || term.text.words.find(" XOR ") == std::string::npos) continue;
    for (const int64_t sum : {0, 1}) {
      atoms.push_back(
          {{fmt::format("{} = {}", term.text.words, sum), fmt::format("{} == {}", bracketed(term.text.lua), sum)},
           {fmt::format("{} ≠ {}", term.text.words, sum), fmt::format("{} ~= {}", bracketed(term.text.lua), sum)},
           term.cost + 3,
           [at = term.at, sum](Tuple position) { return at(position) == sum; },
           [graph = term.graph, sum, spare = vocabulary.width(), arithmetic = vocabulary.arithmetic](Budget& budget) {
             return exists_from(
                 both(graph(spare, budget), arithmetic->solutions({equal(Linear::of(spare), {sum})}, budget), budget),
                 spare, budget);
           }});
    }
  }
}

// The place value of its last digit that is not 0.
int64_t least_term(Numeration numeration, int64_t number) {
  for (int64_t place = 1;; number %= place) {
    place = 1;
    for (int64_t above = numeration.second_place(); above <= number;)
      place = std::exchange(above, numeration.after(place, above));
    if (number % place == 0) return place;
  }
}

// As in Fibonacci Nim: b has no digit at or above the last of a.
Atom below_least_term(const Vocabulary& vocabulary, Variable u, Variable v) {
  const Numeration numeration = vocabulary.arithmetic->numeration();
  const std::string& a = vocabulary.names[u];
  const std::string& b = vocabulary.names[v];
  const std::string term = numeration == kBinary
                               ? "the largest power of 2 that divides " + a
                               : fmt::format("the least term of {} as a sum of Fibonacci numbers (Zeckendorf)", a);
  const std::string lua =
      numeration == kBinary
          ? fmt::format("({0} == 0 or {1} < 1 << trailing_zeros({0}))", a, b)
          : fmt::format(
                "({0} == 0 or {1} < (function(n) local x, y = 1, 2 while y <= n do x, y = y, x + y end while x ~= n do "
                "if x < n then n = n - x end x, y = y - x, x end return x end)({0}))",
                a, b);
  return {{fmt::format("{} = 0 or {} is less than {}", a, b, term), lua},
          {fmt::format("{} > 0 and {} is at least {}", a, b, term), "not " + lua},
          8,
          [=](Tuple position) { return position[u] == 0 || position[v] < least_term(numeration, position[u]); },
          [=](Budget& budget) {
            const auto step = [](int begun, int first, int second) {
              return first != 0 && begun + second > 0 ? kDead : begun | second;
            };
            return on_tracks(
                by_digits(numeration, 2, step, [](int /*state*/) { return true; }, budget), {u, v}, budget);
          }};
}

Atom beatty_pair(const Vocabulary& vocabulary, Variable u, Variable v) {
  const Numeration numeration = vocabulary.arithmetic->numeration();
  const int64_t m = numeration.factor;
  const std::string& a = vocabulary.names[u];
  const std::string& b = vocabulary.names[v];
  const std::string alpha = m == 1 ? "φ" : m == 2 ? "√2" : fmt::format("(√{} − {})/2", m * m + 4, m - 2);
  const std::string pair =
      fmt::format("(⌊k{0}⌋, ⌊k{0}⌋ + {1}k) for some k, in either order", alpha, m == 1 ? "" : std::to_string(m));
  const std::string gap = fmt::format("math.abs({} - {})", a, b);
  const std::string k = fmt::format("({} // {})", gap, m);
  const std::string least = fmt::format("math.min({}, {})", a, b);
  const std::string root = m == 2 ? fmt::format("isqrt(2 * {}^2)", k)
                                  : fmt::format("(isqrt({0} * {1}^2) - {2} * {1}) // 2", m * m + 4, k, m - 2);
  const std::string lua = m == 1 ? fmt::format("{} == floor_phi({})", least, gap)
                                 : fmt::format("({} % {} == 0 and {} == {})", gap, m, least, root);
  return {{fmt::format("({}, {}) is {}", a, b, pair), lua},
          {fmt::format("({}, {}) is not {}", a, b, pair), "not (" + lua + ")"},
          8,
          [=](Tuple position) {
            const auto [low, high] = std::minmax(position[u], position[v]);
            const Natural step = (high - low) / m;
            return (high - low) % m == 0 && ((step * step * (m * m + 4)).isqrt() + step * 2 - step * m) / 2 == low;
          },
          [=](Budget& budget) {
            const Automaton set = beatty_pairs(numeration, budget);
            return either(on_tracks(set, {u, v}, budget), on_tracks(set, {v, u}, budget), budget);
          }};
}

}  // namespace

std::vector<Atom> digit_atoms(const Vocabulary& vocabulary) {
  const Numeration numeration = vocabulary.arithmetic->numeration();
  std::vector<Atom> atoms;
  if (numeration == kBinary && vocabulary.width() > 1) add_nim_sums(vocabulary, atoms);
  for (const Variable v : first_variables(vocabulary.width())) {
    for (int64_t shift = 0; numeration.is_base() && shift <= 2; ++shift) add_base_atoms(vocabulary, v, shift, atoms);
    for (Variable u = 0; u < vocabulary.width(); ++u) {
      if (u != v && (numeration == kBinary || numeration == kFibonacci))
        atoms.push_back(below_least_term(vocabulary, u, v));
      if (u < v && numeration.second > numeration.factor) atoms.push_back(beatty_pair(vocabulary, u, v));
    }
  }
  return atoms;
}

}  // namespace nimber::formula
