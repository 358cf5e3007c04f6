// Sums, remainders, and XORs of the position's numbers.
#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "formula/prove/relations.hpp"
#include "formula/say/atoms.hpp"

namespace nimber::formula {
namespace {

// In the conditions, variable 0 is the result, and 1, 2, … are the operands and then any others.
using Ways = std::vector<Conditions>;

Automaton xor_graph(Budget& budget) {
  return bitwise([](bool a, bool b) { return a != b; }, budget);
}

class TermMaker {
 public:
  explicit TermMaker(const Vocabulary& vocabulary) : vocabulary_(vocabulary), arithmetic_(vocabulary.arithmetic) {}

  [[nodiscard]] Term plain(const Linear& form) const {
    return {vocabulary_.spell(form), static_cast<int>(form.terms.size()) + (form.constant != 0 ? 1 : 0),
            [form](Tuple position) { return form.at(position); },
            [form, arithmetic = arithmetic_](Variable result, Budget& budget) {
              return arithmetic->solutions({equal(Linear::of(result), form)}, budget);
            }};
  }

  [[nodiscard]] Term remainder(const Term& of, int64_t modulus) const {
    const Conditions way{less(kResult, {modulus}), {kFirst - kResult, Condition::Kind::multiple, modulus}};
    return {{fmt::format("{} mod {}", bracketed(of.text.words), modulus),
             fmt::format("{} % {}", bracketed(of.text.lua), modulus)},
            of.cost + 2,
            [at = of.at, modulus](Tuple position) { return at(position) % modulus; },
            graph({of}, {way})};
  }

  [[nodiscard]] Term quotient(const Term& of, int64_t divisor) const {
    return {{fmt::format("⌊{}/{}⌋", bracketed(of.text.words), divisor),
             fmt::format("{} // {}", bracketed(of.text.lua), divisor)},
            of.cost + 2,
            [at = of.at, divisor](Tuple position) { return at(position) / divisor; },
            graph({of}, {{at_most(kResult * divisor, kFirst), less(kFirst, (kResult + Linear{1}) * divisor)}})};
  }

  // Of a term that is never 0 where it matters.
  [[nodiscard]] Term one_less(const Term& of) const {
    return {{fmt::format("max({} − 1, 0)", bracketed(of.text.words)),
             fmt::format("math.max({} - 1, 0)", bracketed(of.text.lua))},
            of.cost + 2,
            [at = of.at](Tuple position) { return std::max<int64_t>(at(position) - 1, 0); },
            graph({of}, {{equal(kResult + Linear{1}, kFirst)}, {equal(kResult + kFirst, {})}})};
  }

  [[nodiscard]] Term distance(const Term& a, const Term& b) const {
    return {{fmt::format("|{} − {}|", a.text.words, b.text.words),
             fmt::format("math.abs({} - {})", a.text.lua, b.text.lua)},
            a.cost + b.cost + 1,
            [x = a.at, y = b.at](Tuple position) { return std::abs(x(position) - y(position)); },
            graph({a, b}, {{equal(kResult + kFirst, kSecond)}, {equal(kResult + kSecond, kFirst)}})};
  }

  [[nodiscard]] Term extreme(const Term& a, const Term& b, bool least) const {
    const std::string name = least ? "min" : "max";
    const Linear gap = (kSecond - kFirst) * (least ? 1 : -1);
    return {{fmt::format("{}({}, {})", name, a.text.words, b.text.words),
             fmt::format("math.{}({}, {})", name, a.text.lua, b.text.lua)},
            a.cost + b.cost + 1,
            [x = a.at, y = b.at, least](Tuple position) {
              return least ? std::min(x(position), y(position)) : std::max(x(position), y(position));
            },
            graph({a, b}, {{equal(kResult, kFirst), {gap}}, {equal(kResult, kSecond), {gap * -1}}})};
  }

  [[nodiscard]] Term nim_sum(const std::vector<Term>& parts) const {
    Term sum = parts[0];
    sum.text = {bracketed(sum.text.words), bracketed(sum.text.lua)};
    for (const Term& part : std::span(parts).subspan(1)) {
      sum = {{sum.text.words + " XOR " + bracketed(part.text.words), sum.text.lua + " ~ " + bracketed(part.text.lua)},
             sum.cost + part.cost,
             [x = sum.at, y = part.at](Tuple position) { return x(position) ^ y(position); },
             arithmetic_->numeration() == kBinary ? joined({sum, part}, xor_graph) : nullptr};
    }
    return sum;
  }

 private:
  using Graph = decltype(Term::graph);
  static inline const Linear kResult = Linear::of(0);
  static inline const Linear kFirst = Linear::of(1);
  static inline const Linear kSecond = Linear::of(2);

  // `operation` reads the result and then each operand.
  static Graph joined(const std::vector<Term>& operands, const std::function<Automaton(Budget&)>& operation) {
    std::vector<Graph> graphs;
    graphs.reserve(operands.size());
    for (const Term& operand : operands) graphs.push_back(operand.graph);
    return [graphs, operation](Variable result, Budget& budget) {
      Automaton set = operation(budget);
      for (Variable& track : set.tracks) track += result;
      for (auto i = static_cast<Variable>(graphs.size()); i > 0; --i)
        set = exists_from(both(set, graphs[i - 1](result + i, budget), budget), result + i, budget);
      return set;
    };
  }

  [[nodiscard]] Graph graph(const std::vector<Term>& operands, const Ways& ways) const {
    return joined(operands, [ways, arithmetic = arithmetic_](Budget& budget) {
      Automaton set = nothing(arithmetic->numeration());
      for (const Conditions& way : ways) set = either(set, arithmetic->solutions(way, budget), budget);
      return set;
    });
  }

  const Vocabulary& vocabulary_;
  Arithmetic* arithmetic_;
};

Term zeros_of(const Wording& text, const std::function<int64_t(Tuple)>& at) {
  return {{"ν(" + text.words + ")", "trailing_zeros(" + text.lua + ")"},
          6,
          [at](Tuple position) {
            return int64_t{at(position) == 0 ? 0 : std::countr_zero(static_cast<uint64_t>(at(position)))};
          },
          nullptr};
}

// Values that no automaton gives, so that only a table can bear them out.
void add_growing_terms(const Vocabulary& vocabulary, std::vector<Term>& all) {
  const std::string& a = vocabulary.names[0];
  const std::string& b = vocabulary.names.back();
  for (const int64_t shift : {0, 1}) {
    const std::string plus = shift == 0 ? "" : " + 1";
    if (vocabulary.width() == 1) {
      const Term zeros = zeros_of({a + plus, a + plus}, [shift](Tuple x) { return x[0] + shift; });
      all.push_back(zeros);
      all.push_back(
          {{fmt::format("⌊{}/2^({}+1)⌋", a, zeros.text.words), fmt::format("({} >> {}) // 2", a, zeros.text.lua)},
           9,
           [at = zeros.at](Tuple x) { return x[0] >> (at(x) + 1); },
           nullptr});
    } else if (vocabulary.width() == 2) {
      all.push_back(zeros_of({fmt::format("({} OR {}){}", a, b, plus), fmt::format("({} | {}){}", a, b, plus)},
                             [shift](Tuple x) { return (x[0] | x[1]) + shift; }));
    }
  }
  if (vocabulary.width() == 1) {
    all.push_back({{"the count of ones of " + a + " in base 2", "popcount(" + a + ")"},
                   6,
                   [](Tuple x) { return int64_t{std::popcount(static_cast<uint64_t>(x[0]))}; },
                   nullptr});
  }
}

}  // namespace

std::string bracketed(const std::string& text) {
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c == ' ' && depth == 0) return "(" + text + ")";
  }
  return text;
}

Wording Vocabulary::spell(const Linear& form) const {
  std::vector<std::string> words;
  std::vector<std::string> lua;
  for (const auto& [variable, times] : form.terms) {
    words.push_back((times == 1 ? "" : std::to_string(times)) + names[variable]);
    lua.push_back((times == 1 ? "" : std::to_string(times) + " * ") + names[variable]);
  }
  if (form.constant != 0 || words.empty()) lua.push_back(words.emplace_back(std::to_string(form.constant)));
  return {join(words, " + "), join(lua, " + ")};
}

std::vector<Term> terms(const Vocabulary& vocabulary) {
  const TermMaker make(vocabulary);
  std::vector<Term> all{make.plain({})};
  std::vector<Term> numbers;
  Linear total;
  for (const Variable v : first_variables(vocabulary.width())) {
    numbers.push_back(make.plain(Linear::of(v)));
    total = total + Linear::of(v);
    for (Variable u = 0; u < v; ++u)
      all.insert(all.end(), {make.distance(numbers[u], numbers[v]), make.extreme(numbers[u], numbers[v], true),
                             make.extreme(numbers[u], numbers[v], false)});
  }
  if (numbers.size() > 1) all.push_back(make.plain(total));
  for (const int64_t modulus : numbers.size() > 1 ? vocabulary.moduli : std::vector<int64_t>())
    all.push_back(make.remainder(make.plain(total), modulus));

  // The same is done to each of some numbers, and the results are XORed.
  std::vector<std::function<Term(Variable)>> changes{[&](Variable v) { return numbers[v]; },
                                                     [&](Variable v) { return make.plain(Linear::of(v) + Linear{1}); },
                                                     [&](Variable v) { return make.one_less(numbers[v]); }};
  for (const int64_t divisor : {2, 3, 4})
    changes.emplace_back([&, divisor](Variable v) { return make.quotient(numbers[v], divisor); });
  for (const int64_t modulus : vocabulary.moduli)
    changes.emplace_back([&, modulus](Variable v) { return make.remainder(numbers[v], modulus); });
  for (unsigned chosen = 1; chosen < 1U << numbers.size(); ++chosen) {
    const bool is_all = chosen + 1 == 1U << numbers.size();
    for (const auto& change : std::span(changes).first(is_all || std::has_single_bit(chosen) ? changes.size() : 1)) {
      std::vector<Term> parts;
      for (Variable v = 0; v < numbers.size(); ++v) {
        if ((chosen >> v & 1) != 0) parts.push_back(change(v));
      }
      all.push_back(parts.size() == 1 ? parts[0] : make.nim_sum(parts));
    }
  }
  if (numbers.size() == 2 && vocabulary.arithmetic->numeration() == kBinary)
    all.push_back(make.one_less(make.nim_sum(numbers)));
  add_growing_terms(vocabulary, all);
  std::ranges::stable_sort(all, {}, &Term::cost);
  return all;
}

}  // namespace nimber::formula
