// A comparison is taken apart from the inside. A choice, such as a minimum, splits it into two cases. Any other part
// that is not linear is a natural number, and gets a variable of its own.
#include "formula/prove/predicate.hpp"

#include <numeric>

#include "core/text.hpp"

namespace nimber::formula {
namespace {

using Node = Expression::Kind;
using PredicateKind = Predicate::Kind;

Predicate linear_step(Condition condition) { return {PredicateKind::linear, std::move(condition)}; }
Predicate joined_step(PredicateKind kind, Predicate a, Predicate b) {
  return {kind, {}, {}, {std::move(a), std::move(b)}};
}

bool is_count(const Expression& part) { return part.kind == Node::popcount || part.kind == Node::trailing_zeros; }

// The innermost part that is not linear, looking no deeper than the linear steps and their quotients.
const Expression* first_obstacle(const Expression& part) {
  const bool is_open = part.kind <= Node::remainder || (part.kind >= Node::less && part.kind <= Node::equal);
  for (const Expression& own : is_open ? std::span(part.operands) : std::span<const Expression>()) {
    if (const Expression* found = first_obstacle(own)) return found;
  }
  return part.kind >= Node::less || part.linear() ? nullptr : &part;
}

// In two's complement a negative x is the complement of -1 - x.
Expression on_naturals(const Expression& bits) {
  const Expression& x = bits.operands[0];
  const Expression& y = bits.operands[1];
  const Expression zero = Expression::constant(0);
  const auto flipped = [&](const Expression& number) { return Expression::constant(-1) - number; };
  const auto of = [&](Node kind, const Expression& a, const Expression& b) {
    const auto clamped = [&](const Expression& own) {
      return own.may_be_negative() ? Expression::of(Node::greatest, {own, zero}) : own;
    };
    return Expression::of(kind, {clamped(a), clamped(b)});
  };
  const auto by_sign = [&](const Expression& number, Expression negative, Expression natural) {
    return number.may_be_negative() ? choice(less(number, zero), std::move(negative), std::move(natural)) : natural;
  };
  const Expression common =
      by_sign(x, by_sign(y, flipped(of(Node::bit_or, flipped(x), flipped(y))), y - of(Node::bit_and, flipped(x), y)),
              by_sign(y, x - of(Node::bit_and, x, flipped(y)), of(Node::bit_and, x, y)));
  return bits.kind == Node::bit_and ? common : x + y - Expression::constant(bits.kind == Node::bit_or ? 1 : 2) * common;
}

class Lowering {
 public:
  explicit Lowering(Budget& budget) : budget_(budget) {}

  Predicate lower(const Expression& condition, Variable spare) {
    constexpr size_t kMostSteps = 20'000;
    constexpr Variable kMostVariables = 40;
    budget_.spend(200 * condition.size);
    if (++steps_ > kMostSteps || spare > kMostVariables || ++depth_ > 400)
      throw NotLinear("it has too many cases to follow");
    const std::vector<Expression>& parts = condition.operands;
    Predicate made = condition.kind == Node::truth ? linear_step({Linear{condition.number - 1}})
                     : condition.kind == Node::negation
                         ? Predicate{PredicateKind::negation, {}, {}, {lower(parts[0], spare)}}
                     : condition.kind < Node::negation
                         ? compare(condition, spare)
                         : joined_step(condition.kind == Node::both ? PredicateKind::both : PredicateKind::either,
                                       lower(parts[0], spare), lower(parts[1], spare));
    --depth_;
    return made;
  }

 private:
  Predicate compare(const Expression& comparison, Variable spare) {
    const Expression& left = comparison.operands[0];
    const Expression& right = comparison.operands[1];
    const Expression* const found = first_obstacle(comparison);
    if (found == nullptr) {
      const Linear a = left.linear().value();
      const Linear b = right.linear().value();
      return linear_step(comparison.kind == Node::equal  ? equal(a, b)
                         : comparison.kind == Node::less ? less(a, b)
                                                         : at_most(a, b));
    }
    const Expression& part = *found;
    const std::vector<Expression>& own = part.operands;
    const auto cases = [&](const Expression& test, const Expression& yes, const Expression& no) {
      return lower(either(both(test, comparison.with(part, yes)), both(negation(test), comparison.with(part, no))),
                   spare);
    };
    const Expression zero = Expression::constant(0);
    if (part.kind == Node::product) throw NotLinear("it multiplies two numbers that both vary");
    if (part.kind == Node::choice) return cases(own[0], own[1], own[2]);
    if (part.kind == Node::least) return cases(at_most(own[0], own[1]), own[0], own[1]);
    if (part.kind == Node::greatest) return cases(at_most(own[0], own[1]), own[1], own[0]);
    if (part.kind == Node::absolute) return cases(less(own[0], zero), zero - own[0], own[0]);
    if (part.kind <= Node::remainder) return divide(comparison, part, spare);
    if (part.kind <= Node::bit_xor && std::ranges::any_of(own, &Expression::may_be_negative))
      return lower(comparison.with(part, on_naturals(part)), spare);
    if (is_count(part)) return count(comparison, part, spare);
    if (comparison.kind == Node::equal && left.kind == Node::variable && &part == &right)
      return result(part, static_cast<Variable>(left.number), spare);
    return let(spare, part, result(part, spare, spare + 1),
               lower(comparison.with(part, Expression::variable(spare)), spare + 1));
  }

  static Predicate let(Variable variable, Expression meaning, Predicate graph, Predicate body) {
    return {PredicateKind::let, {}, {variable}, {std::move(graph), std::move(body)}, std::move(meaning)};
  }

  Predicate divide(const Expression& comparison, const Expression& part, Variable spare) {
    const Linear dividend = part.operands[0].linear().value();
    const int64_t divisor = part.operands[1].number;
    const Linear own = Linear::of(spare);
    if (part.kind == Node::remainder) {
      const Expression& other = comparison.operands[1];
      if (comparison.kind == Node::equal && &part == comparison.operands.data() && other.is_constant() &&
          other.number >= 0 && other.number < divisor)
        return linear_step({dividend - Linear{other.number}, Condition::Kind::multiple, divisor});
      return let(spare, part,
                 joined_step(PredicateKind::both, linear_step(less(own, {divisor})),
                             linear_step({dividend - own, Condition::Kind::multiple, divisor})),
                 lower(comparison.with(part, Expression::variable(spare)), spare + 1));
    }
    // Whole multiples of the divisor come out, so that what is left is never negative.
    Linear whole{floor_divide(dividend.constant, divisor)};
    for (const auto& [variable, times] : dividend.terms)
      whole = whole + Linear::of(variable) * floor_divide(times, divisor);
    const Linear rest = dividend - whole * divisor;
    return let(spare, Expression::of(Node::quotient, {Expression::of(rest), part.operands[1]}),
               joined_step(PredicateKind::both, linear_step(at_most(own * divisor, rest)),
                           linear_step(less(rest, (own + Linear{1}) * divisor))),
               lower(comparison.with(part, Expression::of(whole + own)), spare + 1));
  }

  // Gives each operand of `part` a variable that is none of those `taken`, and ends with `last`.
  Predicate with_operands(const Expression& part, Predicate last, std::vector<Variable> taken, Variable spare) {
    const size_t done = last.variables.size() - (last.kind == PredicateKind::result ? 1 : 0);
    if (done == part.operands.size()) return last;
    const Expression& operand = part.operands[done];
    const bool is_plain = operand.kind == Node::variable && std::ranges::count(taken, operand.number) == 0;
    const Variable own = is_plain ? static_cast<Variable>(operand.number) : spare;
    taken.push_back(own);
    last.variables.insert(last.variables.begin() + static_cast<ptrdiff_t>(done), own);
    if (is_plain) return with_operands(part, std::move(last), std::move(taken), spare);
    const Expression natural =
        operand.may_be_negative() ? Expression::of(Node::greatest, {operand, Expression::constant(0)}) : operand;
    return let(own, natural, lower(equal(Expression::variable(own), natural), spare + 1),
               with_operands(part, std::move(last), std::move(taken), spare + 1));
  }

  Predicate result(const Expression& part, Variable variable, Variable spare) {
    return with_operands(part, {PredicateKind::result, {}, {variable}, {}, {part.kind}}, {variable}, spare);
  }

  // No automaton can hold a count of digits, but one can tell it from a constant, or find its remainder.
  Predicate count(const Expression& comparison, const Expression& part, Variable spare) {
    constexpr int64_t kLongest = 200;
    const Expression& left = comparison.operands[0];
    const Expression& right = comparison.operands[1];
    if (left.kind == Node::trailing_zeros && right.kind == Node::trailing_zeros)
      return lower(Expression::of(comparison.kind, {lowest_bit(left.operands[0]), lowest_bit(right.operands[0])}),
                   spare);
    int64_t head = 1;
    int64_t period = 1;
    const auto measure = [&](const auto& self, const Expression& own) -> void {
      if (own == part) return;
      if (own.kind == Node::variable || own.kind == Node::product || own.kind == Node::quotient ||
          (own.kind > Node::remainder && own.kind < Node::less))
        throw NotLinear("a count of digits can be followed only beside constants, in sums and remainders");
      if (own.is_constant()) head += std::min(std::abs(own.number), kLongest);
      if (own.kind == Node::remainder) period = std::lcm(period, std::min(own.operands[1].number, kLongest));
      if (head >= kLongest || period >= kLongest)
        throw NotLinear("it compares a count of digits with too large a constant");
      for (const Expression& inner : own.operands) self(self, inner);
    };
    measure(measure, comparison);
    Counts counts{{}, static_cast<size_t>(head)};
    for (int64_t each = 0; each < head + period; ++each)
      counts.accepted.push_back(comparison.with(part, Expression::constant(each)) == Expression::truth(true) ? 1 : 0);
    return with_operands(part, {PredicateKind::count, {}, {}, {}, {part.kind}, std::move(counts)}, {}, spare);
  }

  Budget& budget_;
  size_t steps_ = 0;
  size_t depth_ = 0;
};

Automaton operation_graph(Node operation, Arithmetic& arithmetic, const Automaton* values, Budget& budget) {
  const Numeration numeration = arithmetic.numeration();
  if (operation == Node::value)
    return values != nullptr ? *values : throw NotLinear("it uses g, whose formula is not known");
  if (operation == Node::bit_and) return bitwise([](bool a, bool b) { return a && b; }, budget);
  if (operation == Node::bit_or) return bitwise([](bool a, bool b) { return a || b; }, budget);
  if (operation == Node::bit_xor) return bitwise([](bool a, bool b) { return a != b; }, budget);
  const Condition gap = equal(Linear::of(2), Linear::of(1) + Linear::of(0) * numeration.factor);
  return exists_from(
      both(on_tracks(beatty_pairs(numeration, budget), {1, 2}, budget), arithmetic.solutions({gap}, budget), budget), 2,
      budget);
}

}  // namespace

Predicate to_predicate(const Expression& condition, Variable spare, Budget& budget) {
  return Lowering(budget).lower(condition, spare);
}

Automaton solutions(const Predicate& predicate, Arithmetic& arithmetic, const Automaton* values, Budget& budget) {
  const Numeration numeration = arithmetic.numeration();
  const auto part = [&](size_t i) { return solutions(predicate.parts[i], arithmetic, values, budget); };
  if (const std::optional<Numeration> own = predicate.meaning.numeration(); own && own != numeration)
    throw NotLinear(fmt::format("it reads digits in {}, and the game's formula in {}", own->name(), numeration.name()));
  switch (predicate.kind) {
    case PredicateKind::linear:
      return arithmetic.solutions({predicate.condition}, budget);
    case PredicateKind::result:
      return on_tracks(operation_graph(predicate.meaning.kind, arithmetic, values, budget), predicate.variables,
                       budget);
    case PredicateKind::count:
      return on_tracks(minimal(by_count(predicate.meaning.kind == Node::popcount, predicate.counts), budget),
                       predicate.variables, budget);
    case PredicateKind::negation:
      return without(everything(numeration, {}, budget), part(0), budget);
    case PredicateKind::both:
      return both(part(0), part(1), budget);
    case PredicateKind::either:
      return either(part(0), part(1), budget);
    default:
      return exists_from(both(part(0), part(1), budget), predicate.variables[0], budget);
  }
}

}  // namespace nimber::formula
