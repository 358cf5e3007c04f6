#include "check/rule/words.hpp"

#include "core/text.hpp"

namespace nimber::lean {
namespace {

using formula::Condition;
using formula::Expression;
using formula::Linear;
using Form = Expression::Kind;

// Lean's keywords with no underscore, and the names that a statement uses.
constexpr std::string_view kTaken =
    " Prop Sort StateRefT Type abbrev at attribute axiom bif break by calc catch class coinductive continue def "
    "deriving do "
    "dsimproc elab else end example exists export extends finally for forall from fun generalizing have haveI hiding "
    "idbg if "
    "import in include inductive inferInstanceAs infix infixl infixr initialize instance let letI local macro match "
    "matches "
    "meta mut mutual namespace nofun nomatch noncomputable nonrec notation omit opaque open partial postfix prefix "
    "private "
    "protected public renaming repeat return scoped seal section show simproc sorry structure suffices syntax then "
    "theorem "
    "try universe unless unsafe unseal until using variable where while with "
    "Accepts Int Loses MisereLoses MisereWins Nat True False Wins automaton false golden lost max min move next none "
    "numeration order "
    "popcount some trailingZeros true winner ";

// How tightly some words bind, as in Lean.
struct Phrase {
  static constexpr int kArgument = 1024;
  std::string text;
  int level = kArgument;

  [[nodiscard]] std::string within(int least) const { return level < least ? "(" + text + ")" : text; }
};

Phrase infix(const Phrase& a, std::string_view sign, const Phrase& b, int level) {
  const bool leans_right = level < 50;
  return {fmt::format("{} {} {}", a.within(level + (leans_right || level == 50 ? 1 : 0)), sign,
                      b.within(level + (leans_right ? 0 : 1))),
          level};
}

Phrase applied(std::string_view function, const std::vector<Phrase>& operands) {
  Phrase call{std::string(function), Phrase::kArgument - 1};
  for (const Phrase& operand : operands) call.text += " " + operand.within(Phrase::kArgument);
  return call;
}

bool is_clamp(const Expression& own) {
  return own.kind == Form::greatest && own.operands[1] == Expression::constant(0);
}

bool is_natural(const Expression& own) {
  if (own.kind == Form::constant) return own.number >= 0;
  if (own.kind >= Form::bit_and || own.kind == Form::absolute || is_clamp(own)) return true;
  return own.kind != Form::difference && std::ranges::all_of(own.operands, is_natural);
}

class Wording {
 public:
  explicit Wording(const Names& names) : names_(names) {}

  [[nodiscard]] Phrase condition(const Expression& own) const {
    const std::vector<Expression>& parts = own.operands;
    if (own.kind == Form::truth) return {own.number != 0 ? "True" : "False"};
    if (own.kind == Form::negation && parts[0].kind == Form::equal) return comparison(parts[0], "≠");
    if (own.kind == Form::negation) return {"¬ " + condition(parts[0]).within(Phrase::kArgument), 40};
    if (own.kind == Form::both) return infix(condition(parts[0]), "∧", condition(parts[1]), 35);
    if (own.kind == Form::either) return infix(condition(parts[0]), "∨", condition(parts[1]), 30);
    return comparison(own, own.kind == Form::less ? "<" : own.kind == Form::equal ? "=" : "≤");
  }

  // In Int if `as_integer`, and otherwise in Nat, which it must suit.
  [[nodiscard]] Phrase number(const Expression& own, bool as_integer) const {
    const std::vector<Expression>& parts = own.operands;
    const auto part = [&](size_t i) { return number(parts[i], as_integer); };
    if (own.kind == Form::constant) return {std::to_string(own.number), own.number < 0 ? 65 : Phrase::kArgument};
    if (as_integer && is_natural(own))
      return {own.kind == Form::variable ? "(" + number(own, false).text + " : Int)"
                                         : "((" + number(own, false).text + " : Nat) : Int)"};
    if (is_clamp(own) && !is_natural(parts[0])) return clamped(parts[0]);
    switch (own.kind) {
      case Form::variable:
        return {names_[static_cast<size_t>(own.number)]};
      case Form::sum:
      case Form::difference:
        return infix(part(0), own.kind == Form::sum ? "+" : "-", part(1), 65);
      case Form::product:
      case Form::quotient:
      case Form::remainder:
        return infix(part(0), own.kind == Form::product ? "*" : own.kind == Form::quotient ? "/" : "%", part(1), 70);
      case Form::least:
      case Form::greatest:
        return applied(own.kind == Form::least ? "min" : "max", {part(0), part(1)});
      case Form::absolute:
        return applied("Int.natAbs", {number(parts[0], true)});
      case Form::choice:
        return {fmt::format("(if {} then {} else {} : {})", condition(parts[0]).text, part(1).text, part(2).text,
                            as_integer ? "Int" : "Nat")};
      default:
        return of_digits(own);
    }
  }

 private:
  [[nodiscard]] Phrase comparison(const Expression& own, std::string_view sign) const {
    if (std::ranges::count(own.operands, Form::trailing_zeros, &Expression::kind) == 2)
      throw formula::NotLinear("the Lean library cannot compare two counts of zeros");
    const bool as_integer = !std::ranges::all_of(own.operands, is_natural);
    return infix(number(own.operands[0], as_integer), sign, number(own.operands[1], as_integer), 50);
  }

  // Or 0, if it is negative.
  [[nodiscard]] Phrase clamped(const Expression& own) const {
    if (is_natural(own)) return number(own, false);
    if (own.kind == Form::difference && std::ranges::all_of(own.operands, is_natural))
      return infix(number(own.operands[0], false), "-", number(own.operands[1], false), 65);
    return applied("Int.toNat", {number(own, true)});
  }

  [[nodiscard]] Phrase of_digits(const Expression& own) const {
    const std::vector<Expression>& parts = own.operands;
    if (own.kind >= Form::floor_root_two)
      throw formula::NotLinear(own.kind == Form::value ? "a theorem cannot use g"
                                                       : "the Lean library has no square roots but the golden ratio");
    if (own.kind >= Form::popcount)
      return applied(own.kind == Form::popcount    ? "popcount"
                     : own.kind == Form::floor_phi ? "golden"
                                                   : "trailingZeros",
                     {clamped(parts[0])});
    if (std::ranges::any_of(parts, &Expression::may_be_negative))
      throw formula::NotLinear("the Lean library has no bits of a number that may be negative");
    // Lean's order of these signs is not Lua's, so brackets spare the reader both.
    const Phrase left = clamped(parts[0]);
    return {fmt::format("{} {} {}", parts[0].kind == own.kind ? left.text : left.within(100),
                        own.kind == Form::bit_and  ? "&&&"
                        : own.kind == Form::bit_or ? "|||"
                                                   : "^^^",
                        clamped(parts[1]).within(100)),
            55};
  }

  const Names& names_;
};

}  // namespace

Names lean_names(const std::vector<std::string>& names) {
  Names own;
  for (const std::string& plain : names) {
    // Many keywords hold an underscore, and none a digit.
    const bool is_quoted = plain.find('_') != std::string::npos;
    std::string name = is_quoted ? "«" + plain + "»" : plain;
    for (int number = 1; kTaken.find(" " + name + " ") != std::string_view::npos || std::ranges::count(own, name) > 0;
         ++number)
      name = is_quoted ? fmt::format("«{}{}»", plain, number) : fmt::format("{}{}", plain, number);
    own.push_back(std::move(name));
  }
  return own;
}

Names environment() {
  constexpr size_t kMostVariables = 64;
  return mapped(formula::first_variables(kMostVariables), [](formula::Variable v) { return fmt::format("(ρ {})", v); });
}

TwoSides::TwoSides(const Condition& condition) {
  // An equation has its last variable on the left, which is where a move's result is.
  const bool turns = condition.kind != Condition::Kind::not_negative && !condition.form.terms.empty() &&
                     condition.form.terms.back().second > 0;
  const Linear form = condition.form * (turns ? -1 : 1);
  right.constant = condition.is_congruence() ? formula::floor_remainder(form.constant, condition.modulus)
                                             : std::max<int64_t>(form.constant, 0);
  std::ranges::copy_if(form.terms, std::back_inserter(right.terms), [](auto own) { return own.second > 0; });
  left = right - form;
  if (condition.is_congruence()) left.constant = 0;
}

std::string words(const Linear& side, const Names& names) {
  std::vector<std::string> parts = mapped(side.terms, [&](auto part) {
    return (part.second == 1 ? "" : fmt::format("{} * ", part.second)) + names[part.first];
  });
  if (side.constant != 0 || parts.empty()) parts.push_back(std::to_string(side.constant));
  return join(parts, " + ");
}

std::string term(const Linear& side) {
  std::string text;
  const auto add = [&](const std::string& part) {
    text = text.empty() ? part : fmt::format("(.plus {} {})", text, part);
  };
  for (const auto& [variable, times] : side.terms)
    add(times == 1 ? fmt::format("(.var {})", variable) : fmt::format("(.times {} {})", times, variable));
  if (side.constant != 0 || text.empty()) add(fmt::format("(.number {})", side.constant));
  return text;
}

std::string words(const Condition& condition, const Names& names) {
  const auto [left, right] = TwoSides(condition);
  if (condition.is_congruence()) {
    const auto reduced = [&](const Linear& side) {
      const bool is_sum = side.terms.size() + (side.constant != 0 ? 1 : 0) > 1;
      return side.terms.empty() ? words(side, names)
                                : fmt::format("{} % {}", is_sum ? "(" + words(side, names) + ")" : words(side, names),
                                              condition.modulus);
    };
    return fmt::format("{} {} {}", reduced(left), condition.kind == Condition::Kind::multiple ? "=" : "≠",
                       reduced(right));
  }
  const bool is_strict = condition.kind == Condition::Kind::not_negative && left.constant == 1;
  return fmt::format("{} {} {}", words(left - Linear{is_strict ? 1 : 0}, names),
                     is_strict                                 ? "<"
                     : condition.kind == Condition::Kind::zero ? "="
                                                               : "≤",
                     words(right, names));
}

std::string words(const Expression& expression, const Names& names) {
  const Wording wording(names);
  if (expression.kind >= Form::truth) return wording.condition(expression).text;
  return is_natural(expression) ? wording.number(expression, false).text
                                : applied("Int.toNat", {wording.number(expression, true)}).text;
}

std::string words(const formula::Predicate& predicate, Names names) {
  using Kind = formula::Predicate::Kind;
  const auto part = [&](size_t i) { return "(" + words(predicate.parts[i], names) + ")"; };
  const std::vector<Expression> variables = mapped(predicate.variables, Expression::variable);
  if (predicate.kind == Kind::linear) return words(predicate.condition, names);
  if (predicate.kind == Kind::negation) return "¬ " + part(0);
  if (predicate.kind == Kind::both || predicate.kind == Kind::either)
    return part(0) + (predicate.kind == Kind::both ? " ∧ " : " ∨ ") + part(1);
  if (predicate.kind == Kind::result)
    return words(
        equal(variables.back(), Expression::of(predicate.meaning.kind, {variables.begin(), variables.end() - 1})),
        names);
  if (predicate.kind == Kind::let) {
    names[predicate.variables[0]] = "(" + words(predicate.meaning, names) + ")";
    return words(predicate.parts[1], names);
  }
  const formula::Counts& counts = predicate.counts;
  const std::string count = words(Expression::of(predicate.meaning.kind, variables), names);
  std::string text;
  for (size_t each = 0; each < counts.accepted.size(); ++each) {
    if (counts.accepted[each] != 0)
      text += fmt::format("min ({0}) {1} + ({0} - {1}) % {2} = {3} ∨ ", count, counts.repeat,
                          counts.accepted.size() - counts.repeat, each);
  }
  return text + "False";
}

}  // namespace nimber::lean
