// The syntax tree of a Lua 5.4 text, with each name tied to its declaration.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace nimber::lua {

/// After each kind, its children, in the order of the text.
enum class Syntax : uint8_t {
  block,        // Statements.
  local,        // Declarations, then values. `local function` is one too.
  assignment,   // Targets, then values. `function a.b()` is one too.
  branch,       // Condition, block, …, and perhaps a block for `else`.
  numeric_for,  // Declaration, first, limit, perhaps step, block.
  loop,         // `while`, `repeat` or a generic `for`: its declarations, expressions and block.
  jump,         // None: `goto`.
  statement,    // `do` with its block, `return` with its values, a call, `break`, a label or `;`.
  declaration,  // None.
  name,         // None.
  numeral,      // None.
  literal,      // None: nil, true, false or a string.
  dots,         // None.
  function,     // Declarations, block.
  table,        // Values, each perhaps after a key.
  key,          // The expression in square brackets.
  index,        // Table, key.
  member,       // Table. The name after `.` or `:` is the last token.
  call,         // Function, arguments.
  brackets,     // Expression.
  unary,        // Operand.
  binary,       // Left, right.
};

struct Node {
  static constexpr size_t kGlobal = static_cast<size_t>(-1);

  Syntax kind;
  size_t first = 0;  ///< Its tokens are those from `first` to before `end`.
  size_t end = 0;
  std::vector<Node> children = {};
  std::string_view sign = {};  ///< The operator of a unary or binary node.
  size_t targets = 0;          ///< How many children of an assignment are targets.
  size_t variable = kGlobal;   ///< For a name or a declaration, its place in Tree::variables.
  size_t height = 0;
};

struct Variable {
  std::string_view name;
  size_t depth = 0;        ///< How many functions enclose its declaration.
  bool own_table = false;  ///< It is declared with a table constructor, and never assigned.
};

struct Tree {
  std::vector<std::string_view> tokens;  ///< Views of the text, and then an empty one at its end.
  std::vector<Variable> variables;
  std::vector<size_t> globals;  ///< The tokens that name a global.
  Node root{Syntax::block};
};

/// Accepts what Lua accepts, up to a height of the tree that makes recursion safe. Throws InputError for a higher tree
/// and for most text that is not Lua; Lua's own compiler has the better messages for that.
Tree parse(std::string_view text);

/// Is given the token at fault, and what is wrong. It must throw.
using Fail = std::function<void(std::string_view token, std::string_view what)>;
/// The same for one expression, which is then the root.
Tree parse_expression(std::string_view text, Fail fail);

}  // namespace nimber::lua
