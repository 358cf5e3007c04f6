#include "formula/expression.hpp"

#include <algorithm>
#include <bit>

#include "core/mapped.hpp"

namespace nimber::formula {
namespace {

using Op = Expression::Kind;

constexpr size_t kLargestTree = 5000;

std::optional<Expression> worked_out(Op kind, int64_t a, int64_t b) {
  const auto natural = static_cast<uint64_t>(std::max<int64_t>(a, 0));
  switch (kind) {
    case Op::sum:
      return Expression::constant(checked_sum(a, b));
    case Op::difference:
      return Expression::constant(checked_sum(a, -b));
    case Op::product:
      return Expression::constant(checked_product(a, b));
    case Op::quotient:
      return Expression::constant(floor_divide(a, b));
    case Op::remainder:
      return Expression::constant(floor_remainder(a, b));
    case Op::least:
      return Expression::constant(std::min(a, b));
    case Op::greatest:
      return Expression::constant(std::max(a, b));
    case Op::absolute:
      return Expression::constant(std::abs(a));
    case Op::bit_and:
      return Expression::constant(checked_sum(a & b, 0));
    case Op::bit_or:
      return Expression::constant(checked_sum(a | b, 0));
    case Op::bit_xor:
      return Expression::constant(checked_sum(a ^ b, 0));
    case Op::popcount:
      return Expression::constant(std::popcount(natural));
    case Op::trailing_zeros:
      return Expression::constant(natural == 0 ? 0 : std::countr_zero(natural));
    case Op::less:
      return Expression::truth(a < b);
    case Op::at_most:
      return Expression::truth(a <= b);
    case Op::equal:
      return Expression::truth(a == b);
    default:
      return std::nullopt;
  }
}

}  // namespace

Expression Expression::of(Kind kind, std::vector<Expression> operands) {
  Expression& first = operands.front();
  Expression& last = operands.back();
  if (std::ranges::all_of(operands, &Expression::is_constant)) {
    if (std::optional<Expression> result = worked_out(kind, first.number, last.number)) return std::move(*result);
  }
  if (kind == Kind::negation && first.kind == Kind::truth) return truth(first.number == 0);
  if (kind == Kind::negation && first.kind == Kind::negation) return std::move(first.operands[0]);
  if (kind == Kind::choice && first.kind == Kind::truth) return std::move(operands[first.number != 0 ? 1 : 2]);
  if (kind == Kind::both || kind == Kind::either) {
    const Expression neutral = truth(kind == Kind::both);
    if (first == neutral || (last.kind == Kind::truth && last != neutral)) return std::move(last);
    if (first.kind == Kind::truth || last == neutral) return std::move(first);
  }
  if ((kind == Kind::product || kind == Kind::quotient) && last == constant(1)) return std::move(first);
  if (kind == Kind::product && first == constant(1)) return std::move(last);
  if (kind == Kind::sum && first == constant(0)) return std::move(last);
  size_t size = 1;
  for (const Expression& operand : operands) size += operand.size;
  if (size > kLargestTree) throw NotLinear("it is too long to follow");
  return {kind, 0, std::move(operands), size};
}

Expression Expression::of(const Linear& form) {
  Expression all = constant(0);
  for (const auto& [own, times] : form.terms) all = all + constant(times) * variable(own);
  return form.constant == 0 ? all : all + constant(form.constant);
}

std::optional<Linear> Expression::linear() const {
  if (kind == Kind::constant) return Linear{number};
  if (kind == Kind::variable) return Linear::of(static_cast<Variable>(number));
  if (kind > Kind::product) return std::nullopt;
  const std::optional<Linear> a = operands[0].linear();
  const std::optional<Linear> b = a ? operands[1].linear() : std::nullopt;
  if (!a || !b) return std::nullopt;
  if (kind != Kind::product) return kind == Kind::sum ? *a + *b : *a - *b;
  if (!a->terms.empty() && !b->terms.empty()) return std::nullopt;
  return a->terms.empty() ? *b * a->constant : *a * b->constant;
}

bool Expression::may_be_negative() const {
  if (kind == Kind::constant) return number < 0;
  if (kind == Kind::difference) return true;
  if (kind == Kind::remainder || kind == Kind::absolute || kind >= Kind::popcount) return false;
  if (kind == Kind::greatest || kind == Kind::bit_and)
    return std::ranges::all_of(operands, &Expression::may_be_negative);
  return std::ranges::any_of(operands, &Expression::may_be_negative);
}

bool Expression::has(Kind wanted) const {
  return kind == wanted || std::ranges::any_of(operands, [&](const Expression& own) { return own.has(wanted); });
}

Expression Expression::with(const Expression& part, const Expression& put) const {
  if (size == part.size && *this == part) return put;
  if (size <= part.size || (kind >= Kind::bit_and && kind <= Kind::value)) return *this;
  return of(kind, mapped(operands, [&](const Expression& own) { return own.with(part, put); }));
}

std::optional<Numeration> Expression::numeration() const {
  if (kind >= Kind::bit_and && kind <= Kind::trailing_zeros) return kBinary;
  if (kind == Kind::floor_phi) return kFibonacci;
  if (kind == Kind::floor_root_two) return Numeration{2, 3};
  for (const Expression& own : operands) {
    if (const std::optional<Numeration> found = own.numeration()) return found;
  }
  return std::nullopt;
}

}  // namespace nimber::formula
