// What a user wrote about a position, as a tree of whole numbers and conditions. It keeps the user's own operations,
// so that a theorem can be stated in them.
#pragma once

#include <optional>

#include "formula/linear.hpp"

namespace nimber::formula {

struct Expression {
  /// After each kind, its operands.
  enum class Kind : uint8_t {
    constant,
    variable,
    sum,
    difference,
    product,
    quotient,   // Dividend, positive constant. Rounded down.
    remainder,  // The same.
    least,
    greatest,
    absolute,
    choice,  // Condition, number if it holds, number if not.
    bit_and,
    bit_or,
    bit_xor,
    // These take a negative operand as 0.
    popcount,
    trailing_zeros,
    floor_phi,
    floor_root_two,
    value,  // The numbers of a position.
    // Conditions.
    truth,
    less,
    at_most,
    equal,
    negation,
    both,
    either,
  };

  Kind kind = Kind::constant;
  int64_t number = 0;  ///< A constant, a variable, or 1 for true.
  std::vector<Expression> operands = {};
  size_t size = 1;  ///< Its nodes.

  static Expression constant(int64_t number) { return {Kind::constant, number}; }
  static Expression variable(Variable variable) { return {Kind::variable, variable}; }
  static Expression truth(bool holds) { return {Kind::truth, holds ? 1 : 0}; }
  /// Works out what is constant. Throws NotLinear if the tree, or a constant, grows too large.
  static Expression of(Kind kind, std::vector<Expression> operands);
  static Expression of(const Linear& form);

  [[nodiscard]] bool is_constant() const { return kind == Kind::constant; }
  /// Empty unless it has only sums, and products with a constant.
  [[nodiscard]] std::optional<Linear> linear() const;
  /// False only if its form shows that it never is.
  [[nodiscard]] bool may_be_negative() const;
  [[nodiscard]] bool has(Kind wanted) const;
  /// With `put` wherever `part` stood, except in the operands of what reads digits.
  [[nodiscard]] Expression with(const Expression& part, const Expression& put) const;
  /// The one whose digits it speaks of, if any.
  [[nodiscard]] std::optional<Numeration> numeration() const;

  bool operator==(const Expression& other) const {
    return kind == other.kind && number == other.number && operands == other.operands;
  }
};

inline Expression operator+(Expression a, Expression b) {
  return Expression::of(Expression::Kind::sum, {std::move(a), std::move(b)});
}
inline Expression operator-(Expression a, Expression b) {
  return Expression::of(Expression::Kind::difference, {std::move(a), std::move(b)});
}
inline Expression operator*(Expression a, Expression b) {
  return Expression::of(Expression::Kind::product, {std::move(a), std::move(b)});
}
inline Expression both(Expression a, Expression b) {
  return Expression::of(Expression::Kind::both, {std::move(a), std::move(b)});
}
inline Expression either(Expression a, Expression b) {
  return Expression::of(Expression::Kind::either, {std::move(a), std::move(b)});
}
inline Expression negation(Expression a) { return Expression::of(Expression::Kind::negation, {std::move(a)}); }
inline Expression less(Expression a, Expression b) {
  return Expression::of(Expression::Kind::less, {std::move(a), std::move(b)});
}
inline Expression at_most(Expression a, Expression b) {
  return Expression::of(Expression::Kind::at_most, {std::move(a), std::move(b)});
}
inline Expression equal(Expression a, Expression b) {
  return Expression::of(Expression::Kind::equal, {std::move(a), std::move(b)});
}
inline Expression choice(Expression condition, Expression a, Expression b) {
  return Expression::of(Expression::Kind::choice, {std::move(condition), std::move(a), std::move(b)});
}

/// 2 to the power of its trailing zeros.
inline Expression lowest_bit(const Expression& number) {
  const Expression one = Expression::constant(1);
  const Expression below = Expression::of(Expression::Kind::greatest, {number - one, Expression::constant(0)});
  const Expression own = number.may_be_negative() ? Expression::of(Expression::Kind::absolute, {number}) : number;
  return choice(less(number, one), one, own - Expression::of(Expression::Kind::bit_and, {own, below}));
}

}  // namespace nimber::formula
