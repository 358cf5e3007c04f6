// A user's rule, running in Lua under the budget. It is asked one thing: the options of a position.
#pragma once

#include <cstdint>
#include <exception>
#include <variant>
#include <vector>

#include "rules/lua/rewrite.hpp"
#include "rules/source.hpp"

struct lua_State;

namespace nimber::lua {

struct Parameter {
  std::string name;
  std::variant<int64_t, bool, std::vector<int64_t>> value;

  [[nodiscard]] std::string text() const;  ///< "k=3". Checkpoints hold it.
};

struct Chunk {
  std::string origin;  ///< The file's name, or "the rule", for messages.
  std::string text;
  std::vector<Parameter> parameters;
  bool is_expression = false;                     ///< Its `moves` only returns what a user wrote.
  std::function<int64_t(Tuple)> value = nullptr;  ///< If set, that may call this as `g`.
};

/// Faults in the rule are thrown as InputError, with the line and the position; a spent budget as Undecided.
class Script final : public rules::Source {
 public:
  Script(Chunk source, Budget& budget);
  /// The same rule in a new interpreter, which has seen no position.
  Script(const Script& other, Budget& budget);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  [[nodiscard]] rules::Shape shape() const override { return {arity_, names_}; }
  [[nodiscard]] std::string origin() const override { return source_.origin; }
  /// Calls `moves`.
  const TupleOptions& run(Tuple position, size_t most, rules::Want want, Budget& budget,
                          const rules::Enough& enough) override;
  /// For an expression: its whole number, or else its truth as 1 or 0.
  int64_t evaluate(Tuple position, bool wants_truth, Budget& budget);
  [[nodiscard]] const std::vector<Parameter>& parameters() const { return source_.parameters; }
  /// Turns of loops and calls of functions, roughly.
  [[nodiscard]] uint64_t steps() const override { return earlier_steps_ + steps_; }
  [[nodiscard]] bool keeps_state() const override { return program_.keeps_state; }
  std::unique_ptr<Source> afresh(Budget& budget) const override { return std::make_unique<Script>(*this, budget); }
  [[nodiscard]] bool labels_moves() const override { return labels_moves_; }
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] formula::LinearRule clauses(size_t count, Budget& budget) const override;
  int64_t encode(const Natural& number) override;

 private:
  friend struct Callbacks;

  void new_state();
  void open(Budget& budget);
  void begin(Budget& budget);
  int call_moves(Tuple position);
  void finish(int status);
  [[noreturn]] void fail(const std::string& message, int line) const;

  Chunk source_;
  Program program_;
  unsigned arity_ = 0;
  std::vector<std::string> names_;
  int moves_line_ = 0;
  bool labels_moves_ = false;
  uint64_t earlier_steps_ = 0;
  bool spoilt_ = false;  // A call was stopped midway, and may have left the rule's own tables half changed.

  // The call in progress.
  Budget* budget_ = nullptr;
  const Tuple* position_ = nullptr;  // Null while the file itself runs.
  size_t most_ = 0;
  const rules::Enough* enough_ = nullptr;
  bool with_labels_ = false;
  uint64_t steps_ = 0;
  int error_line_ = 0;
  std::string missing_global_;
  std::exception_ptr pending_;  // No exception may cross Lua's frames, so it waits here.
  TupleOptions options_;

  uint64_t lua_bytes_ = 0;
  int64_t blocks_ = 0;
  size_t long_strings_ = 0;
  Reservation lua_memory_;
  Reservation options_memory_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_{nullptr, nullptr};
};

/// Makes the parameters globals that cannot be changed. `missing` is called for any global that is not set.
/// Raises a Lua error for a parameter at fault.
void set_parameters(lua_State* state, const Chunk& source, const Program& program, int (*missing)(lua_State*));

}  // namespace nimber::lua
