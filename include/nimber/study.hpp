// Questions about many positions at once. As in nimber.hpp, bad input throws and a spent budget sets `reason`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/nimber.hpp"

namespace nimber {

struct CountOptions {
  std::optional<Natural> heaps = std::nullopt;  ///< If empty, as many as one position of the game has.
  Natural from = 0;
  Natural to = 0;
  bool unordered = false;
  std::optional<Natural> modulus = std::nullopt;
  Convention convention = Convention::normal;
  bool assume_period = false;
  std::optional<std::string> where = std::nullopt;  ///< As for a table.
  std::optional<std::string> total = std::nullopt;  ///< A Lua expression to add up over the lost positions.
};

struct Count : Range {
  Natural heaps;
  bool unordered = false;
  std::optional<Natural> modulus;
  std::optional<Natural> losing;  ///< Empty if `reason` is set.
  std::optional<Natural> winning;
  std::optional<Natural> drawn;         ///< Not 0 only where play has cycles.
  std::optional<std::string> totalled;  ///< The expression, if there was one.
  std::optional<Natural> total;         ///< Its total without the sign, or the remainder of that.
  bool total_is_negative = false;
};

/// How many positions of `heaps` heaps of from..to are lost and won by the player to move.
Count count(std::string_view game, const CountOptions& options, Budget& budget);

struct Comparison {
  struct Difference {
    std::vector<Natural> position;
    Natural first;
    Natural second;
    std::optional<std::array<Outcome, 2>> outcomes = std::nullopt;  ///< In place of the values, if those were compared.
  };

  std::string first;
  std::string second;
  Convention convention = Convention::normal;
  Natural from;
  std::optional<Natural> equal_to;  ///< The values agree from `from` to here.
  std::optional<Difference> difference;
  bool equal_for_ever = false;  ///< Proved periods show that they never differ.
  std::vector<Ground> grounds;
  std::string reason;
  bool outcomes = false;
  std::optional<std::string> where = std::nullopt;
};

/// The first heap in the range at which the values of two games differ, or their outcomes.
Comparison compare(std::string_view first, std::string_view second, const TableOptions& range, Budget& budget);

/// Exactly one of `lost` and `value` is set. They and `where` are Lua expressions in the position's numbers.
struct ClaimOptions {
  std::optional<std::string> lost = std::nullopt;
  std::optional<std::string> value = std::nullopt;
  std::optional<std::string> where = std::nullopt;
  Natural from = 0;
  std::optional<Natural> to = std::nullopt;  ///< How far to check what cannot be proved; if empty, for a second or two.
  std::optional<Natural> heaps = std::nullopt;
  Convention convention = Convention::normal;
  bool persist = false;  ///< With no `to`, check to the end of the budget.
};

struct Claim {
  /// It `holds` as far as it was checked, and is `unknown` if that is nowhere.
  enum class Status : uint8_t { proved, refuted, holds, unknown };
  struct Counterexample {
    std::vector<Natural> position;  ///< Its largest number is least, and it is the first such in dictionary order.
    std::string claimed;            ///< "loss", "no loss" or a value; empty if Lua's numbers end before it.
    std::string actual;             ///< An outcome or a value.
  };

  std::string game;
  std::string description;
  Convention convention = Convention::normal;
  std::vector<std::string> names;
  std::string statement;  ///< The claim in a sentence.
  Status status = Status::unknown;
  std::optional<Counterexample> counterexample;
  std::optional<Natural> checked_to;  ///< It is true of every position with no number above this.
  uint64_t positions = 0;             ///< That were checked one by one.
  std::vector<Ground> grounds;
  std::string reason;  ///< Why it is neither proved nor refuted; else empty.
};

std::string_view name(Claim::Status status);

/// Proves a conjecture about all positions, refutes it, or says how far it holds.
Claim claim(std::string_view game, const ClaimOptions& options, Budget& budget);

/// Solves positions one after another, and keeps what it computes. Each gets the budget's whole time.
class Batch {
 public:
  struct Verdict {
    Outcome outcome = Outcome::unknown;
    bool assumed = false;  ///< It rests on an assumed period.
    std::string reason;    ///< Why the outcome is unknown.
  };

  /// Unless `game` is empty, each line holds only what would stand between its round brackets. `budget` must outlive
  /// the batch.
  Batch(std::string_view game, const SolveOptions& options, Budget& budget);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Whether a line may be a bare name, as of a vertex.
  [[nodiscard]] bool reads_names() const;

  /// These throw InputError for a bad line, and the batch may go on.
  Answer answer(std::string_view line);
  Verdict verdict(std::string_view line);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Nimber arithmetic, such as "3141 * 5926" or "sqrt(5) + mex(0,1,3)^3". Throws Undecided if the budget ends.
Natural calculate(std::string_view expression, Budget& budget);

}  // namespace nimber
