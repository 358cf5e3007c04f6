#include "rules/lua/script.hpp"

#include <algorithm>
#include <charconv>
#include <lua.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"
#include "rules/lua/arithmetic.hpp"
#include "rules/lua/callbacks.hpp"
#include "rules/lua/fault.hpp"

namespace nimber::lua {
namespace {

constexpr int kMovesSlot = 2;  // The stack holds the error handler, and then `moves`.

bool is_division_by_zero(lua_State* state) {
  const std::string_view text = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "";
  return text.ends_with("by zero") || text.ends_with("0'");
}

}  // namespace

Script::Script(Chunk source, Budget& budget) : source_(std::move(source)) {
  std::string fault;
  try {
    program_ = rewrite(source_.text);
  } catch (const InputError& error) {
    fault = error.what();
  }
  // Lua has the better words for a syntax error, but takes quadratic time over a long chain of `or`.
  if (fault.find("passes the limit") == std::string::npos) {
    begin(budget);
    new_state();
    finish(luaL_loadbufferx(state_.get(), source_.text.data(), source_.text.size(), "=", "t"));
  }
  if (!fault.empty()) throw InputError(origin() + ", " + fault);
  open(budget);
}

Script::Script(const Script& other, Budget& budget) : source_(other.source_), program_(other.program_) { open(budget); }

void Script::new_state() {
  state_.reset();
  state_ = {lua_newstate(allocate, this), lua_close};
  if (!state_) finish(LUA_ERRMEM);
  *static_cast<Script**>(lua_getextraspace(state_.get())) = this;
}

// Runs the rule's text in a new interpreter.
void Script::open(Budget& budget) {
  position_ = nullptr;
  begin(budget);
  steps_ += 1000 + program_.code.size();
  new_state();
  lua_State* state = state_.get();
  lua_pushcfunction(state, note_error_line);
  lua_pushcfunction(state, load_rule);
  finish(lua_pcall(state, 0, 1, 1));

  missing_global_.clear();
  if (!lua_isfunction(state, kMovesSlot) || lua_iscfunction(state, kMovesSlot) != 0)
    fail("expected it to define a function moves, as in: function moves(n) … end, with no 'local' before it", 0);
  names_.clear();
  lua_Debug function;
  lua_pushvalue(state, kMovesSlot);
  lua_getinfo(state, ">uS", &function);
  moves_line_ = function.linedefined;
  for (int i = 1; i <= function.nparams; ++i) names_.emplace_back(lua_getlocal(state, nullptr, i));
  arity_ = function.isvararg != 0 ? 0 : function.nparams;
  if (function.isvararg == 0 && arity_ == 0)
    fail("moves takes no position; expected moves(n), moves(a, b) or moves(...)", moves_line_);
}

void Script::begin(Budget& budget) {
  budget_ = &budget;
  earlier_steps_ += steps_ + 5;
  steps_ = 0;
  error_line_ = 0;
  missing_global_.clear();
  pending_ = nullptr;
}

int Script::call_moves(Tuple position) {
  options_.clear();
  lua_State* state = state_.get();
  lua_settop(state, kMovesSlot);
  if (position.size() > limit::kRuleNumbers)
    throw Undecided(fmt::format("a position passed the limit of {} numbers", limit::kRuleNumbers));
  if (lua_checkstack(state, static_cast<int>(position.size()) + 2) == 0) finish(LUA_ERRMEM);
  lua_pushvalue(state, kMovesSlot);
  for (const int64_t number : position) lua_pushinteger(state, number);
  return lua_pcall(state, static_cast<int>(position.size()), 1, 1);
}

std::string Script::identity() const {
  std::string text = "rule";
  for (const Parameter& parameter : source_.parameters) text += " " + parameter.text();
  return text + "\n" + source_.text;
}

int64_t Script::encode(const Natural& number) {
  if (number > INT64_MAX) throw Undecided("Lua's numbers end at 2^63-1, so the rule cannot be run there");
  return static_cast<int64_t>(number.capped());
}

const TupleOptions& Script::run(Tuple position, size_t most, rules::Want want, Budget& budget,
                                const rules::Enough& enough) {
  if (spoilt_) open(budget);
  spoilt_ = keeps_state();
  begin(budget);
  budget.spend(200);
  position_ = &position;
  most_ = most;
  enough_ = enough && !keeps_state() ? &enough : nullptr;
  with_labels_ = want == rules::Want::labels;
  lua_State* state = state_.get();
  int status = call_moves(position);
  // Before 5.4.5, Lua knows the line of a division by zero only while a hook is set.
  if (status == LUA_ERRRUN && is_division_by_zero(state) && long_strings_ == 0) {
    lua_sethook(state, [](lua_State* /*state*/, lua_Debug* /*event*/) {}, LUA_MASKLINE, 0);
    status = call_moves(position);
    watch_long_strings(state);
    if (status == LUA_OK || !options_.complete) fail("attempt to divide by zero", 0);
  }
  if (!options_.complete) return options_;
  finish(status);
  spoilt_ = false;
  // Ignoring a returned list would make every position a loss.
  if (lua_istable(state, -1) || lua_type(state, -1) == LUA_TNUMBER)
    fail("moves returned a value; expected it to call move, split or copies for each option", moves_line_);
  return options_;
}

int64_t Script::evaluate(Tuple position, bool wants_truth, Budget& budget) {
  begin(budget);
  budget.spend(100);
  position_ = &position;
  finish(call_moves(position));
  lua_State* state = state_.get();
  const bool is_number = lua_type(state, -1) == LUA_TNUMBER || box_at(state, -1) != nullptr;
  if (wants_truth && (lua_isboolean(state, -1) || lua_isnil(state, -1))) return lua_toboolean(state, -1);
  if (wants_truth && is_number) fail("it gives a number; expected true or false, as from a comparison with ==", 0);
  int is_whole = 0;
  const lua_Integer number = is_number ? lua_tointegerx(state, -1, &is_whole) : 0;
  if (is_whole != 0) return number;
  fail(fmt::format("it gives {}; expected {}",
                   is_number                  ? "a fraction, or a number past 2^63-1"
                   : lua_isboolean(state, -1) ? "true or false"
                   : lua_isnil(state, -1)     ? "nil"
                                              : fmt::format("a {}", luaL_typename(state, -1)),
                   wants_truth ? "true or false" : "a whole number"),
       0);
}

void Script::finish(int status) {
  if (status == LUA_OK) return;
  if (pending_) std::rethrow_exception(pending_);
  if (status == LUA_ERRMEM)
    throw Undecided(
        fmt::format("the memory limit of {} is too small for the rule", byte_size(budget_->limits().memory)));
  lua_State* state = state_.get();
  std::string_view message = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "the rule raised an error";
  // Lua puts ":12: " before most messages, and that is the only place where a syntax error has its line.
  int line = error_line_;
  if (const size_t end = message.find(": "); message.starts_with(':') && end != std::string_view::npos && end > 0) {
    if (std::from_chars(&message[1], &message[end], line).ptr == &message[end]) message.remove_prefix(end + 2);
  }
  fail(one_line(std::string(message), 400), line);
}

void Script::fail(const std::string& message, int line) const {
  std::string text = origin();
  if (source_.is_expression) {
    for (size_t i = 0; position_ != nullptr && i < std::min<size_t>(names_.size(), 10); ++i)
      text += fmt::format(", {}{} = {}", i == 0 ? "at " : "", names_[i], (*position_)[i]);
    throw InputError("in " + text + ": " + message);
  }
  if (line > 0) text += fmt::format(", line {}", line);
  if (position_ != nullptr) text += fmt::format(", in moves({})", shorten(spell(*position_), 60));
  text += ": " + message + advice_on(message, missing_global_);
  if (line > 0) text += "\n  " + one_line(line_of(source_.text, line), 160);
  throw InputError(text);
}

}  // namespace nimber::lua
