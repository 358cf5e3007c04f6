// The data that proofs/Nimber/Automaton.lean, Exists.lean and Linear.lean check: each new automaton, and a walk that
// shows it to be right. Those files explain the fields. Nothing here is trusted: a mistake makes Lean reject the proof.
#pragma once

#include "formula/automaton.hpp"
#include "formula/linear.hpp"

namespace nimber::lean {

using formula::Automaton;
using formula::State;
using formula::Variable;

/// The same, with a state that is never left for each answer. Its tracks are 0, 1, 2, …
Automaton with_sinks(Automaton automaton);
State sink(const Automaton& automaton, bool answer);

/// An automaton that reads the variables `tracks`, and gives the answer `sign` where something holds of them.
struct Reader {
  const Automaton& automaton;
  std::vector<Variable> tracks;
  bool sign = true;
};

struct Walk {
  size_t nodes = 0;
  State start = 0;
  std::vector<State> moves;  ///< For each node from 0, a row of letters.
  std::vector<State> first;
  std::vector<State> second;
  std::vector<State> result;
};

struct Product {
  Automaton automaton;
  std::vector<Variable> tracks;
  Walk walk;
};

Product walk_both(const Reader& a, const Reader& b, Budget& budget);

struct Projection {
  Automaton automaton;
  std::vector<Variable> tracks;
  size_t nodes = 0;
  std::vector<State> moves;
  std::vector<std::vector<State>> threads;  ///< Of the nodes, and then of those that lead to node 0.
  std::vector<State> result;
};

Projection walk_exists(const Reader& set, Variable hidden, Budget& budget);

struct Totals {
  Walk walk;
  std::vector<uint64_t> p;
  std::vector<uint64_t> q;
  uint64_t offset = 0;
};

/// The same on the digits that `guard` accepts, but with a sink once it is sure to accept them.
Automaton settled(Automaton set, const Automaton& guard, Budget& budget);

/// Shows that the form is 0 or more wherever `set` gives `answer`. It and `guard` read the form's variables.
Totals walk_totals(const formula::Linear& form, const Automaton& guard, const Automaton& set, bool answer,
                   Budget& budget);

struct Residues {
  Automaton automaton;
  std::vector<uint64_t> p;
  std::vector<uint64_t> q;
};

/// Accepts where the form, of `width` variables, is a multiple of `modulus`.
Residues walk_residues(const formula::Linear& form, size_t width, int64_t modulus, formula::Numeration numeration,
                       Budget& budget);

}  // namespace nimber::lean
