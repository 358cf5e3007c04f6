// Recursive descent, with precedence climbing for operators. The grammar is section 9 of the Lua 5.4 manual.
#include "rules/lua/syntax.hpp"

#include <algorithm>
#include <map>

#include "core/scanner.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"
#include "rules/lua/tokens.hpp"

namespace nimber::lua {
namespace {

constexpr size_t kHighestTree = 1000;
constexpr int kUnaryPrecedence = 11;

// 0 if the token is no binary operator.
int precedence(std::string_view sign) {
  static const std::map<std::string_view, int> kLevels{{"or", 1}, {"and", 2}, {"<", 3}, {">", 3}, {"<=", 3}, {">=", 3},
                                                       {"~=", 3}, {"==", 3},  {"|", 4}, {"~", 5}, {"&", 6},  {"<<", 7},
                                                       {">>", 7}, {"..", 8},  {"+", 9}, {"-", 9}, {"*", 10}, {"/", 10},
                                                       {"%", 10}, {"//", 10}, {"^", 12}};
  const auto found = kLevels.find(sign);
  return found == kLevels.end() ? 0 : found->second;
}

class LuaParser {
 public:
  explicit LuaParser(std::string_view text, Fail fail = nullptr) : text_(text), fail_(std::move(fail)) {
    tree_.tokens = tokens(text);
    tree_.tokens.push_back(text.substr(text.size()));
  }

  Tree parse() && {
    tree_.root = block();
    if (!peek().empty()) fail("expected the end of the text");
    return std::move(tree_);
  }

  Tree parse_expression() && {
    tree_.root = expression();
    if (!peek().empty()) fail("expected an operator or the end");
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::string_view peek(size_t ahead = 0) const {
    return tree_.tokens[std::min(at_ + ahead, tree_.tokens.size() - 1)];
  }
  [[nodiscard]] bool at(std::initializer_list<std::string_view> words) const {
    return std::ranges::find(words, peek()) != words.end();
  }
  [[nodiscard]] bool at_string() const {
    return peek().starts_with('"') || peek().starts_with('\'') || (peek().starts_with('[') && peek().size() > 1);
  }
  [[nodiscard]] bool at_block_end() const { return at({"", "end", "else", "elseif", "until"}); }

  [[noreturn]] void fail(std::string_view what) const {
    if (fail_) fail_(peek(), what == "expected a name" ? "expected a number, a name or '('" : what);
    throw InputError(fmt::format("line {}: {}", std::count(text_.data(), peek().data(), '\n') + 1, what));
  }
  void limit_height(size_t height) const {
    if (height > kHighestTree)
      fail(fmt::format("an expression passes the limit of {} operators in a row; break it up", kHighestTree));
  }
  bool accept(std::string_view word) {
    if (peek() != word) return false;
    ++at_;
    return true;
  }
  void expect(std::string_view word) {
    if (!accept(word)) fail(fmt::format("expected '{}'", word));
  }
  void word() {
    if (peek().empty() || (!is_letter(peek()[0]) && peek()[0] != '_')) fail("expected a name");
    ++at_;
  }

  // Closes a node at the last token read.
  Node done(Node node) const {
    node.end = at_;
    for (const Node& child : node.children) node.height = std::max(node.height, child.height + 1);
    limit_height(node.height);
    return node;
  }
  static Node around(Syntax kind, Node child) {
    Node node{kind, child.first};
    node.children.push_back(std::move(child));
    return node;
  }

  // The variable is not in scope until `reveal`.
  Node declaration() {
    Node node{.kind = Syntax::declaration, .first = at_, .variable = tree_.variables.size()};
    tree_.variables.push_back({peek(), functions_});
    word();
    return done(std::move(node));
  }
  void reveal(const Node& parent) {
    for (const Node& child : parent.children) {
      if (child.kind == Syntax::declaration) scope_.push_back(child.variable);
    }
  }
  Node name() {
    Node node{Syntax::name, at_};
    for (const size_t variable : scope_) {
      if (tree_.variables[variable].name == peek()) node.variable = variable;
    }
    if (node.variable == Node::kGlobal) tree_.globals.push_back(at_);
    word();
    return done(std::move(node));
  }

  // Leaves its locals in scope, as `until` needs.
  Node open_block() {
    limit_height(++depth_);
    Node node{Syntax::block, at_};
    while (!at_block_end()) node.children.push_back(done(statement()));
    --depth_;
    return done(std::move(node));
  }
  // The declarations among the children of `owner` are in scope in it.
  Node block(const Node& owner = {Syntax::block}) {
    const size_t outer = scope_.size();
    reveal(owner);
    Node node = open_block();
    scope_.resize(outer);
    return node;
  }
  void body(Node& node) {
    node.children.push_back(block(node));
    expect("end");
  }
  void expressions(Node& node) {
    node.children.push_back(expression());
    while (accept(",")) node.children.push_back(expression());
  }

  Node statement() {
    Node node{Syntax::statement, at_};
    if (accept("if")) {
      node.kind = Syntax::branch;
      for (bool more = true; more; more = accept("elseif")) {
        node.children.push_back(expression());
        expect("then");
        node.children.push_back(block());
      }
      if (accept("else")) node.children.push_back(block());
      expect("end");
    } else if (accept("while")) {
      node.kind = Syntax::loop;
      node.children.push_back(expression());
      expect("do");
      body(node);
    } else if (accept("for")) {
      node.children.push_back(declaration());
      while (accept(",")) node.children.push_back(declaration());
      node.kind = node.children.size() == 1 && accept("=") ? Syntax::numeric_for : Syntax::loop;
      if (node.kind == Syntax::loop) expect("in");
      expressions(node);
      expect("do");
      body(node);
    } else if (accept("repeat")) {
      node.kind = Syntax::loop;
      const size_t outer = scope_.size();
      node.children.push_back(open_block());
      expect("until");
      node.children.push_back(expression());
      scope_.resize(outer);
    } else if (accept("do")) {
      body(node);
    } else if (accept("local")) {
      local(node);
    } else if (accept("return")) {
      if (!at_block_end() && peek() != ";") expressions(node);
      accept(";");
    } else if (accept("goto")) {
      node.kind = Syntax::jump;
      word();
    } else if (accept("::")) {
      word();
      expect("::");
    } else if (!accept(";") && !accept("break")) {
      assignment_or_call(node);
    }
    return node;
  }

  void local(Node& node) {
    node.kind = Syntax::local;
    if (accept("function")) {
      node.children.push_back(declaration());
      reveal(node);
      node.children.push_back(function(at_, false));
      return;
    }
    for (bool more = true; more; more = accept(",")) {
      node.children.push_back(declaration());
      if (!accept("<")) continue;
      word();
      expect(">");
    }
    const size_t count = node.children.size();
    if (accept("=")) expressions(node);
    for (size_t i = 0; i < count && count + i < node.children.size(); ++i)
      tree_.variables[node.children[i].variable].own_table = node.children[count + i].kind == Syntax::table;
    reveal(node);
  }

  void assignment_or_call(Node& node) {
    if (accept("function")) {
      Node target = name();
      while (at({".", ":"})) target = member(std::move(target));
      const bool is_method = tree_.tokens[at_ - 2] == ":";
      node.children.push_back(std::move(target));
      node.targets = 1;
      node.children.push_back(function(at_, is_method));
    } else {
      node.children.push_back(suffixed());
      if (node.children[0].kind == Syntax::call) return;
      while (accept(",")) node.children.push_back(suffixed());
      node.targets = node.children.size();
      expect("=");
      expressions(node);
    }
    node.kind = Syntax::assignment;
    for (size_t i = 0; i < node.targets; ++i) {
      if (const size_t variable = node.children[i].variable; variable != Node::kGlobal)
        tree_.variables[variable].own_table = false;
    }
  }

  Node function(size_t first, bool is_method) {
    Node node{Syntax::function, first};
    ++functions_;
    if (is_method) {
      scope_.push_back(tree_.variables.size());
      tree_.variables.push_back({"self", functions_});
    }
    expect("(");
    for (bool more = peek() != ")"; more && !accept("..."); more = accept(",")) node.children.push_back(declaration());
    expect(")");
    body(node);
    if (is_method) scope_.pop_back();
    --functions_;
    return done(std::move(node));
  }

  Node key() {
    Node node{Syntax::key, at_++};
    node.children.push_back(expression());
    expect("]");
    return done(std::move(node));
  }
  Node member(Node table) {
    ++at_;
    word();
    return done(around(Syntax::member, std::move(table)));
  }

  Node suffixed() {
    Node node{Syntax::brackets, at_};
    if (accept("(")) {
      node.children.push_back(expression());
      expect(")");
    } else {
      node = name();
    }
    for (;;) {
      node = done(std::move(node));
      if (at({".", ":"})) {
        node = member(std::move(node));
      } else if (peek() == "[") {
        node = around(Syntax::index, std::move(node));
        node.children.push_back(key());
      } else if (accept("(")) {
        node = around(Syntax::call, std::move(node));
        if (peek() != ")") expressions(node);
        expect(")");
      } else if (peek() == "{" || at_string()) {
        node = around(Syntax::call, std::move(node));
        node.children.push_back(operand());
      } else {
        return node;
      }
    }
  }

  Node operand() {
    Node node{Syntax::table, at_};
    if (accept("function")) return function(node.first, false);
    if (accept("{")) {
      for (bool more = true; more && peek() != "}"; more = accept(",") || accept(";")) {
        if (peek() == "[") {
          node.children.push_back(key());
          expect("=");
        } else if (peek(1) == "=") {
          at_ += 2;
        }
        node.children.push_back(expression());
      }
      expect("}");
    } else if (at({"not", "-", "#", "~"})) {
      node.kind = Syntax::unary;
      node.sign = tree_.tokens[at_++];
      node.children.push_back(expression(kUnaryPrecedence));
    } else if (is_numeral(peek()) || at_string() || at({"nil", "true", "false", "..."})) {
      node.kind = is_numeral(peek()) ? Syntax::numeral : peek() == "..." ? Syntax::dots : Syntax::literal;
      ++at_;
    } else {
      return suffixed();
    }
    return done(std::move(node));
  }

  // Takes the operators that bind tighter than `floor`.
  Node expression(int floor = 0) {
    limit_height(++depth_);
    Node node = operand();
    while (precedence(peek()) > floor) {
      node = around(Syntax::binary, std::move(node));
      node.sign = tree_.tokens[at_++];
      node.children.push_back(expression(precedence(node.sign) - (node.sign == ".." || node.sign == "^" ? 1 : 0)));
      node = done(std::move(node));
    }
    --depth_;
    return node;
  }

  std::string_view text_;
  Fail fail_;
  Tree tree_;
  size_t at_ = 0;
  size_t depth_ = 0;
  size_t functions_ = 0;
  std::vector<size_t> scope_;  // The variables that can be seen, the innermost last.
};

}  // namespace

Tree parse(std::string_view text) { return LuaParser(text).parse(); }

Tree parse_expression(std::string_view text, Fail fail) { return LuaParser(text, std::move(fail)).parse_expression(); }

}  // namespace nimber::lua
