// What an automaton accepts within bounds, found digit by digit. With some numbers fixed, that is a position's value or
// its winning moves; with none, a count or a list of the lost positions.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "formula/automaton.hpp"

namespace nimber::formula {

/// The letters that spell those numbers, one for each track, with no leading zeros.
std::vector<uint32_t> word_of(const Automaton& automaton, std::span<const Natural> numbers, Budget& budget);
bool accepts(const Automaton& automaton, std::span<const Natural> numbers, Budget& budget);

struct Bounds {
  Natural least = 0;
  std::optional<Natural> most = std::nullopt;
};

class Members {
 public:
  /// `set` is as prove/sets.hpp asks, and must outlive this. It has `bounds` for each track, and only finitely many
  /// members within them. If `rising`, each number is at least the one before.
  Members(const Automaton& set, const std::vector<Bounds>& bounds, bool rising, Budget& budget);

  [[nodiscard]] Natural count(Budget& budget) const;
  /// The sum, over the members, of the product of the numbers on those tracks. One may be named several times.
  [[nodiscard]] Natural total(const std::vector<Variable>& tracks, Budget& budget) const;
  /// In the order of their words, which for one free number is rising. False if `visit` stopped it.
  bool each(const std::function<bool(std::span<const Natural>)>& visit, Budget& budget) const;

 private:
  struct Edge {
    uint32_t from;
    uint32_t letter;
    uint32_t to;
  };

  const Automaton& set_;
  /// For each digit, the steps that lie on the way to a member, between nodes that are numbered afresh in each layer.
  std::vector<std::vector<Edge>> layers_;
  Reservation memory_;
};

/// Of the members whose largest number is least, the first in dictionary order. Its tracks are 0, 1, 2, …
std::optional<std::vector<Natural>> first_member(const Automaton& set, Budget& budget);

}  // namespace nimber::formula
