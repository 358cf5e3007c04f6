// Values and outcomes of the positions that numbers spell, for the queries that go through many of them.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "api/slice.hpp"
#include "formula/formulas.hpp"
#include "nimber/nimber.hpp"
#include "rules/lua/expression.hpp"

namespace nimber {

/// What is thrown in place of a value, where play has cycles.
struct InfiniteValue : Undecided {
  InfiniteValue(const std::string& what, Outcome of) : Undecided(what), outcome(of) {}
  Outcome outcome;
};

class Valuer {
 public:
  /// Throws InputError unless numbers spell the game's positions.
  Valuer(std::string_view game, Convention convention, Budget& budget)
      : Valuer(read_game_or_slice(game, budget), convention, budget) {}
  Valuer(RulesetPtr ruleset, Convention convention, Budget& budget);

  [[nodiscard]] Ruleset& ruleset() const { return *ruleset_; }
  [[nodiscard]] Convention convention() const { return convention_; }
  /// Null unless the game is one.
  [[nodiscard]] Slice* slice() const { return slice_; }
  /// The values of single heaps, or of single coins; null if they are not to be taken in order, and in misère play.
  [[nodiscard]] Sequence* sequence() const {
    const bool apart = slice_ != nullptr || ruleset_->traits().has_cycles || formula(1, true) != nullptr;
    return convention_ == Convention::normal && !apart ? ruleset_->sequence() : nullptr;
  }
  /// The same, but also in misère play if the game then plays as Nim.
  [[nodiscard]] Sequence* normal_values() const {
    return ruleset_->traits().misere_nim ? ruleset_->sequence() : sequence();
  }
  /// A rule's own. A game of the catalogue gets them here, and follows only those that a query has looked for.
  [[nodiscard]] formula::Formulas& formulas() const { return own_formulas_ ? *own_formulas_ : *ruleset_->formulas(); }
  /// A formula that has been found for positions of that width, and that the answers here follow; or null.
  [[nodiscard]] const formula::Finder* formula(size_t width, bool values) const;
  /// A period, not always the least, that the work so far has proved for what `value` gives single heaps.
  std::optional<Proved<Repeat>> proved_period();
  /// How many numbers each position has: `heaps` if that suits the game, or else what one game takes; 2 for a list.
  [[nodiscard]] size_t width(const std::optional<Natural>& heaps) const;
  /// It starts no lower than the game does. Throws InputError if it is empty.
  [[nodiscard]] Range range(const Natural& from, const Natural& to) const;

  /// The user's `text` about positions of that width. Throws InputError.
  std::unique_ptr<lua::UserExpression> expression(std::string flag, std::string text, lua::UserExpression::Gives gives,
                                                  size_t width);
  /// The tuples of `width` numbers that satisfy a condition. Throws formula::NotLinear.
  formula::Automaton solutions(const formula::Expression& condition, size_t width, formula::Numeration numeration);
  /// What `g` stands for in those; null if that is not known.
  const formula::Automaton* value_set(size_t width);

  /// These throw Undecided. The misère value of a game is the one Nim heap beside which it is lost.
  Natural value(std::span<const Natural> numbers);
  Outcome outcome(std::span<const Natural> numbers);
  bool loses(std::span<const Natural> numbers) { return outcome(numbers) == Outcome::loss; }
  /// Whether positions of that width are single games of a rule, whose outcomes are found without their values.
  [[nodiscard]] bool decides_alone(size_t width) const;
  /// Whether some position so far may have been a draw.
  [[nodiscard]] bool may_draw() const { return ruleset_->traits().has_cycles || met_draw_; }

  /// For a heap game in misère play. Empty if no quotient comes with `patience` nanoseconds of work.
  std::optional<Tally> count_by_quotient(const CountOptions& options, std::optional<uint64_t> patience);

  /// Whether the lost positions of that width come from a formula, with no look at the others.
  [[nodiscard]] bool knows_lost_pairs(size_t width) const {
    return width == 2 && convention_ == Convention::normal && ruleset_->pair_theory() != nullptr;
  }
  /// The lost pair in the range that starts with `first`, if there is one.
  std::optional<std::array<Natural, 2>> lost_pair(const Natural& first, const Natural& from, const Natural& to,
                                                  bool unordered);

  /// After a walk over unordered positions: warns if a sample shows that the order of the numbers matters.
  void check_symmetry(size_t width, Range& range);

  /// Gets the sequence ready for heaps from..to, and notes what their values rest on.
  void cover(const Natural& from, const Natural& to);
  void note(const formula::Finder& used);
  /// That outcomes were found without values.
  void note_decided() { decided_ = true; }
  void forget_grounds();
  void note(Basis basis) { grounds_.add(*ruleset_, basis); }
  [[nodiscard]] std::vector<Ground> grounds() const;

 private:
  Parts games(std::span<const Natural> numbers);
  Natural plain_value(std::span<const Natural> numbers);
  Natural misere_value(const Parts& games);
  Decision decide(std::span<const Natural> numbers, bool outcome_only);
  void note_solver(const Grounds& used);

  RulesetPtr ruleset_;
  Slice* slice_;
  std::unique_ptr<formula::Formulas> own_formulas_;
  Convention convention_;
  Budget& budget_;
  bool decided_ = false;
  bool met_draw_ = false;
  Solver solver_;
  Grounds grounds_;
  std::vector<Ground> solver_grounds_;
  std::vector<const formula::Finder*> formulas_;
};

}  // namespace nimber
