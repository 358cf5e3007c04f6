// The solver's view of any game: a Ruleset, and a Game, which is one position of it. model/adapter.hpp makes both
// from a game's Rules.
#pragma once

#include <array>
#include <functional>

#include "core/rules.hpp"
#include "heap/code.hpp"
#include "heap/sequence.hpp"
#include "search/retrograde.hpp"

namespace nimber {

namespace formula {
class Finder;
class Formulas;
class Sieve;
}  // namespace formula

class Game;
class SearchCheckpoint;
using GamePtr = std::shared_ptr<const Game>;

/// Independent games: a sum, or what one move leaves of one game.
using Parts = std::vector<GamePtr>;
using VisitParts = std::function<bool(Parts)>;

/// What a formula says of a game of two numbers, played alone. The game also needs Traits::has_outcome_formula.
struct PairTheory {
  using Pair = std::array<uint64_t, 2>;
  /// The one second number that loses beside a first.
  Natural (*losing_partner)(const Natural&);
  /// The only positions whose misère outcome is not that of normal play, by that outcome, and the same in words.
  std::vector<Pair> won;
  std::vector<Pair> lost;
  std::string_view statement;
};

/// What the solver needs to know of a game.
struct Traits {
  /// How many numbers spell a position, for `table` and `verify`: 1 for a heap game; 0 if no one count does.
  unsigned numbers = 0;
  /// A heap's value is its size.
  bool is_nim = false;
  /// Every value comes at once, so there is nothing to save by cancelling equal positions.
  bool has_formula = false;
  /// moves_to may answer from a formula where the value is out of reach.
  bool has_outcome_formula = false;
  /// has_value may answer where the value is out of reach, or far sooner.
  bool answers_outcome = false;
  /// Play may return to a position, and each has a loopy value. A user's rule gets this when a cycle is first met.
  bool has_cycles = false;
  /// Every position plays as the Nim heap of its value in misère play too.
  bool misere_nim = false;
  /// Set for a finite octal or subtraction game, which Lean can check: no move takes more than this.
  std::optional<Natural> octal_most_taken = std::nullopt;
  /// Any count of numbers spells one position.
  bool is_list = false;
  /// Only valuing a position shows that play from it ends, so equal ones may not cancel unseen.
  bool may_cycle = false;
  /// Set for a take-and-break game that does not play as Nim, whose quotient is then built straight from the code.
  std::optional<Code> code = std::nullopt;
  /// The same moves as a linear rule, for positions of that many numbers. A formula can be proved from it.
  std::function<std::string(size_t numbers)> lua = {};
  /// Set if its moves leave out some that matter in misère play, to the words that refuse it.
  std::string_view no_misere = {};
};

/// How a game is read and shown. No answer depends on it.
struct Presentation {
  /// read_move takes Phrase::text.
  bool reads_names = false;
  /// The position that the game's bare name stands for, if any.
  std::string_view usual_start = {};
  /// How a position is read, where users might mean another; every answer says it.
  std::string_view reading = {};
  /// For a game of two numbers: what they stand for.
  std::array<std::string_view, 2> axes = {"first", "second"};
  /// For plots: the losing pairs follow this slope and its inverse.
  std::optional<double> losing_slope = std::nullopt;
};

/// A game's rules, with all that has been computed about it. One thread at a time.
class Ruleset : public std::enable_shared_from_this<Ruleset> {
 public:
  Ruleset(std::string name, Traits traits) : name_(std::move(name)), traits_(std::move(traits)) {}
  virtual ~Ruleset() = default;

  /// As the notation spells it, parameters included. Equal names mean equal rules.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] bool is_heap_game() const { return traits_.numbers == 1; }

  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual Presentation presentation() const { return {}; }
  [[nodiscard]] virtual const PairTheory* pair_theory() const { return nullptr; }
  /// What an answer of that basis rests on.
  [[nodiscard]] virtual std::string ground(Basis basis) const = 0;
  /// The game's own account of a position, for --explain; may be empty.
  [[nodiscard]] virtual std::string remark(const Game& game) const = 0;
  /// The values of single heaps or coins; null if the game has none.
  virtual Sequence* sequence() = 0;
  /// Null unless it is a user's game, whose answers follow the formulas that are found for it.
  virtual formula::Formulas* formulas() { return nullptr; }
  /// Looks whether a user's rule is a take-and-break code in disguise. If so, `sequence` becomes that game's.
  virtual bool unmask(Budget& /*budget*/) { return false; }
  [[nodiscard]] virtual bool is_unmasked() const { return false; }

  /// Reads what stands between the round brackets, and appends it to `sum`.
  virtual void read(Scanner& in, Parts& sum) = 0;
  /// The position spelt by traits().numbers numbers.
  virtual GamePtr from_numbers(std::span<const Natural> numbers) = 0;
  /// That position's value.
  virtual Valuation value_of(std::span<const Natural> numbers, Budget& budget);
  /// Null unless it can sieve, within the memory, all positions of `width` numbers up to `largest`.
  virtual const formula::Sieve* sieve(size_t /*width*/, const Natural& /*largest*/, Convention /*convention*/,
                                      Budget& /*budget*/) {
    return nullptr;
  }

 protected:
  Traits& own_traits() { return traits_; }

 private:
  std::string name_;
  Traits traits_;
};

using RulesetPtr = std::shared_ptr<Ruleset>;

/// The answer to a question of yes or no.
struct Finding {
  bool holds = false;
  Basis basis = Basis::formula;
};

class Game {
 public:
  explicit Game(RulesetPtr ruleset) : ruleset_(std::move(ruleset)) {}
  virtual ~Game() = default;

  [[nodiscard]] Ruleset& ruleset() const { return *ruleset_; }

  /// What stands between the round brackets.
  [[nodiscard]] virtual std::string text() const = 0;
  /// Its size, if it is one heap of a heap game; else null.
  [[nodiscard]] virtual const Natural* heap() const = 0;
  /// What a formula reads of it; empty unless it is one position of a user's game.
  [[nodiscard]] virtual std::span<const Natural> numbers() const { return {}; }
  /// Stones, empty cells or edges: what its moves use up.
  [[nodiscard]] virtual Natural material() const { return heap() != nullptr ? *heap() : 0; }
  [[nodiscard]] virtual Scene scene() const = 0;
  /// What was made of its graph, if it has one.
  [[nodiscard]] virtual std::optional<Reading> reading() const { return std::nullopt; }

  /// Every option, in the user's own coordinates. This and moves_to return false if the visitor stopped them.
  virtual bool options(const VisitParts& visit, Budget& budget) const = 0;
  [[nodiscard]] virtual bool allows(const Parts& parts, Budget& budget) const = 0;
  /// The same game as canonical independent pieces, for search.
  [[nodiscard]] virtual Parts pieces(Budget& budget) const = 0;

  /// These throw Undecided.
  virtual Valuation value(Effort effort, Budget& budget) const = 0;
  virtual Finding has_value(const Natural& wanted, Budget& budget) const {
    const Valuation found = value(Effort::full, budget);
    return {found.value == wanted, found.basis};
  }
  /// Whether it is lost when played alone; empty if the game has no quicker way to that than the solvers have. A cheap
  /// answer is one that an earlier call has found.
  virtual std::optional<bool> loses_alone(Convention /*convention*/, Effort /*effort*/, Budget& /*budget*/) const {
    return std::nullopt;
  }
  virtual LoopyValue loopy_value(Budget& /*budget*/) const { return {}; }
  virtual bool moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const = 0;

  /// Saves its search in the checkpoint from now on. False if it has none that can be saved.
  virtual bool keep_in(SearchCheckpoint& /*checkpoint*/, Budget& /*budget*/) const { return false; }

  /// The move to `parts` in words. `place` counts this game in its sum from 1; 0 if it stands alone.
  [[nodiscard]] virtual std::string describe(const Parts& parts, size_t place, Budget& budget) const = 0;
  /// What a typed move would leave, legal or not; empty if it cannot be about this game.
  [[nodiscard]] virtual std::optional<Parts> read_move(const Phrase& phrase) const = 0;
  /// For a game whose moves have names that no phrase can hold: the legal moves that go by exactly these words.
  [[nodiscard]] virtual std::vector<Parts> moves_called(std::string_view /*words*/, size_t /*place*/,
                                                        Budget& /*budget*/) const {
    return {};
  }

 private:
  RulesetPtr ruleset_;
};

inline Valuation Ruleset::value_of(std::span<const Natural> numbers, Budget& budget) {
  return from_numbers(numbers)->value(Effort::full, budget);
}

inline constexpr std::string_view kValuedFromRules = "every position that can arise was valued from the rules";
inline constexpr std::string_view kDecidedFromRule = "every position that matters was decided from the rule";

bool is_all_of(const Parts& parts, const Ruleset& ruleset);
/// The words for a move that has no others: "leave nim(1) + nim(2)".
std::string leaving(const Parts& parts);
/// A move's words, with `place` as for Game::describe.
std::string in_place(size_t place, const std::string& words);

struct Sum {
  Parts games;
  Convention convention = Convention::normal;
  bool outcome_only = false;  ///< The value need not be found, nor whether there are more moves than were asked for.
};

/// A move in a sum.
struct Choice {
  size_t component = 0;
  Parts parts;
};

}  // namespace nimber
