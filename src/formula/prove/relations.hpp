// Facts about digits that are not linear, but have an automaton in one numeration.
#pragma once

#include "formula/prove/sets.hpp"

namespace nimber::formula {

/// In base 2: each digit of variable 2 is `operation` of those of variables 0 and 1.
Automaton bitwise(bool (*operation)(bool, bool), Budget& budget);

/// Counts that are told apart one by one at first, and then by their remainders.
struct Counts {
  std::vector<uint8_t> accepted;
  size_t repeat = 0;  ///< The count after the last is like this one.
};

/// In base 2: the numbers with one of those counts of ones, or else of trailing zeros, of which 0 has none.
/// It is not minimal: its state is 0 before the first one, and then 1 more than the count.
Automaton by_count(bool of_ones, const Counts& counts);

/// The pairs (⌊kα⌋, ⌊kα⌋ + mk) of Wythoff's game and its kin, in a numeration whose second place is m + 1. The first
/// ends in an even number of zeros, and the second is the first with one more (Fraenkel, "How to beat your Wythoff
/// games' opponent on three fronts", 1982).
Automaton beatty_pairs(Numeration numeration, Budget& budget);

}  // namespace nimber::formula
