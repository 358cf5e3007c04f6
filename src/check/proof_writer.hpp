// Proofs of the games that the Lean library solves outright, and of octal games by their periods.
#pragma once

#include "model/game.hpp"
#include "nimber/proof.hpp"

namespace nimber {

bool has_own_proof(const Ruleset& ruleset);

/// For such a game. `proof` has its name and description. Throws Undecided if no period is proved in heaps up to `to`.
void write_proof(Ruleset& ruleset, std::optional<uint64_t> to, Proof& proof, Budget& budget);

/// Throws the InputError for a certificate past the limits. `estimate` is the words before its time and memory.
[[noreturn]] void refuse_certificate(const Proof& proof, std::string_view estimate, double seconds, double bytes,
                                     const Budget& budget);

}  // namespace nimber
