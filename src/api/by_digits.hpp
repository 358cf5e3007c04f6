// The values of a range of heaps, counted by a pass over the digits.
#pragma once

#include <map>

#include "api/valuer.hpp"

namespace nimber {

/// How many single heaps have each value. Empty unless a formula has been found that serves, and the values are few.
std::optional<std::map<Natural, Natural>> count_values(Valuer& valuer, const Natural& from, const Natural& to,
                                                       Budget& budget);

}  // namespace nimber
