// Writing a sum in the notation, and moving in it.
#pragma once

#include "model/game.hpp"

namespace nimber {

/// "nim(3,5) + cram(4x5)". Neighbouring heaps of one game share a term.
std::string to_text(std::span<const GamePtr> games, Budget* budget = nullptr);
std::string to_text(const Game& game);

/// A sum's text, from which the text after any one move is made by copying rather than by writing every heap again.
class SumText {
 public:
  /// Throws Undecided if there is a budget, and it ends.
  explicit SumText(std::span<const GamePtr> games, Budget* budget = nullptr);

  [[nodiscard]] std::string after(const Choice& choice) const;
  [[nodiscard]] std::string take() && { return std::move(text_); }

 private:
  std::span<const GamePtr> games_;
  std::string text_;
  Reservation memory_;
  std::vector<size_t> ends_;  // Where each game's own text ends.
};

/// The games of `sum` after a move; what the move leaves stands where the game stood.
Parts after(const Parts& games, const Choice& choice);

bool has_move(const Game& game, Budget& budget);

/// Of what a move leaves in a game with cycles. No play returns from a split.
LoopyValue loopy_value_of(const Parts& parts, Budget& budget);

/// Throws InputError if the game has no misère play.
void check_convention(const Ruleset& ruleset, Convention convention);

/// The move in words, with its result if `with_result`.
Move to_move(const Parts& games, const Choice& choice, Budget& budget, bool with_result = true);

/// What was made of each graph of a sum, once.
std::vector<Reading> readings(const Parts& games);

/// Each ruleset of a sum once, in order of appearance.
std::vector<Ruleset*> rulesets(const Parts& games);

}  // namespace nimber
