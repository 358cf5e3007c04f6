// nimber: perfect play for impartial games. Positions and games are text in the notation of docs/notation.md.
//
//   nimber::Budget budget;
//   nimber::Answer answer = nimber::solve("nim(3,4,5) + kayles(10^30)", {}, budget);
//
// Every function throws InputError for bad input and Interrupted when cancelled. When the budget runs out it returns
// what it learned, with `reason` set. Calls with separate budgets may run on separate threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/answer.hpp"
#include "nimber/budget.hpp"
#include "nimber/error.hpp"
#include "nimber/natural.hpp"
#include "nimber/proof.hpp"
#include "nimber/rules.hpp"

namespace nimber {

std::string_view version();

/// The most moves that one answer lists.
inline constexpr size_t kAllMoves = 1'000'000;

struct SolveOptions {
  Convention convention = Convention::normal;
  size_t moves = 10;  ///< How many winning moves to list.
  bool explain = false;
  bool results = true;         ///< Fill in Move::result, which for a long sum costs its length each move.
  bool assume_period = false;  ///< Let a heap past the table follow a period that was only observed.
  bool outcome_only = false;   ///< Give no value, and search no further than the outcome and `moves` need.
  /// Where the search of Cram, Node Kayles or Arc Kayles keeps its work, and resumes it from. Other sums are refused.
  Checkpoint* checkpoint = nullptr;
};

/// Who wins, the value, and winning moves.
Answer solve(std::string_view position, const SolveOptions& options, Budget& budget);

struct TableOptions {
  Natural from = 0;
  Natural to = 0;
  Convention convention = Convention::normal;
  Only only = Only::all;
  std::optional<Natural> heaps = std::nullopt;      ///< Numbers in each position; if empty, those of one game.
  bool unordered = false;                           ///< Only positions whose numbers never fall.
  std::optional<std::string> where = std::nullopt;  ///< Only those where this Lua expression is true.
  bool outcomes = false;                            ///< For compare: who wins, and not the values.
};

/// Here, and wherever a game's positions are taken in turn, it may be a position with `?` for each of its numbers, such
/// as "chomp(3x?)".
///
/// The values of heaps from..to, or the square grid of them for two numbers; else a list of positions.
Table table(std::string_view game, const TableOptions& options, Budget& budget);

/// The totals of that table, without keeping it.
Summary summarize(std::string_view game, const TableOptions& options, Budget& budget);

/// The least preperiod and period of a heap game, from heaps up to `to` or as far as the budget allows.
Period period(std::string_view game, std::optional<uint64_t> to, Budget& budget);

struct VerifyOptions {
  std::optional<uint64_t> heaps = std::nullopt;  ///< If empty, those of one game, or 3 heaps.
  uint64_t to = 0;
  Convention convention = Convention::normal;
};

/// Holds the solver against backward induction on every ordered position of `heaps` heaps of 0..to.
Verification verify(std::string_view game, const VerifyOptions& options, Budget& budget);

/// The catalogue.
std::vector<GameInfo> games();

/// Reads a number as the notation does: "10^100", "2^64-1", "1e9", "0x1f".
Natural parse_number(std::string_view text);

/// A game in progress. It keeps what it computes from move to move.
class Match {
 public:
  struct Reply {
    Outcome outcome = Outcome::unknown;  ///< Before the move.
    std::optional<Move> move;            ///< Empty if the game is over.
    std::string reason;                  ///< Why the outcome is unknown, or no winning move was found.
  };

  /// `limits` supplies the reader for any @path in the position.
  explicit Match(std::string_view position, Convention convention = Convention::normal, const Limits& limits = {});
  Match(Match&& other) noexcept;
  Match& operator=(Match&& other) noexcept;
  ~Match();

  [[nodiscard]] std::string position() const;
  /// The rules of each game in the position, in words.
  [[nodiscard]] std::vector<std::string> rules() const;
  /// What was made of each graph in the position.
  [[nodiscard]] std::vector<Reading> read() const;
  [[nodiscard]] bool over() const;
  /// A legal move in each of the first few different games, as one would type it.
  [[nodiscard]] std::vector<std::string> examples() const;
  /// Each component, with up to `moves` of its legal moves.
  [[nodiscard]] std::vector<ComponentView> view(size_t moves, Budget& budget) const;

  /// The machine's choice: a winning move if there is one, else a move that makes the game long and hard.
  Reply suggest(Budget& budget);
  /// Makes the machine's choice.
  Reply reply(Budget& budget);
  /// Makes a move typed as people type them, or given as the resulting position. Throws InputError if it is illegal.
  Move play(std::string_view move, Budget& budget);
  /// Takes back one move; false if there is none.
  bool undo();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace nimber
