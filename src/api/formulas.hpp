// When to look for a formula. A question is first put to the usual methods, so a small one costs no more than it did.
// After that they take turns with the search for formulas, each turn longer than the last.
#pragma once

#include "api/valuer.hpp"
#include "formula/formulas.hpp"

namespace nimber {

class FormulaSearch {
 public:
  /// If `may_assume`, a pattern that is only observed will do.
  FormulaSearch(bool may_assume, Budget& budget) : may_assume_(may_assume), budget_(budget) {}

  /// These are looked for in the order of the calls, each for at most `work`. A game's values are not looked for if its
  /// outcomes have no formula. Without a question, only a disguise is.
  void want(Ruleset& ruleset, std::optional<formula::Question> question, uint64_t work = UINT64_MAX);
  /// The same for a game of any kind, whose automaton itself is needed. The valuer must outlive this.
  void want(Valuer& valuer, size_t width, bool values);
  /// A position that must be decided. If a search has no hope of that, formulas get the longer turns.
  void aim_at(std::vector<Natural> numbers) { aim_ = std::move(numbers); }

  /// Calls `attempt` until it says that it is done, or nothing is left to find. It is to use what its games then know.
  void run(const std::function<bool()>& attempt);

  [[nodiscard]] bool is_pending() const { return next_ < wants_.size(); }
  [[nodiscard]] bool is_hopeless() const { return hopeless_ == true; }
  /// Why no formula answered; empty if one did, or none was looked for.
  [[nodiscard]] const std::string& reason() const { return reason_; }

 private:
  struct Want {
    Ruleset* ruleset;
    std::optional<formula::Question> question;
    uint64_t work;
    Valuer* valuer = nullptr;
  };

  bool look(uint64_t work);
  bool find(Want& want);
  const formula::OptionScan* aimed_options();
  bool weigh_search();

  bool may_assume_;
  Budget& budget_;
  std::vector<Want> wants_;
  size_t next_ = 0;
  std::vector<Natural> aim_;
  std::optional<bool> hopeless_;
  std::string reason_;
};

/// As Solver::decide, or decide_assuming if `may_assume`, but finding the formulas that the sum needs.
Decision decide_finding(Solver& solver, const Sum& sum, size_t most_moves, bool may_assume, Budget& budget);

/// Looks for a proved formula of any game: from its linear rule, with at most `effort` while no guess stands; from its
/// period; or from that of the game which it is a slice of.
const formula::Finder& seek_proof(Valuer& valuer, const formula::Question& question, uint64_t effort, Budget& budget);

/// What a formula is guessed from, where the rule has no clauses.
formula::Oracle oracle_of(Valuer& valuer, bool values);

}  // namespace nimber
