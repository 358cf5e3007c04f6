// The table that formulas are guessed from: every position whose numbers are below some bounds.
#pragma once

#include <functional>
#include <memory>

#include "formula/linear.hpp"
#include "nimber/answer.hpp"
#include "search/value_search.hpp"

namespace nimber::formula {

using Sides = std::vector<int64_t>;

struct Grid {
  Sides sides;
  bool has_values = false;
  /// The last number changes fastest. Each is a value; or else 0 for a lost position and 1 for a won one.
  std::vector<uint32_t> cells = {};
  std::shared_ptr<Reservation> memory = std::make_shared<Reservation>();

  [[nodiscard]] size_t index(Tuple position) const {
    int64_t place = 0;
    for (size_t i = 0; i < sides.size(); ++i) place = place * sides[i] + position[i];
    return static_cast<size_t>(place);
  }
  [[nodiscard]] uint32_t at(Tuple position) const { return cells[index(position)]; }
};

uint64_t cell_count(const Sides& sides);

/// Steps to the next position below `sides`; false, and all zeros, after the last.
inline bool advance(std::vector<int64_t>& position, const Sides& sides) {
  for (size_t i = position.size(); i-- > 0; position[i] = 0) {
    if (++position[i] < sides[i]) return true;
  }
  return false;
}

/// A position's value; or, where outcomes are wanted, anything that is 0 just when it is lost.
using Oracle = std::function<uint32_t(Tuple, Budget&)>;
using Tabulate = std::function<Grid(const Sides&, Budget&)>;

Tabulate ask_each(Oracle oracle, bool values);
/// Far quicker than running the rule's text. Play must end, and no move may split.
Tabulate run_clauses(const LinearRule& rule, Convention convention, bool values, Budget& budget);

}  // namespace nimber::formula
