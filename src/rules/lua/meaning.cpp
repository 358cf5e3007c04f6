// Reads an expression as whole numbers and conditions. Lua's `and` and `or` give their operands, so each value is kept
// as the condition under which it is true, and the number that it then is.
#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "core/text.hpp"
#include "rules/lua/expression.hpp"
#include "rules/lua/real.hpp"

namespace nimber::lua {
namespace {

using formula::Expression;
using Operator = Expression::Kind;

Expression whole(int64_t number) { return Expression::constant(number); }

struct Worth {
  Expression truth = Expression::truth(true);
  std::optional<Expression> number = std::nullopt;  // Empty if it is then plain `true`.
  int64_t denominator = 1;
  Expression defined = Expression::truth(true);  // Where Lua raises no error.
  bool may_be_nil = false;
};

class MeaningReader {
 public:
  MeaningReader(const Tree& tree, const Scope& scope) : tree_(tree), scope_(scope) {}

  Worth read(const Node& node) const {
    const std::string_view word = tree_.tokens[node.first];
    if (node.kind == Syntax::brackets) return read(node.children[0]);
    if (node.kind == Syntax::binary) return binary(node);
    if (node.kind == Syntax::call) return call(node);
    if (node.kind == Syntax::index) return look_up(node);
    if (node.kind == Syntax::name) return named(node);
    if (node.kind == Syntax::literal && (word == "true" || word == "false")) return {Expression::truth(word == "true")};
    if (const Real real = node.kind == Syntax::numeral ? Real::numeral(word) : Real(); real.denominator != 0)
      return {.number = whole(formula::checked_sum(real.numerator, 0)), .denominator = real.denominator};
    if (node.sign == "not") {
      const Worth inner = read(node.children[0]);
      return {.truth = negation(inner.truth), .defined = inner.defined};
    }
    if (node.sign != "-" && node.sign != "~") refuse(node);
    Worth inner = node.sign == "~" ? integer(node.children[0]) : number(node.children[0]);
    inner.number = whole(node.sign == "~" ? -1 : 0) - *inner.number;
    return inner;
  }

  Worth number(const Node& node) const {
    Worth own = read(node);
    if (!own.number) refuse(node);
    return {.number = own.number, .denominator = own.denominator, .defined = both(own.defined, own.truth)};
  }

 private:
  [[noreturn]] void refuse(const Node& node) const {
    const std::string_view last = tree_.tokens[node.end - 1];
    throw formula::NotLinear(fmt::format("no automaton follows {}",
                                         shorten({tree_.tokens[node.first].data(), last.data() + last.size()}, 50)));
  }

  Worth integer(const Node& node) const {
    Worth own = number(node);
    if (own.denominator == 1) return own;
    const std::vector<Expression> ratio{*own.number, whole(own.denominator)};
    return {.number = Expression::of(Operator::quotient, ratio),
            .defined = both(own.defined, equal(Expression::of(Operator::remainder, ratio), whole(0)))};
  }

  Worth natural(const Node& node) const {
    Worth own = integer(node);
    if (own.number->may_be_negative()) own.defined = both(own.defined, at_most(whole(0), *own.number));
    return own;
  }

  Worth named(const Node& node) const {
    const std::string_view name = tree_.tokens[node.first];
    auto place = static_cast<size_t>(std::ranges::find(scope_.numbers, name) - scope_.numbers.begin());
    for (const auto& alias : scope_.aliases) place = alias.first == name ? alias.second : place;
    if (place < scope_.numbers.size()) return {.number = Expression::variable(static_cast<formula::Variable>(place))};
    for (const Parameter& constant : scope_.constants) {
      if (constant.name != name) continue;
      if (const auto* own = std::get_if<int64_t>(&constant.value))
        return {.number = whole(formula::checked_sum(*own, 0))};
      if (const auto* own = std::get_if<bool>(&constant.value)) return {Expression::truth(*own)};
    }
    refuse(node);
  }

  // Puts the two over one denominator.
  static void level(Worth& a, Worth& b) {
    const int64_t common =
        formula::checked_product(a.denominator / std::gcd(a.denominator, b.denominator), b.denominator);
    for (Worth* own : {&a, &b}) own->number = whole(common / std::exchange(own->denominator, common)) * *own->number;
  }

  static Worth combined(Operator operation, Worth a, Worth b) {
    level(a, b);
    return {.number = Expression::of(operation, {*a.number, *b.number}),
            .denominator = a.denominator,
            .defined = both(a.defined, b.defined)};
  }

  static Worth times(const Worth& a, const Worth& b) {
    return {.number = *a.number * *b.number,
            .denominator = formula::checked_product(a.denominator, b.denominator),
            .defined = both(a.defined, b.defined)};
  }

  static Worth floor(const Worth& own) {
    return {.number = Expression::of(Operator::quotient, {*own.number, whole(own.denominator)}),
            .defined = own.defined};
  }

  Worth first_true(Worth a, Worth b, const Node& node) const {
    Worth result{either(a.truth, b.truth), {}, 1, both(a.defined, either(a.truth, b.defined)), b.may_be_nil};
    if (a.truth == Expression::truth(false) || b.truth == Expression::truth(false)) {
      const Worth& only = a.truth == Expression::truth(false) ? b : a;
      return result.number = only.number, result.denominator = only.denominator, result;
    }
    if (a.number.has_value() != b.number.has_value()) refuse(node);
    if (!a.number) return result;
    level(a, b);
    return result.number = choice(a.truth, *a.number, *b.number), result.denominator = a.denominator, result;
  }

  Worth compared(const Node& node) const {
    const std::string_view sign = node.sign;
    const bool is_equation = sign == "==" || sign == "~=";
    const Worth a = is_equation ? read(node.children[0]) : number(node.children[0]);
    const Worth b = is_equation ? read(node.children[1]) : number(node.children[1]);
    const Expression always = Expression::truth(true);
    if (a.number.has_value() != b.number.has_value() ||
        (a.truth != always && b.truth != always && (a.may_be_nil || b.may_be_nil)))
      refuse(node);
    Expression holds = either(both(a.truth, b.truth), both(negation(a.truth), negation(b.truth)));
    if (a.number) {
      const Operator test = is_equation ? Operator::equal : sign.size() == 1 ? Operator::less : Operator::at_most;
      const Worth result = sign[0] == '>' ? combined(test, b, a) : combined(test, a, b);
      holds = either(both(both(a.truth, b.truth), *result.number), both(negation(a.truth), negation(b.truth)));
    }
    return {.truth = sign == "~=" ? negation(holds) : holds, .defined = both(a.defined, b.defined)};
  }

  Worth power(const Node& node) const {
    constexpr int64_t kHighest = 62;
    const Worth base = number(node.children[0]);
    const Worth exponent = integer(node.children[1]);
    const Expression& by = *exponent.number;
    const bool is_shift = node.sign != "^";
    if (by.kind == Operator::trailing_zeros && base.denominator == 1 && node.sign != ">>" &&
        base.number == whole(is_shift ? 1 : 2))
      return {.number = lowest_bit(by.operands[0]), .defined = exponent.defined};
    if (!by.is_constant() || by.number < 0 || by.number > kHighest || exponent.defined != Expression::truth(true))
      refuse(node);
    const Worth scale{.number = whole(node.sign == "<<" ? int64_t{1} << by.number : 1),
                      .denominator = node.sign == ">>" ? int64_t{1} << by.number : 1};
    if (is_shift) return floor(times(natural(node.children[0]), scale));
    Worth result{.number = whole(1), .defined = base.defined};
    for (int64_t i = 0; i < by.number; ++i)
      result = times(result, {.number = base.number, .denominator = base.denominator});
    return result;
  }

  Worth binary(const Node& node) const {
    const std::string_view sign = node.sign;
    const Node& left = node.children[0];
    const Node& right = node.children[1];
    if (sign == "or") return first_true(read(left), read(right), node);
    if (sign == "and") {
      const Worth a = read(left);
      const Worth b = read(right);
      return {both(a.truth, b.truth), b.number, b.denominator, both(a.defined, either(negation(a.truth), b.defined)),
              a.may_be_nil || b.may_be_nil};
    }
    if (sign.ends_with('=') || sign == "<" || sign == ">") return compared(node);
    if (sign == "^" || sign == "<<" || sign == ">>") return power(node);
    if (sign == "&" || sign == "|" || sign == "~") {
      const Worth mask = integer(right);
      const int64_t above = mask.number->is_constant() ? mask.number->number + 1 : 0;
      if (sign == "&" && above > 0 && std::has_single_bit(static_cast<uint64_t>(above)))
        return combined(Operator::remainder, integer(left), {.number = whole(above), .defined = mask.defined});
      Worth bits = combined(sign == "&"   ? Operator::bit_and
                            : sign == "|" ? Operator::bit_or
                                          : Operator::bit_xor,
                            integer(left), mask);
      // In n & (n - 1) the -1 meets only 0, so it may as well be 0.
      std::vector<Expression>& two = bits.number->operands;
      for (size_t i = 0; bits.number->kind == Operator::bit_and && i < 2; ++i) {
        if (!two[i].may_be_negative() && two[1 - i] == two[i] - whole(1))
          bits.number =
              Expression::of(Operator::bit_and, {two[i], Expression::of(Operator::greatest, {two[1 - i], whole(0)})});
      }
      return bits;
    }
    const Worth a = number(left);
    const Worth b = number(right);
    if (sign == "+" || sign == "-") return combined(sign == "+" ? Operator::sum : Operator::difference, a, b);
    if (sign == "*") return times(a, b);
    if (sign == ".." || !b.number->is_constant() || b.number->number <= 0) refuse(node);
    if (sign == "%") return combined(Operator::remainder, a, b);
    const Worth ratio =
        times(a, {.number = whole(b.denominator), .denominator = b.number->number, .defined = b.defined});
    return sign == "/" ? ratio : floor(ratio);
  }

  Worth call(const Node& node) const {
    const Node& called = node.children[0];
    const auto arguments = std::span(node.children).subspan(1);
    std::string name;
    for (size_t token = called.first; token < called.end; ++token) name += tree_.tokens[token];
    const std::string_view first = tree_.tokens[called.first];
    if (arguments.empty() ||
        std::ranges::count(scope_.numbers, first) + std::ranges::count(scope_.constants, first, &Parameter::name) > 0)
      refuse(node);
    if (name == "math.min" || name == "math.max") {
      Worth result = number(arguments[0]);
      for (const Node& other : arguments.subspan(1))
        result = combined(name == "math.min" ? Operator::least : Operator::greatest, result, number(other));
      return result;
    }
    const std::map<std::string_view, Operator> helpers{{"popcount", Operator::popcount},
                                                       {"trailing_zeros", Operator::trailing_zeros},
                                                       {"floor_phi", Operator::floor_phi},
                                                       {"g", Operator::value}};
    if (arguments.size() != (name == "g" ? scope_.numbers.size() : 1)) refuse(node);
    if (helpers.contains(name)) {
      Worth result;
      std::vector<Expression> operands;
      for (const Node& argument : arguments) {
        const Worth own = natural(argument);
        operands.push_back(*own.number);
        result.defined = both(result.defined, own.defined);
      }
      return result.number = Expression::of(helpers.at(name), std::move(operands)), result;
    }
    Worth own = number(arguments[0]);
    if (name == "math.floor") return floor(own);
    if (name == "math.ceil") return own.number = *own.number + whole(own.denominator - 1), floor(own);
    if (name == "math.abs") return own.number = Expression::of(Operator::absolute, {*own.number}), own;
    if (name != "isqrt" || own.denominator != 1) refuse(node);
    return own.number = root(*own.number, node), own;
  }

  // Of 2k² and 5k² alone, which give ⌊k√2⌋ and, as √5 = 2φ - 1, ⌊2kφ⌋ - k.
  Expression root(const Expression& square, const Node& node) const {
    int64_t factor = 1;
    std::vector<Expression> others;
    const auto gather = [&](const auto& self, const Expression& own) -> void {
      if (own.kind == Operator::product) return self(self, own.operands[0]), self(self, own.operands[1]);
      own.is_constant() ? void(factor = formula::checked_product(factor, own.number)) : others.push_back(own);
    };
    gather(gather, square);
    if (others.size() != 2 || others[0] != others[1] || (factor != 2 && factor != 5)) refuse(node);
    const Expression k = others[0].may_be_negative() ? Expression::of(Operator::absolute, {others[0]}) : others[0];
    return factor == 2 ? Expression::of(Operator::floor_root_two, {k})
                       : Expression::of(Operator::floor_phi, {whole(2) * k}) - k;
  }

  // In a table that is written out, with constant keys.
  Worth look_up(const Node& node) const {
    const Node& outer = node.children[0];
    if (outer.kind != Syntax::brackets || outer.children[0].kind != Syntax::table) refuse(node);
    const Worth key = number(node.children[1].children[0]);
    Worth found{.truth = Expression::truth(false), .defined = key.defined, .may_be_nil = true};
    std::vector<int64_t> keys;
    int64_t length = 0;
    const std::vector<Node>& items = outer.children[0].children;
    for (auto item = items.begin(); item != items.end(); ++item) {
      const Worth place = item->kind == Syntax::key ? number(item++->children[0]) : Worth{.number = whole(++length)};
      Worth value = read(*item);
      if (!place.number->is_constant() || place.denominator != 1 ||
          std::ranges::count(keys, place.number->number) > 0 ||
          (tree_.tokens[item->first - 1] == "=" && tree_.tokens[item->first - 2] != "]") ||
          both(place.defined, value.defined) != Expression::truth(true))
        refuse(node);
      keys.push_back(place.number->number);
      value.truth = both(*combined(Operator::equal, key, place).number, value.truth);
      found = first_true(value, found, node);
    }
    return found.defined = key.defined, found;
  }

  const Tree& tree_;
  const Scope& scope_;
};

}  // namespace

Meaning meaning_of(const Tree& tree, const Scope& scope, bool is_condition) {
  const MeaningReader reader(tree, scope);
  const Worth own = is_condition ? reader.read(tree.root) : reader.number(tree.root);
  if (!is_condition) return {*own.number, own.denominator, own.defined};
  return {own.truth, 1, own.number ? both(own.defined, negation(own.truth)) : own.defined};
}

}  // namespace nimber::lua
