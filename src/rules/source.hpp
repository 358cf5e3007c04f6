// Where the options of a user's game come from: a Lua script, or a function of the calling program. All that lies
// above a Source, from the audit and the search to the Ruleset, is the same for every one.
#pragma once

#include "formula/linear.hpp"
#include "nimber/natural.hpp"
#include "search/value_search.hpp"

namespace nimber::rules {

struct Shape {
  unsigned arity = 0;              ///< How many numbers a position has; 0 for a list of any length.
  std::vector<std::string> names;  ///< The rule's own names for the first numbers.
};

/// Options for the search may be put in any canonical form. Moves are as the user gave them, perhaps with labels.
enum class Want : uint8_t { search, moves, labels };

/// Is shown the options so far after each one. It may be null, and a source that cannot stop cheaply ignores it.
using Enough = std::function<bool(const TupleOptions&)>;

class Source {
 public:
  virtual ~Source() = default;

  [[nodiscard]] virtual Shape shape() const = 0;
  /// What messages call it.
  [[nodiscard]] virtual std::string origin() const = 0;
  /// The first `most` options, or those until `enough` says so. The result lasts until the next call.
  virtual const TupleOptions& run(Tuple position, size_t most, Want want, Budget& budget, const Enough& enough) = 0;
  /// The work of all calls so far, the same in every run; 0 if it cannot be counted.
  [[nodiscard]] virtual uint64_t steps() const { return 0; }

  /// Code of the calling program cannot be started afresh, and is asked only about positions that can arise. Its
  /// repeated options are all listed, and a cycle leaves it undecided, where a rule given as text is at fault.
  [[nodiscard]] virtual bool is_callback() const { return false; }
  /// False if no call can change what a later one gives.
  [[nodiscard]] virtual bool keeps_state() const { return true; }
  /// The same rule, having seen no position. Asked only if it keeps state and is no callback.
  virtual std::unique_ptr<Source> afresh(Budget& /*budget*/) const { return nullptr; }
  /// Whether any move so far came with words of its own.
  [[nodiscard]] virtual bool labels_moves() const { return false; }
  /// Text that fixes its values, for checkpoints; empty if there is none.
  [[nodiscard]] virtual std::string identity() const { return {}; }
  /// The value, where the user has a formula.
  virtual std::optional<Natural> own_value(Tuple /*position*/, Budget& /*budget*/) { return std::nullopt; }

  /// Its moves from positions of that many numbers. Throws formula::NotLinear.
  [[nodiscard]] virtual formula::LinearRule clauses(size_t /*count*/, Budget& /*budget*/) const {
    throw formula::NotLinear("only a rule in Lua can be read, and so proved");
  }

  /// What stands for a number in a tuple; throws Undecided if nothing can. `decode` is its inverse.
  virtual int64_t encode(const Natural& number) = 0;
  [[nodiscard]] virtual Natural decode(int64_t code) const { return code; }
  [[nodiscard]] virtual std::string text(Tuple position) const { return spell(position); }
};

}  // namespace nimber::rules
