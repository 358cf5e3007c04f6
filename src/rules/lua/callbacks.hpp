// What Lua calls while it runs a Script: its allocator, its hooks, and the functions that report a move.
#pragma once

#include <cstddef>

struct lua_State;

namespace nimber::lua {

/// Lua's allocator, within the budget of `script`.
void* allocate(void* script, void* block, size_t old_size, size_t size);
/// Has the clock read every few instructions, for as long as a long string lives.
void watch_long_strings(lua_State* state);
/// An error handler that keeps the line.
int note_error_line(lua_State* state);
/// Runs the rule's text, and returns its `moves`.
int load_rule(lua_State* state);

}  // namespace nimber::lua
