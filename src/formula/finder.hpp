// Guess and prove, in turns. A table is computed, automata are guessed from it, and the prover accepts one or names a
// position that it misjudges. Then the table grows.
#pragma once

#include <array>
#include <map>

#include "core/grades.hpp"
#include "formula/pattern.hpp"
#include "formula/prove/ending.hpp"
#include "formula/say/atoms.hpp"
#include "heap/periodicity.hpp"

namespace nimber::formula {

struct Question {
  Variable width = 1;  ///< The numbers of a position, which may be a sum of several of the game's own.
  Convention convention = Convention::normal;
  bool values = false;

  friend auto operator<=>(const Question&, const Question&) = default;
};

/// What a proof needs, or why there can be none.
struct Premises {
  /// No position of it is faulty, no move splits, and play ends.
  std::optional<LinearRule> rule;
  std::string ending;               ///< Why play ends, in words.
  std::string obstacle;             ///< If there is no rule.
  std::vector<Measure> order = {};  ///< What every move lowers.
};

class Finder : Theorem {
 public:
  /// In nanoseconds of work. Nearly every formula that is found at all is found with the first.
  static constexpr uint64_t kFirstEffort = 1'000'000'000;
  static constexpr uint64_t kEffort = 6'000'000'000;

  Finder(Question question, std::vector<std::string> names, Premises premises);

  /// Works until it has proved a formula or has done `most` work, or kEffort while a guess stands. If the budget ends
  /// first this throws Undecided, and may be called again. `oracle` is asked only if there is no linear rule.
  void run(const Oracle& oracle, uint64_t most, Budget& budget);
  /// In place of `run`, for heaps whose values have that period and no saltus. Does nothing if it is too long.
  void conclude_from(const Proved<Repeat>& period, const std::string& theorem, const Oracle& oracle, Budget& budget);
  /// The same, for the positions of another game that `numbers` spell. Its formula must be proved.
  void conclude_from(const Finder& whole, const std::vector<Linear>& numbers, const std::string& game, Budget& budget);
  /// From now on, `trusted` may be a pattern that is only observed.
  void assume();

  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool can_prove() const { return premises_.rule.has_value(); }
  [[nodiscard]] const std::string& obstacle() const { return premises_.obstacle; }
  [[nodiscard]] bool is_fruitless() const { return finished_ && !proved_ && !observed_; }
  /// Whether more effort would have let it go on.
  [[nodiscard]] bool is_tired() const { return tired_; }
  [[nodiscard]] const std::optional<Proved<Pattern>>& proved() const { return proved_; }
  [[nodiscard]] const std::optional<Observed<Pattern>>& observed() const { return observed_; }
  [[nodiscard]] Trusted<Pattern> trusted() const { return {proved_, assumed_}; }
  [[nodiscard]] Basis basis() const { return proved_ ? Basis::proved_formula : Basis::assumed_formula; }
  /// Of the proved or observed pattern.
  [[nodiscard]] const std::optional<Wording>& statement() const { return statement_; }
  /// How that was proved, or how far it was seen.
  [[nodiscard]] std::string evidence() const;
  /// What an answer that follows it rests on.
  [[nodiscard]] std::string ground() const;
  /// Why nothing is proved.
  [[nodiscard]] std::string reason() const;
  /// The largest table so far.
  [[nodiscard]] const Sides& reached() const { return reached_; }

  /// For a finder that can prove: the positions of `domain` at which one of Bouton's two facts fails for `claimed`.
  /// Empty if some move leaves the domain, as they then say nothing.
  std::optional<Automaton> faults_of(const Automaton& claimed, const Automaton& domain, Budget& budget);
  /// Why a set with no such fault is right, in words.
  [[nodiscard]] std::string argument() const;
  [[nodiscard]] const std::optional<LinearRule>& rule() const { return premises_.rule; }
  [[nodiscard]] const std::vector<Measure>& order() const { return premises_.order; }

  /// For a formula proved from the rule: each option of `position` that is lost, or has that value. One may come twice.
  /// False if `visit` stopped it.
  bool each_move(std::span<const Natural> position, const Natural& value,
                 const std::function<bool(std::span<const Natural>)>& visit, Budget& budget);
  [[nodiscard]] bool gives_moves() const { return proved_ && theorem_.empty(); }

 private:
  // Of guess, the plainest first.
  enum Kind : uint8_t { periodic, by_blocks, recurring };

  void next_round(const Oracle& oracle, uint64_t guess_until, Budget& budget);
  void guess_by_blocks(const Grid& table, const Axes& axes, Budget& budget);
  void consider(Pattern guess, Budget& budget);
  void try_proof(const Pattern& guess, uint64_t work, Budget& budget);
  void grow(const Axes& axes);
  [[nodiscard]] bool is_testing() const;
  // A standing guess that has predicted a far larger table than it was fitted on.
  [[nodiscard]] const Pattern* borne_out() const;
  void finish(Budget& budget);
  const std::vector<MoveSet>& moves_in(Numeration numeration, Budget& budget);

  Question question_;
  std::vector<std::string> names_;
  Premises premises_;
  Tabulate tabulate_;
  Sides sides_;
  Sides reached_;
  uint64_t spent_ = 0;
  bool finished_ = false;
  bool tired_ = false;
  std::string stopped_;  // Why the table could grow no more, unless the effort was used up.

  std::map<Numeration, std::vector<MoveSet>> moves_;
  std::vector<Automaton> refuted_;
  std::vector<Natural> misjudged_;  // By the last of those.
  // For each kind, one that fits every table so far, and has been neither proved nor refuted.
  std::array<std::optional<Pattern>, 3> standing_;
  std::vector<Automaton> winning_;  // For each set of moves, those into the proved pattern.

  std::optional<Proved<Pattern>> proved_;
  std::optional<Observed<Pattern>> observed_;
  std::optional<Assumed<Pattern>> assumed_;
  std::optional<Wording> statement_;
  std::string theorem_;
};

}  // namespace nimber::formula
