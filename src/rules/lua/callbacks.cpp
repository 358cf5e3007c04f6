// Lua reports errors by longjmp, and C++ by exceptions, and neither may cross the other's frames. A callback therefore
// does its C++ work inside guarded(), which parks any exception in the Script and then raises a plain Lua error.
#include "rules/lua/callbacks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <lua.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"
#include "rules/lua/arithmetic.hpp"
#include "rules/lua/fault.hpp"
#include "rules/lua/library.hpp"
#include "rules/lua/script.hpp"

namespace nimber::lua {
namespace {

constexpr uint64_t kMemoryStep = 1 << 16;
constexpr uint64_t kStepNanoseconds = 100;
constexpr size_t kLongString = 1024;
// Stands before each block that Lua is given: its serial number, or this.
constexpr int64_t kLongStringMark = -1;

// The line that the innermost Lua function has reached.
int current_line(lua_State* state) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(state, level, &frame) != 0; ++level) {
    if (lua_getinfo(state, "l", &frame) != 0 && frame.currentline > 0) return frame.currentline;
  }
  return 0;
}

}  // namespace

struct Callbacks {
  static Script& script_of(lua_State* state) { return **static_cast<Script**>(lua_getextraspace(state)); }

  // `work` must call nothing in Lua that can raise an error. False if it gives false, or throws.
  template <class Work>
  static bool attempt(Script& script, Work work) {
    try {
      return work(script);
    } catch (...) {
      script.pending_ = std::current_exception();
      return false;
    }
  }

  template <class Work>
  static int guarded(lua_State* state, Work work) {
    if (attempt(script_of(state), work)) return 0;
    lua_settop(state, 0);
    lua_pushnil(state);
    return lua_error(state);
  }

  static void* allocate(void* owner, void* block, size_t old_size, size_t size) {
    Script& script = *static_cast<Script*>(owner);
    int64_t* header = block == nullptr ? nullptr : static_cast<int64_t*>(block) - 1;
    const uint64_t others = script.lua_bytes_ - (block == nullptr ? 0 : old_size + sizeof *header);
    if (size == 0) {
      if (header != nullptr && *header == kLongStringMark) --script.long_strings_;
      std::free(header);
      script.lua_bytes_ = others;
      return nullptr;
    }
    const uint64_t total = others + size + sizeof *header;
    try {
      if (total > script.lua_memory_.bytes()) script.lua_memory_.resize(total + kMemoryStep, *script.budget_);
    } catch (const Undecided&) {
      return nullptr;
    }
    // A function of the library may fill ever larger blocks for a long time.
    if (size > kLongString && size > old_size) {
      if (size > kMemoryStep) script.steps_ += size / 16;
      if (!attempt(script, [&](Script&) { return script.budget_->poll(), true; })) return nullptr;
    }
    void* moved = std::realloc(header, size + sizeof *header);
    if (moved == nullptr) return nullptr;
    header = static_cast<int64_t*>(moved);
    script.lua_bytes_ = total;
    if (block == nullptr) *header = ++script.blocks_;
    if (block == nullptr && old_size == LUA_TSTRING && size > kLongString) {
      *header = kLongStringMark;
      ++script.long_strings_;
      watch_long_strings(script.state_.get());
    }
    return header + 1;
  }

  // One instruction that compares or copies a long string can take as long as a million others. So while there is one,
  // the clock is read every few instructions.
  static void watch_long_strings(lua_State* state) {
    const auto hook = [](lua_State* running, lua_Debug* /*event*/) {
      if (script_of(running).long_strings_ == 0) lua_sethook(running, nullptr, 0, 0);
      guarded(running, [](Script& script) { return script.budget_->poll(), true; });
    };
    lua_sethook(state, hook, LUA_MASKCOUNT, script_of(state).lua_bytes_ < 64 * kMemoryStep ? 20 : 1);
  }

  static void spend(lua_State* state, double steps) {
    guarded(state, [&](Script& script) {
      const auto count = static_cast<uint64_t>(steps > 0 ? std::min(steps, 2.0 * limit::kRuleSteps) : 0);
      script.steps_ += count;
      if (script.steps_ > limit::kRuleSteps) {
        const std::string where = script.position_ ? "moves(" + shorten(spell(*script.position_), 60) + ")" : "it";
        throw Undecided(fmt::format("{}, line {}: {} passed the limit of {} steps, and may never end", script.origin(),
                                    current_line(state), where, limit::kRuleSteps));
      }
      script.budget_->spend(kStepNanoseconds * count);
      return true;
    });
  }

  static int note_steps(lua_State* state) {
    spend(state, kStepsPerReport);
    return 0;
  }

  static int note_error_line(lua_State* state) {
    script_of(state).error_line_ = current_line(state);
    return 1;
  }

  // An unset global is nil, as `k = k or 3` needs; its name is kept to explain an error that may follow.
  static int note_missing_global(lua_State* state) {
    return guarded(state, [&](Script& script) {
      if (lua_type(state, 2) == LUA_TSTRING) script.missing_global_ = lua_tostring(state, 2);
      return true;
    });
  }

  [[noreturn]] static void refuse(lua_State* state, const std::string& message) {
    script_of(state).fail(message, current_line(state));
  }

  static int64_t whole_number(lua_State* state, int index, const char* call) {
    if (lua_isinteger(state, index) != 0) {
      const int64_t number = lua_tointeger(state, index);
      if (number < 0)
        refuse(state, fmt::format("{} was given {}, which is negative; expected 0 or more", call, number));
      return number;
    }
    const Real* box = box_at(state, index);
    if (box == nullptr && lua_type(state, index) != LUA_TNUMBER) {
      refuse(state,
             fmt::format("{} was given {}{}; expected a whole number", call, lua_isnoneornil(state, index) ? "" : "a ",
                         lua_isnone(state, index) ? "nil" : luaL_typename(state, index)));
    }
    const double number = box != nullptr ? box->low : lua_tonumber(state, index);
    const auto refuse_as = [&](const char* what) {
      refuse(state, fmt::format("{} was given {}, {}", call, number, what));
    };
    if (number < 0 && (box == nullptr || box->high <= 0)) refuse_as("which is negative; expected 0 or more");
    if (number >= 0x1p63) refuse_as("which passes the limit of 2^63-1 for a number in a rule");
    if (box != nullptr && !round_down(*box)) refuse_as("or nearly, and floats are not exact enough to tell");
    if (box != nullptr || number != std::floor(number)) refuse_as("which is a fraction; // divides and rounds down");
    return static_cast<int64_t>(number);
  }

  // Adds the numbers at first..last, or in the one table there, as one position.
  static void add_part(lua_State* state, int first, int last, uint64_t copies, const char* call) {
    Script& script = script_of(state);
    TupleOptions& options = script.options_;
    const size_t start = options.numbers.size();
    if (first == last && lua_istable(state, first)) {
      const auto length = static_cast<lua_Integer>(lua_rawlen(state, first));
      for (lua_Integer i = 1; i <= length; ++i) {
        lua_rawgeti(state, first, i);
        options.numbers.push_back(whole_number(state, -1, call));
        lua_pop(state, 1);
      }
      lua_pushnil(state);
      if (length > 0) {
        lua_pop(state, 1);
      } else if (lua_next(state, first) != 0) {
        refuse(state, fmt::format("{} was given a table with named fields; expected a list such as {{3, 4}}", call));
      }
    } else {
      for (int i = first; i <= last; ++i) options.numbers.push_back(whole_number(state, i, call));
    }
    const size_t size = options.numbers.size() - start;
    if (script.arity_ != 0 && size != script.arity_) {
      const char* advice = size == 0            ? "split() leaves nothing"
                           : script.arity_ == 1 ? "split(a, b) leaves several heaps"
                                                : "in split and copies, write each position as a table";
      refuse(state, fmt::format("{} was given a position of {}, but moves takes {}; {}", call, counted(size, "number"),
                                script.arity_, advice));
    }
    if (copies > 0) options.parts.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(size), copies});
  }

  // Is called once the options have outgrown a limit. If they are repeats, the cause is a loop and not their number.
  static void refuse_repeats(lua_State* state) {
    constexpr ptrdiff_t kRepeats = 1000;
    const Script& script = script_of(state);
    const TupleOptions& options = script.options_;
    // Parts repeat in any rule that splits, so whole options are compared.
    const auto same = [&](const TupleOptions::Part& a, const TupleOptions::Part& b) {
      return a.copies == b.copies && std::ranges::equal(options.of(a), options.of(b));
    };
    ptrdiff_t repeats = 0;
    for (size_t i = 0; i < options.ends.size(); ++i)
      repeats += std::ranges::equal(options.option(i), options.option(options.ends.size() - 1), same) ? 1 : 0;
    if (repeats < kRepeats) return;
    throw Undecided(fmt::format("{}, line {}: moves({}) reports the same moves again and again, and may never end",
                                script.origin(), current_line(state), shorten(spell(*script.position_), 60)));
  }

  // Calls add(the last argument that is not the move's words), and closes the option.
  template <class Add>
  static int report(lua_State* state, Add add) {
    return guarded(state, [&](Script& script) {
      TupleOptions& options = script.options_;
      if (script.position_ == nullptr) refuse(state, "a move was reported outside the function moves");
      options.complete = options.ends.size() < script.most_ && options.numbers.size() < 4 * limit::kRuleOptions;
      if (!options.complete && script.most_ >= limit::kRuleOptions) refuse_repeats(state);
      if (!options.complete) return false;
      const int top = lua_gettop(state);
      // "12" is more likely a number that was left as text than a name for a move.
      const bool labelled = top > 0 && lua_type(state, top) == LUA_TSTRING && lua_isnumber(state, top) == 0;
      add(labelled ? top - 1 : top);
      options.end_option();
      script.labels_moves_ |= labelled;
      if (script.with_labels_) options.labels.push_back(labelled ? one_line(lua_tostring(state, top), 200) : "");
      try {
        const uint64_t bytes = options.bytes();
        if (bytes > script.options_memory_.bytes()) script.options_memory_.resize(bytes + bytes / 8, *script.budget_);
      } catch (const Undecided&) {
        refuse_repeats(state);
        throw;
      }
      return options.complete = script.enough_ == nullptr || !(*script.enough_)(options);
    });
  }

  static int move(lua_State* state) {
    return report(state, [&](int last) { add_part(state, 1, last, 1, "move"); });
  }

  static int split(lua_State* state) {
    return report(state, [&](int last) {
      for (int i = 1; i <= last; ++i) add_part(state, i, i, 1, "split");
    });
  }

  static int copies(lua_State* state) {
    return report(state, [&](int last) {
      if (last != 2) refuse(state, "copies takes a count and one position, as in copies(3, n // 2)");
      add_part(state, 2, 2, static_cast<uint64_t>(whole_number(state, 1, "copies")), "copies");
    });
  }

  static int value(lua_State* state) {
    int64_t found = 0;
    guarded(state, [&](Script& script) {
      std::vector<int64_t> position;
      for (int i = 1; i <= lua_gettop(state); ++i) position.push_back(whole_number(state, i, "g"));
      if (position.size() != script.arity_)
        refuse(state, fmt::format("g was given {}, but takes {}", counted(position.size(), "number"), script.arity_));
      return found = script.source_.value(position), true;
    });
    lua_pushinteger(state, found);
    return 1;
  }

  static bool has_floats(lua_State* state) { return script_of(state).program_.has_floats; }

  static int load(lua_State* state) {
    Script& script = script_of(state);
    open_library(state);
    lua_register(state, "move", move);
    lua_register(state, "split", split);
    lua_register(state, "copies", copies);
    if (script.source_.value) lua_register(state, "g", value);
    set_parameters(state, script.source_, script.program_, note_missing_global);
    const std::string& code = script.program_.code;
    if (luaL_loadbufferx(state, code.data(), code.size(), "=", "t") != LUA_OK) lua_error(state);
    lua_pushcfunction(state, note_steps);
    lua_call(state, 1 + push_operations(state), 1);
    lua_call(state, 0, 0);
    lua_pushglobaltable(state);
    lua_pushliteral(state, "moves");
    lua_rawget(state, -2);
    return 1;
  }
};

void* allocate(void* script, void* block, size_t old_size, size_t size) {
  return Callbacks::allocate(script, block, old_size, size);
}

void watch_long_strings(lua_State* state) { Callbacks::watch_long_strings(state); }

int note_error_line(lua_State* state) { return Callbacks::note_error_line(state); }

int load_rule(lua_State* state) { return Callbacks::load(state); }

void charge(lua_State* state, double steps) { Callbacks::spend(state, steps); }

bool has_floats(lua_State* state) { return Callbacks::has_floats(state); }

int64_t serial_number(lua_State* state, int index) {
  // Most of those are bare addresses, and no blocks.
  if (lua_iscfunction(state, index) != 0) luaL_error(state, "Lua's own functions have no fixed order, and no text");
  return static_cast<const int64_t*>(lua_topointer(state, index))[-1];
}

}  // namespace nimber::lua
