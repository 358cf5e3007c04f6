#include "formula/prove/relations.hpp"

namespace nimber::formula {

Automaton bitwise(bool (*operation)(bool, bool), Budget& budget) {
  const auto step = [&](int sound, size_t letter) {
    return sound != 0 && operation((letter & 1) != 0, (letter & 2) != 0) == ((letter & 4) != 0) ? 1 : 0;
  };
  return explore(Automaton{kBinary, {0, 1, 2}}, 1, step, [](int sound) { return sound != 0; }, budget);
}

Automaton by_count(bool of_ones, const Counts& counts) {
  const auto more = [&](size_t state) { return state < counts.accepted.size() ? state + 1 : counts.repeat + 1; };
  const auto step = [&](size_t state, size_t digit) -> size_t {
    if (of_ones) return digit == 0 ? state : more(std::max<size_t>(state, 1));
    return digit != 0 ? 1 : state == 0 ? 0 : more(state);
  };
  Automaton set{kBinary, {0}};
  for (size_t state = 0; state <= counts.accepted.size(); ++state) {
    set.accepts.push_back(counts.accepted[std::max<size_t>(state, 1) - 1]);
    set.next.insert(set.next.end(), {static_cast<State>(step(state, 0)), static_cast<State>(step(state, 1))});
  }
  return set;
}

// A state is the second's last digit, times 4; plus 1 after an even count of the first's zeros, or 2 after an odd one.
Automaton beatty_pairs(Numeration numeration, Budget& budget) {
  const Automaton shape{numeration, {0, 1}};
  const auto step = [&](int state, size_t letter) {
    const int first = shape.digit(letter, 0);
    return state < 0 || first != state / 4 ? -1 : 4 * shape.digit(letter, 1) + (first != 0 ? 1 : (3 - state % 4) % 3);
  };
  return tidied(explore(shape, 0, step, [](int state) { return state == 0 || state == 1; }, budget), budget).value();
}

}  // namespace nimber::formula
