// What the queries return: plain data, each with its basis.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nimber/natural.hpp"
#include "nimber/reading.hpp"

namespace nimber {

/// In normal play the last move wins; in misère play it loses.
enum class Convention : uint8_t { normal, misere };

/// For the player to move. Only a game with cycles can be a draw.
enum class Outcome : uint8_t { win, loss, draw, unknown };

enum class Basis : uint8_t {
  formula,
  proved_period,
  table,
  search,
  assumed_period,
  quotient,
  proved_formula,
  assumed_formula
};

enum class PeriodStatus : uint8_t { proved, observed, none };

std::string_view name(Convention convention);
std::string_view name(Outcome outcome);
std::string_view name(Basis basis);
std::string_view name(PeriodStatus status);

/// One thing that an answer rests on.
struct Ground {
  std::string game;
  Basis kind = Basis::formula;
  std::string detail;
};

/// The kinds of the grounds in words, such as "formula, proved period"; "none" if there are none.
std::string basis(const std::vector<Ground>& grounds);

struct Move {
  std::string text;      ///< In words, in a form that play accepts.
  std::string result;    ///< The whole position afterwards, in the notation.
  size_t component = 0;  ///< Which heap or board of the sum moves, from 0.
};

struct Explanation {
  struct Option {
    std::string text;
    Natural value;
  };
  struct Component {
    std::string text;
    std::optional<Natural> value;
    std::vector<Option> options;  ///< Options that show the mex. Empty for a Nim heap.
    bool more_options = false;
    std::string element = {};  ///< In the misère quotient, if one gave the answer.
  };
  /// How a winning move is found: `component` has the sum's highest bit, and moves to the value `target`.
  struct Step {
    uint64_t bit = 0;
    size_t component = 0;
    Natural target;
  };

  std::vector<std::string> lines;     ///< The whole explanation, for a fixed-width font.
  std::vector<Component> components;  ///< The first 1,000.
  std::optional<Natural> sum;
  std::optional<Step> step;
  std::string product;  ///< Of the elements, if there are any.
};

struct Answer {
  std::string position;
  Convention convention = Convention::normal;
  Outcome outcome = Outcome::unknown;
  std::optional<Natural> value;  ///< Empty where only the outcome is known, and in misère play.
  std::vector<Ground> grounds;
  std::string reason;  ///< Why the outcome, the value or the rest of the moves is unknown; else empty.
  std::vector<Move> moves;
  bool more_moves = false;         ///< There are more winning moves, or `reason` says why there may be.
  std::vector<std::string> rules;  ///< Each code in the position, and any notation easily misread, said in words.
  std::optional<Explanation> explanation;
  std::vector<Reading> read = {};  ///< Each graph in the position.
};

/// From `preperiod` on, whether a lone heap is lost depends only on its size modulo `period`.
struct OutcomePeriod {
  PeriodStatus status = PeriodStatus::none;
  uint64_t preperiod = 0;
  uint64_t period = 0;
  std::vector<uint64_t> losing;  ///< The remainders of the lost heaps; the first 1,000.
  bool more_losing = false;
};

/// The largest of the computed values, and the rare heaps of an octal game's best sparse space, if it has one.
struct Spread {
  uint64_t largest = 0;
  uint64_t largest_heap = 0;  ///< The first heap of that value.
  std::optional<uint64_t> rare_count;
  std::optional<uint64_t> last_rare;
};

/// g(n + period) = g(n) + saltus for n >= preperiod: for ever if proved, up to `computed_to` if observed.
struct Period {
  std::string game;
  std::string description;
  PeriodStatus status = PeriodStatus::none;
  std::optional<Natural> preperiod;
  std::optional<Natural> period;
  std::optional<Natural> saltus;
  uint64_t computed_to = 0;
  std::string basis;
  std::string reason;  ///< Why nothing was proved; else empty.
  std::optional<OutcomePeriod> outcomes;
  std::optional<Spread> spread;  ///< Of heaps 0 to `computed_to`; empty for a formula.
};

/// A list of values that takes four bytes each while they are small.
class ValueList {
 public:
  void push_back(const Natural& value);
  void reserve(size_t count) { narrow_.reserve(count); }
  [[nodiscard]] size_t size() const { return narrow_.size() + wide_.size(); }
  Natural operator[](size_t i) const { return i < narrow_.size() ? Natural(narrow_[i]) : wide_[i - narrow_.size()]; }
  /// The values before the first that passes 32 bits: usually all.
  [[nodiscard]] std::span<const uint32_t> narrow() const { return narrow_; }

 private:
  std::vector<uint32_t> narrow_;
  std::vector<Natural> wide_;  // The first value past 32 bits, and all after it.
};

/// What a table and a summary both say about themselves.
struct Range {
  std::string game;
  std::string description;
  Convention convention = Convention::normal;
  Natural from;
  Natural to;  ///< The last heap covered, which is short of the one asked for if `reason` is set.
  std::vector<Ground> grounds;
  std::string reason;  ///< Why the work stopped early; else empty.
  std::vector<std::string> warnings = {};
  std::optional<std::string> where = std::nullopt;  ///< Only the positions where this is true were taken.
};

/// Which positions a table lists. A record is a value above all before it.
enum class Only : uint8_t { all, losing, records };

struct Table : Range {
  /// What stands for an infinite value, where `has_infinite` is set: a draw, and a win.
  static constexpr uint32_t kDrawn = UINT32_MAX;
  static constexpr uint32_t kInfinite = UINT32_MAX - 1;

  /// A value in digits, or "draw" or "inf".
  [[nodiscard]] std::string text(size_t index) const;

  Only only = Only::all;
  size_t width = 0;  ///< Unless this is 0, each value comes with its position: that many numbers of `positions`.
  ValueList positions;
  size_t columns = 0;  ///< 0 for a heap game. For a game of two numbers, `values` is a grid, row by row.
  ValueList values;
  std::array<std::string, 2> axes;     ///< For a grid: what its two numbers stand for, such as rows and columns.
  std::optional<double> losing_slope;  ///< For a grid whose zeros follow this slope and its inverse.
  bool has_infinite = false;           ///< Play has cycles, and some value is infinite.
  std::vector<std::string> names;      ///< What an expression calls the position's numbers.
};

struct Totals {
  Natural count;
  Natural last;
  Natural max;
  Natural sum;
  Natural zeros;
};

struct Summary : Range {
  Totals totals;
  Only only = Only::all;  ///< The positions that the totals are of.
};

struct Verification {
  /// The two facts behind Bouton's strategy, counted over every position.
  struct Facts {
    uint64_t nonzero_positions = 0;
    uint64_t nonzero_with_move_to_zero = 0;
    uint64_t zero_positions = 0;
    uint64_t zero_with_move_to_zero = 0;
  };

  std::string game;
  std::string description;
  Convention convention = Convention::normal;
  uint64_t positions = 0;
  uint64_t losing = 0;
  uint64_t mismatches = 0;
  std::string first_mismatch;
  std::optional<Facts> facts;  ///< For Nim in normal play.
  std::string reason;          ///< Why the sweep stopped early; else empty.
};

struct GameInfo {
  std::string name;
  std::string syntax;
  std::string rules;
  std::string example;  ///< A position.
  std::string game;     ///< The example's game, as `table` takes it.
  std::string source;
};

/// How to draw one component. A game with no picture is a list of its moves.
struct Scene {
  enum class Kind : uint8_t { list, heaps, grid, graph };
  Kind kind = Kind::list;
  std::vector<Natural> heaps;
  std::vector<std::string> rows;  ///< One character a cell; '.' is empty.
  std::vector<std::string> vertices = {};
  std::vector<std::pair<uint32_t, uint32_t>> edges = {};  ///< Places in `vertices`.
  bool directed = false;
  std::optional<uint32_t> marked = std::nullopt;  ///< The vertex that is the ground, or that holds the token.
  std::vector<std::string> played = {};           ///< The vertex, or the ends of the edge, that the last move chose.
  std::vector<std::string> labels = {};           ///< What moves call each heap, or each column of a row of coins.
};

/// One component of a position in play, with its legal moves.
struct ComponentView {
  struct LegalMove : Move {
    std::vector<Scene> leaves;  ///< What the move leaves of this component.
  };

  std::string game;
  std::string text;
  Scene scene;
  std::vector<LegalMove> moves;
  bool more_moves = false;
};

}  // namespace nimber
