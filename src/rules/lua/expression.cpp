#include "rules/lua/expression.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/scanner.hpp"
#include "core/text.hpp"

namespace nimber::lua {
namespace {

const std::vector<std::string> kHelpers{"trailing_zeros", "popcount", "floor_phi", "isqrt", "gcd",
                                        "is_prime",       "divisors", "math"};
const std::vector<std::string> kLuaNames{"string", "table",    "ipairs",   "pairs", "next",
                                         "select", "tonumber", "tostring", "type"};

bool is_comparison(const Node& node) {
  return node.kind == Syntax::binary && (node.sign.ends_with('=') || node.sign == "<" || node.sign == ">");
}

// Finds the faults that Lua would report with no column, or not at all.
class ExpressionCheck {
 public:
  ExpressionCheck(const std::string& flag, std::string_view text, std::vector<std::string> names, bool& has_odd_power)
      : flag_(flag), text_(text), names_(std::move(names)), has_odd_power_(has_odd_power) {}

  Tree parse() {
    tree_ = parse_expression(text_, [&](std::string_view at, std::string_view what) {
      fail(at, std::string(what) + advice(text_.substr(static_cast<size_t>(at.data() - text_.data()))));
    });
    check(tree_.root);
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::string advice(std::string_view rest) const {
    const char before = rest.size() < text_.size() ? text_[text_.size() - rest.size() - 1] : ' ';
    if (rest.starts_with('=')) return ". In Lua, a test of equality is written ==";
    if (rest.starts_with('!')) return ". In Lua, != is written ~=, and ! is written not";
    if (rest.starts_with('&') || rest.starts_with('|')) return ". In Lua, && and || are written and, or";
    if (rest.starts_with('*') && before == '*') return ". In Lua, a power is written ^";
    const std::string word = lower_case(rest.substr(0, 3));
    if (word == "xor" || rest.starts_with("⊕")) return ". In Lua, XOR is written ~";
    return word == "mod" ? ". In Lua, a remainder is written %" : "";
  }

  [[noreturn]] void fail(std::string_view at, const std::string& what) const {
    fail_at(text_, static_cast<size_t>(at.data() - text_.data()),
            fmt::format("in {}, {}. It may use {}; and {}", flag_, what, join(names_, ", "), join(kHelpers, ", ")));
  }

  [[nodiscard]] bool varies(const Node& node) const {
    return node.kind == Syntax::name ||
           std::ranges::any_of(node.children, [&](const Node& own) { return varies(own); });
  }

  void check(const Node& node) const {
    const std::string_view token = tree_.tokens[node.first];
    const auto is_among = [&](const std::vector<std::string>& list) { return std::ranges::count(list, token) > 0; };
    if (node.kind == Syntax::name && node.variable == Node::kGlobal && !is_among(names_) && !is_among(kHelpers) &&
        !is_among(kLuaNames)) {
      const bool is_math = is_among({"min", "max", "abs", "floor", "ceil", "sqrt", "log"});
      fail(token, fmt::format("there is no name {}{}", shorten(std::string(token), 40),
                              is_math ? fmt::format("; write math.{}", token) : ""));
    }
    if (is_comparison(node) && is_comparison(node.children[0]))
      fail(tree_.tokens[node.children[0].end], "comparisons do not chain in Lua; write a < b and b < c");
    if (is_comparison(node) && node.children[0].sign == "not")
      fail(token, "'not' binds more tightly than a comparison in Lua; write not (a == b)");
    if (node.sign == "^" && std::ranges::all_of(node.children, [&](const Node& own) { return varies(own); }))
      has_odd_power_ = true;
    for (const Node& own : node.children) check(own);
  }

  const std::string& flag_;
  std::string_view text_;
  std::vector<std::string> names_;
  bool& has_odd_power_;
  Tree tree_;
};

}  // namespace

UserExpression::UserExpression(std::string flag, std::string text, Gives gives, const Scope& scope,
                               std::function<int64_t(Tuple)> value, Budget& budget)
    : flag_(std::move(flag)), text_(std::move(text)), gives_(gives) {
  if (text_.size() > limit::kExpressionBytes)
    throw InputError(fmt::format("{} is longer than the limit of {}", flag_, byte_size(limit::kExpressionBytes)));
  std::vector<std::string> names = scope.numbers;
  std::string code;
  for (const Parameter& constant : scope.constants) {
    code += "local " + constant.text() + " ";
    names.push_back(constant.name);
  }
  code += "function moves(" + join(scope.numbers, ", ") + ") ";
  for (const auto& [alias, place] : scope.aliases) {
    code += fmt::format("local {} = {} ", alias, scope.numbers[place]);
    names.push_back(alias);
  }
  const bool has_values = value && std::ranges::count(names, "g") == 0;
  if (has_values) names.emplace_back("g");
  const Tree tree = ExpressionCheck(flag_, text_, std::move(names), has_odd_power_).parse();
  uses_values_ =
      has_values && std::ranges::any_of(tree.globals, [&](size_t token) { return tree.tokens[token] == "g"; });
  script_ =
      std::make_unique<Script>(Chunk{flag_, code + "return (" + text_ + "\n) end", {}, true, std::move(value)}, budget);
  try {
    meaning_ = meaning_of(tree, scope, gives == Gives::truth);
  } catch (const formula::NotLinear& error) {
    obstacle_ = error.what();
  }
}

int64_t UserExpression::at(std::span<const Natural> position, Budget& budget) {
  codes_.clear();
  for (const Natural& number : position) {
    if (number > INT64_MAX)
      throw Undecided(fmt::format("Lua's numbers end at 2^63-1, so {} cannot be run there", flag_));
    codes_.push_back(static_cast<int64_t>(number.capped()));
  }
  return script_->evaluate(codes_, gives_ == Gives::truth, budget);
}

}  // namespace nimber::lua
