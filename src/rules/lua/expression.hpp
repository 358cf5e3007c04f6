// A user's expression about a position, such as `a % 2 == 0`. Lua runs it, in a rule's sandbox and with its exact
// arithmetic. Where it can be, it is also read as a tree, from which automata are made.
#pragma once

#include "formula/expression.hpp"
#include "rules/lua/script.hpp"
#include "rules/lua/syntax.hpp"

namespace nimber::lua {

/// The names that an expression may use, besides the library's.
struct Scope {
  std::vector<std::string> numbers;
  std::vector<Parameter> constants = {};
  /// Other names for some of the numbers, each with its place.
  std::vector<std::pair<std::string, size_t>> aliases = {};
};

/// An expression as whole numbers and conditions.
struct Meaning {
  formula::Expression result;  ///< A condition; or a number, which is to be divided by `denominator`.
  int64_t denominator = 1;
  formula::Expression defined = formula::Expression::truth(true);  ///< Where Lua gives a result of that kind.
};

/// Throws formula::NotLinear for what no such tree can say. Its integers are taken to have no limit.
Meaning meaning_of(const Tree& tree, const Scope& scope, bool is_condition);

class UserExpression {
 public:
  enum class Gives : uint8_t { truth, number };

  /// `flag` is what messages call it. `value` gives g, and may be null. Throws InputError, with the column.
  UserExpression(std::string flag, std::string text, Gives gives, const Scope& scope,
                 std::function<int64_t(Tuple)> value, Budget& budget);

  [[nodiscard]] const std::string& flag() const { return flag_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// A number, or 1 for true. Throws InputError for a fault, or a result of the other kind.
  int64_t at(std::span<const Natural> position, Budget& budget);
  /// Throws formula::NotLinear.
  [[nodiscard]] const Meaning& meaning() const { return meaning_ ? *meaning_ : throw formula::NotLinear(obstacle_); }
  [[nodiscard]] bool uses_values() const { return uses_values_; }
  /// It raises one number that varies to the power of another, which is most often a slip for XOR.
  [[nodiscard]] bool has_odd_power() const { return has_odd_power_; }

 private:
  std::string flag_;
  std::string text_;
  Gives gives_;
  bool uses_values_ = false;
  bool has_odd_power_ = false;
  std::optional<Meaning> meaning_;
  std::string obstacle_;
  std::unique_ptr<Script> script_;
  std::vector<int64_t> codes_;
};

}  // namespace nimber::lua
