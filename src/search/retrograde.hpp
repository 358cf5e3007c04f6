// Games that may never end: a token on a directed graph, solved backward from where play stops.
#pragma once

#include "core/adjacency.hpp"
#include "nimber/answer.hpp"
#include "nimber/budget.hpp"

namespace nimber {

/// What the generalised Sprague-Grundy theory (Smith, 1966; Fraenkel and Perl, 1975) says of one vertex.
struct LoopyValue {
  static constexpr uint32_t kInfinite = UINT32_MAX;

  /// A vertex has value n if its options have each value below n and not n, and every option of a higher or infinite
  /// value can be answered by a move to value n with a lower counter.
  uint32_t value = kInfinite;
  /// Higher for a higher value. For the value 0 it counts the turns that the loser can hold out.
  uint32_t counter = kInfinite;
  /// The same for two vertices exactly when play can go from each to the other.
  uint32_t region = 0;
  /// Whether play from here can go on for ever.
  bool endless = false;

  [[nodiscard]] bool finite() const { return value != kInfinite; }
};

/// Takes time in proportion to the arcs, for each value that occurs.
std::vector<LoopyValue> loopy_values(const Adjacency& graph, Budget& budget);

/// An outcome, and how many moves are left under best play if it is no draw.
struct Verdict {
  Outcome outcome = Outcome::draw;
  uint32_t moves = 0;
};

/// Of every vertex.
std::vector<Verdict> verdicts_of(const Adjacency& graph, Convention convention, Budget& budget);

}  // namespace nimber
