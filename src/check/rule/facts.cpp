#include "check/rule/facts.hpp"

#include <bit>

#include "check/lean_file.hpp"
#include "core/text.hpp"

namespace nimber::lean {
namespace {

using formula::Condition;
using formula::Expression;
using formula::Linear;
using formula::Predicate;

// Measured with bench/rule_proofs.py. A step is one letter at one node of a product.
constexpr double kSecondsAStep = 1.2e-4;
constexpr double kBytesAStep = 8000;
constexpr double kSecondsACheck = 0.03;

// `omega` is quick, but reads no `if` and no `False`.
constexpr std::string_view kByArithmetic = "first | omega | grind (splits := 1000)";

template <class Number>
unsigned bits_of(const std::vector<Number>& numbers) {
  return std::max(1U, static_cast<unsigned>(std::bit_width(std::ranges::max(numbers))));
}

std::string hexadecimal(size_t bits, const auto& bit_at) {
  std::string digits;
  for (size_t place = (bits + 3) / 4; place-- > 0;) {
    size_t digit = 0;
    for (size_t bit = 4 * place; bit < std::min(bits, 4 * place + 4); ++bit)
      digit |= size_t{bit_at(bit) != 0} << bit % 4;
    if (digit != 0 || !digits.empty() || place == 0) digits += "0123456789abcdef"[digit];
  }
  return "0x" + digits;
}

// Lean's `table`, whose entries are rows of `columns` numbers.
template <class Number>
std::string packed(const std::vector<Number>& numbers, size_t columns, unsigned bits) {
  const size_t each = std::max<size_t>(1, kPieceBits / (columns * bits));
  std::vector<std::string> pieces;
  for (size_t first = 0; first < numbers.size(); first += each * columns) {
    const size_t count = std::min(each * columns, numbers.size() - first);
    pieces.push_back(
        hexadecimal(count * bits, [&](size_t bit) { return numbers[first + bit / bits] >> bit % bits & 1; }));
  }
  return fmt::format("table {} {} [{}]", columns * bits, each, join(pieces, ",\n    "));
}

template <class Number>
std::string labels(const std::vector<Number>& numbers) {
  return numbers.empty() ? "id" : packed(numbers, 1, bits_of(numbers));
}

std::string rows(State start, const std::vector<State>& next, size_t columns, const std::string& accepting = "0") {
  const unsigned bits = bits_of(next);
  return fmt::format("⟨{}, {}, {}, {}⟩", start, packed(next, columns, bits), bits, accepting);
}

std::string spelt_out(const Automaton& automaton) {
  return rows(0, automaton.next, automaton.letters(),
              hexadecimal(automaton.states(), [&](size_t state) { return automaton.accepts[state]; }));
}

std::string spelt_out(const Walk& walk, size_t letters) {
  return fmt::format("⟨{}, {},\n    {}, {}, {}⟩", walk.nodes, rows(walk.start, walk.moves, letters), labels(walk.first),
                     labels(walk.second), labels(walk.result));
}

std::string listed(const std::vector<Variable>& tracks) {
  return "[" + join(mapped(tracks, [](Variable v) { return std::to_string(v); }), ", ") + "]";
}

}  // namespace

Fact Fact::on(const std::vector<Variable>& names) const {
  return {fmt::format("({}.on {})", name, listed(names)), automaton,
          mapped(tracks, [&](Variable v) { return names.at(v); }), sign};
}

Facts::Facts(formula::Numeration numeration, std::function<void(const Cost&)> afford, Budget& budget)
    : arithmetic_(numeration), afford_(std::move(afford)), budget_(budget) {
  text_ = fmt::format(
      "/-- The numeration: {}. -/\ndef numeration : Numeration := {{ factor := {}, first := {}, extra := {} }}\n\n",
      numeration.name(), numeration.factor, numeration.second_place() - numeration.factor,
      numeration.is_base() ? 0 : 1);
}

Fact Facts::define(const std::string& term, Automaton automaton, std::vector<Variable> tracks, double steps) {
  const std::string name = fmt::format("fact{}", ++count_);
  cost_.seconds += kSecondsACheck + kSecondsAStep * steps;
  cost_.peak_bytes = std::max(cost_.peak_bytes, kBytesAStep * steps);
  afford_(cost_);
  memory_.add(4 * term.size() + 4 * automaton.next.size(), budget_);
  budget_.spend(20 * term.size());
  text_ += fmt::format("def {} : Fact numeration := {}\n", name, term);
  return {name, std::make_shared<Automaton>(std::move(automaton)), std::move(tracks)};
}

Fact Facts::restated(const Fact& fact, const std::string& words, const std::string& proof) {
  const std::string name = fmt::format("fact{}", ++count_);
  cost_.seconds += kSecondsACheck;
  text_ +=
      fmt::format("def {} : Fact numeration := {}.as (fun ρ => {}) fun ρ =>\n  {}\n", name, fact.name, words, proof);
  return {name, fact.automaton, fact.tracks, fact.sign};
}

// For "or", both are given negated, and so is the result.
Fact Facts::product(std::string_view kind, const Fact& a, const Fact& b) {
  Product made = walk_both(a.reader(), b.reader(), budget_);
  const auto name = [&](const Fact& own) { return own.name.substr(0, own.name.size() - (kind == "or" ? 4 : 0)); };
  const size_t letters = made.automaton.letters();
  const std::string term = fmt::format("{}.{} {}\n  {} {}\n  {}", name(a), kind, name(b), spelt_out(made.automaton),
                                       listed(made.tracks), spelt_out(made.walk, letters));
  Fact fact =
      define(term, std::move(made.automaton), made.tracks, static_cast<double>((made.walk.nodes + 8) * (letters + 2)));
  return fact.sign = kind != "or", fact;
}

Fact Facts::exists(const Fact& fact, Variable hidden) {
  Projection made = walk_exists(fact.reader(), hidden, budget_);
  const std::vector<State> sizes = mapped(made.threads, [](const auto& own) { return static_cast<State>(own.size()); });
  const size_t widest = std::ranges::max(sizes);
  const size_t letters = made.automaton.letters();
  Reservation memory;
  memory.resize(4 * uint64_t{widest} * sizes.size(), budget_);
  std::vector<State> threads;
  double members = 0;
  for (std::vector<State>& own : made.threads) {
    members += static_cast<double>(own.size());
    threads.insert(threads.end(), own.begin(), own.end());
    threads.resize(threads.size() + widest - own.size());
  }
  const std::string term = fmt::format(
      "{}.exists {}\n  {} {}\n  ⟨{}, {},\n    {},\n    {}, {}, {}, {}⟩", fact.name, hidden, spelt_out(made.automaton),
      listed(made.tracks), made.nodes, rows(0, made.moves, letters), rows(0, threads, widest), labels(sizes),
      labels(made.result), sink(*fact.automaton, !fact.sign), made.threads.size() - made.nodes - 1);
  // Each set of threads is a bitmap as long as the automaton, for every letter.
  const double bitmaps = static_cast<double>(letters * std::bit_ceil(fact.automaton->states())) / 4 / kBytesAStep;
  const auto transitions = static_cast<double>(fact.automaton->next.size());
  return define(term, std::move(made.automaton), made.tracks,
                (members + transitions) * (1 + bitmaps) + static_cast<double>(made.moves.size()) * (1 + bitmaps / 2));
}

Fact Facts::accepted(const Automaton& automaton, const std::string& name) {
  Automaton own = with_sinks(automaton);
  text_ += fmt::format("def {} : Automaton := {}\n", name, spelt_out(own));
  const std::vector<Variable> tracks = own.tracks;
  return define(fmt::format(".accepted numeration {} {}", name, listed(tracks)), std::move(own), tracks, 1);
}

// Its name as a Guard, and the same as a fact.
const std::pair<std::string, Fact>& Facts::guard(size_t width) {
  if (guards_.contains(width)) return guards_.at(width);
  const formula::Numeration numeration = arithmetic_.numeration();
  Fact fact;
  std::string proof = "trivial";
  if (width > 1) {
    fact = both(guard(width - 1).second, guard(1).second.on({static_cast<Variable>(width - 1)}));
    proof = fmt::format("⟨guard{}.always ρ, trivial⟩", width - 1);
  } else {
    // State 1 follows the top digit.
    Automaton digits{numeration, {0}, {}, {1, numeration.second > numeration.factor ? uint8_t{1} : uint8_t{0}, 0}};
    for (State state = 0; state < 3; ++state) {
      for (unsigned digit = 0; digit < numeration.radix(); ++digit)
        digits.next.push_back(state == 2 || (state == 1 && digit > 0) ? 2 : digit == numeration.factor ? 1 : 0);
    }
    digits = with_sinks(std::move(digits));
    fact = define(".spelt numeration " + spelt_out(digits), digits, {0}, 1);
  }
  text_ += fmt::format("def guard{} : Guard numeration := ⟨{}, fun {} => {}⟩\n", width, fact.name,
                       width > 1 ? "ρ" : "_", proof);
  return guards_.emplace(width, std::pair(fmt::format("guard{}", width), fact)).first->second;
}

Fact Facts::spelt(const Fact& fact, size_t width) {
  if (arithmetic_.numeration().is_base()) return fact;
  const auto& [name, all] = guard(width);
  return restated(both(all, fact), fact.name + ".holds ρ", fmt::format("and_iff_right ({}.always ρ)", name));
}

std::string Facts::never(const Fact& fact, const Names& numbers) {
  const Fact whole = spelt(fact, numbers.size());
  if (sink(*whole.automaton, !whole.sign) != 0) throw Error("the certificate does not bear out the formula");
  return fmt::format("{}.never [{}]", whole.name, join(numbers, ", "));
}

// The condition is on the variables below `width`.
Fact Facts::at_most(const Condition& condition, size_t width) {
  if (const auto known = conditions_.find({width, condition}); known != conditions_.end()) return known->second;
  const auto& [name, all] = guard(width);
  const std::vector<Variable> tracks = formula::first_variables(width);
  Automaton set = with_sinks(formula::both(everything(arithmetic_.numeration(), tracks, budget_),
                                           arithmetic_.solutions({condition}, budget_), budget_));
  // Without a sink, the totals would grow for ever.
  set = settled(std::move(set), *all.automaton, budget_);
  const TwoSides sides(condition);
  std::string text = fmt::format(".atMost {} {} {}\n  {}", term(sides.left), term(sides.right), name, spelt_out(set));
  size_t steps = 0;
  for (const bool answer : {true, false}) {
    const Totals totals = walk_totals(condition.form * (answer ? 1 : -1), *all.automaton, set, answer, budget_);
    text += fmt::format("\n  ⟨{}, {}, {}, {}⟩", spelt_out(totals.walk, set.letters()), labels(totals.p),
                        labels(totals.q), totals.offset);
    steps += (totals.walk.nodes + 4) * (set.letters() + 4);
  }
  return conditions_[{width, condition}] =
             spelt(define(text, std::move(set), tracks, 1.5 * static_cast<double>(steps)), width);
}

Fact Facts::of(const Condition& condition) {
  Condition own = condition;
  std::vector<Variable> names = mapped(own.form.terms, [](auto part) { return part.first; });
  for (Variable place = 0; place < names.size(); ++place) own.form.terms[place].first = place;
  if (names.empty()) names.push_back(0);
  if (own.kind == Condition::Kind::not_negative) return at_most(own, names.size()).on(names);
  if (own.kind == Condition::Kind::no_multiple)
    return of({condition.form, Condition::Kind::multiple, condition.modulus}).negated();
  const auto [left, right] = TwoSides(own);
  own.form = left - right;
  const std::pair key(names.size(), own);
  if (!conditions_.contains(key) && own.is_congruence()) {
    Residues made = walk_residues(own.form, names.size(), own.modulus, arithmetic_.numeration(), budget_);
    const std::vector<Variable> tracks = made.automaton.tracks;
    const auto steps = static_cast<double>(made.automaton.next.size() + 4 * made.p.size());
    const std::string text =
        fmt::format(".congruent numeration {} {} {}\n  {} {} {}\n  ({}) ({})", term(left), term(right), own.modulus,
                    spelt_out(made.automaton), listed(tracks), made.p.size(), labels(made.p), labels(made.q));
    conditions_[key] = define(text, std::move(made.automaton), tracks, steps);
  } else if (!conditions_.contains(key)) {
    const Fact below = at_most({right - left}, names.size());
    Fact same = both(below, at_most({left - right}, names.size()));
    text_ += fmt::format("def {0}' : Fact numeration := {0}.equal {1} {2}\n", same.name, term(left), term(right));
    same.name += "'";
    conditions_[key] = same;
  }
  return conditions_.at(key).on(names);
}

// The automaton is shown to give `golden` by the linear facts that define it.
Fact Facts::golden() {
  using formula::less;
  modules_.insert("Nimber.Golden");
  const Predicate result{Predicate::Kind::result, {}, {0, 1}, {}, {Expression::Kind::floor_phi}};
  const Fact graph = accepted(solutions(result, arithmetic_, nullptr, budget_), "goldenGraph");
  const Linear a = Linear::of(0);
  const Linear t = Linear::of(1);
  const Linear k = Linear::of(2);
  const Linear u = Linear::of(3);
  // The order of the steps must not be left to the compiler.
  const auto all = [&](const std::array<Fact, 2>& two) { return both(two[0], two[1]); };
  const auto any = [&](const std::array<Fact, 2>& two) { return either(two[0], two[1]); };
  const std::string total = never(exists(graph, 1).negated(), {"k"});
  const std::string large =
      never(both(graph, any({of(less(t, a)), all({of(equal(a, {})), of(less({}, t))})})), {"k", "t"});
  const Fact crossed = any(
      {all({of(formula::at_most(a + k, t)), of(formula::at_most(a, u))}), all({of(less(t, a + k)), of(less(u, a))})});
  const std::string flips =
      never(both(graph, both(graph.on({2, 3}), both(of(less({}, a)), crossed))), {"a", "t", "k", "u"});
  return restated(graph, "ρ 1 = golden (ρ 0)",
                  fmt::format("golden_unique (G := fun k t => goldenGraph.Accepts numeration [k, t]) (fun k => {}) "
                              "(fun k t => {})\n    (fun a t k u => {}) (ρ 0) (ρ 1)",
                              total, large, flips));
}

Fact Facts::of_digits(const Predicate& predicate) {
  using enum Expression::Kind;
  const Expression::Kind kind = predicate.meaning.kind;
  const formula::Numeration numeration = arithmetic_.numeration();
  if (predicate.meaning.numeration() != numeration) throw formula::NotLinear("it reads digits in two numerations");
  if (kind != floor_phi) modules_.insert("Nimber.Binary");
  if (predicate.kind == Predicate::Kind::count) {
    const formula::Counts& counts = predicate.counts;
    std::vector<Variable> accepted;
    for (Variable each = 0; each < counts.accepted.size(); ++each) {
      if (counts.accepted[each] != 0) accepted.push_back(each);
    }
    Automaton set = with_sinks(formula::by_count(kind == popcount, counts));
    const std::string term = fmt::format(".counted {} {} {} {} {}", kind == popcount, counts.repeat,
                                         counts.accepted.size() - counts.repeat, listed(accepted), spelt_out(set));
    return define(term, std::move(set), {0}, 20.0 * static_cast<double>(counts.accepted.size()))
        .on(predicate.variables);
  }
  if (!operations_.contains(kind) && kind == floor_phi) operations_[kind] = golden();
  if (!operations_.contains(kind)) {
    const Predicate plain{Predicate::Kind::result, {}, {0, 1, 2}, {}, predicate.meaning};
    Automaton set = solutions(plain, arithmetic_, nullptr, budget_);
    // The library asks for just two states.
    const std::string term = fmt::format(".bitwise {} {}",
                                         kind == bit_and  ? "and"
                                         : kind == bit_or ? "or"
                                                          : "bne",
                                         rows(0, with_sinks(set).next, set.letters(), "1"));
    operations_[kind] = restated(define(term, with_sinks(set), {0, 1, 2}, 100), words(plain, environment()), ".rfl");
  }
  return operations_.at(kind).on(predicate.variables);
}

Fact Facts::of(const Predicate& predicate) {
  using enum Predicate::Kind;
  if (predicate.kind == linear) return of(predicate.condition);
  if (predicate.kind == result || predicate.kind == count) return of_digits(predicate);
  const Fact first = of(predicate.parts[0]);
  if (predicate.kind == negation) return first.negated();
  const Fact second = of(predicate.parts[1]);
  if (predicate.kind != let) return predicate.kind == both ? this->both(first, second) : this->either(first, second);
  Names named = environment();
  const std::string value = words(predicate.meaning, named);
  named[predicate.variables[0]] = "y";
  return restated(
      exists(this->both(first, second), predicate.variables[0]), words(predicate, environment()),
      fmt::format("exists_value (is := fun y => {}) (rest := fun y => {}) ({}) fun y => by {}",
                  words(predicate.parts[0], named), words(predicate.parts[1], named), value, kByArithmetic));
}

Fact Facts::of(const Expression& condition, Variable spare) {
  using Kind = Expression::Kind;
  if (condition.kind == Kind::negation) return of(condition.operands[0], spare).negated();
  if (condition.kind == Kind::truth)
    return condition.number != 0 ? always() : restated(always().negated(), "False", "not_true");
  if (condition.kind >= Kind::both) {
    const Fact first = of(condition.operands[0], spare);
    const Fact second = of(condition.operands[1], spare);
    return condition.kind == Kind::both ? both(first, second) : either(first, second);
  }
  const std::string wanted = words(condition, environment());
  const Predicate predicate = to_predicate(condition, spare, budget_);
  const std::string made = words(predicate, environment());
  const Fact fact = of(predicate);
  return made == wanted ? fact
                        : restated(fact, wanted, fmt::format("show ({}) ↔ {} by {}", made, wanted, kByArithmetic));
}

}  // namespace nimber::lean
