// Lean proofs of a game's solution. docs/proofs.md says what they prove and what they trust.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/answer.hpp"
#include "nimber/budget.hpp"

namespace nimber {

struct Proof {
  std::string game;
  std::string description;
  std::string text;                   ///< One self-contained Lean file; empty if `reason` says why there is none.
  std::vector<std::string> theorems;  ///< Those whose axioms the file prints.
  std::optional<Period> period;       ///< What was learned of the period, for a game that needs one.
  uint64_t heaps = 0;                 ///< How many heaps the certificate holds, if there is one.
  std::string reason;
  Convention convention = Convention::normal;
  std::string statement = {};                ///< For a formula: its main theorem, in Lean.
  std::vector<Natural> counterexample = {};  ///< A least one, if the user's claim is false.
};

struct ProveOptions {
  Convention convention = Convention::normal;
  std::optional<std::string> lost =
      std::nullopt;  ///< The lost positions as a Lua expression, to be proved in those words.
  std::optional<Natural> heaps = std::nullopt;  ///< Numbers in each position; if empty, those of one game.
  bool values = false;
};

/// Writes a proof for Nim, Wythoff's game, a finite octal or subtraction game whose period shows in heaps up to `to`,
/// or a linear rule with a formula. It does not run Lean. Throws InputError, with the estimated size, if the proof is
/// too large to check.
Proof prove(std::string_view game, std::optional<uint64_t> to, Budget& budget);
Proof prove(std::string_view game, std::optional<uint64_t> to, const ProveOptions& options, Budget& budget);

/// What Lean made of a proof.
struct ProofCheck {
  std::string lean;                 ///< The program that accepted it; empty if none did.
  std::vector<std::string> axioms;  ///< All that any of the theorems depends on, sorted.
  std::string reason;               ///< Why it is unchecked.
};

/// The version of Lean that the proofs are written for, such as "4.33".
std::string_view lean_version();

}  // namespace nimber
