#include "check/rule/walks.hpp"

#include <array>
#include <map>
#include <queue>

#include "formula/prove/sets.hpp"

namespace nimber::lean {
namespace {

using formula::first_variables;
using formula::Numeration;
using Pair = std::array<int64_t, 2>;

// All that `step` reaches from `start`, with no two nodes merged.
template <class Key, class Hash = formula::HashOfList>
std::pair<Automaton, std::vector<Key>> all_nodes(Automaton shape, const Key& start, const auto& step,
                                                 const auto& accepts, Budget& budget) {
  formula::check_letters(shape);
  const size_t letters = shape.letters();
  formula::StateNames<Key, Hash> names;
  names.name(start);
  Reservation memory;
  for (size_t node = 0; node < names.keys.size(); ++node) {
    const Key key = names.keys[node];
    memory.add(24 * letters + 100 + 8 * key.size(), budget);
    budget.spend(40 * letters * (1 + key.size() / 4));
    shape.accepts.push_back(accepts(key) ? 1 : 0);
    for (size_t letter = 0; letter < letters; ++letter) shape.next.push_back(names.name(step(key, letter)));
  }
  return {std::move(shape), std::move(names.keys)};
}

// The state of `least` that each state of `whole` has become. Those are in the order in which they are reached.
std::vector<State> classes_of(const Automaton& whole, const Automaton& least) {
  std::vector<State> classes(whole.states());
  const size_t letters = whole.letters();
  for (size_t i = 0; i < whole.next.size(); ++i)
    classes[whole.next[i]] = least.next[classes[i / letters] * letters + i % letters];
  return classes;
}

// For each letter on `all`, that on `some`. A variable that `all` lacks has the digit `other`.
std::vector<size_t> letters_on(Numeration numeration, const std::vector<Variable>& all,
                               const std::vector<Variable>& some, unsigned other = 0) {
  const Automaton shape{numeration, first_variables(all.size())};
  formula::check_letters(shape);
  std::vector<size_t> letters(shape.letters());
  for (size_t letter = 0; letter < letters.size(); ++letter) {
    for (size_t track = some.size(); track-- > 0;) {
      const auto place = static_cast<size_t>(std::ranges::find(all, some[track]) - all.begin());
      letters[letter] =
          letters[letter] * numeration.radix() + (place < all.size() ? shape.digit(letter, place) : other);
    }
  }
  return letters;
}

std::vector<Variable> sorted_once(std::vector<Variable> tracks) {
  std::ranges::sort(tracks);
  return tracks.erase(std::ranges::unique(tracks).begin(), tracks.end()), tracks;
}

// The totals after one more digit of each number.
Pair with_letter(const Automaton& shape, const formula::Linear& form, const Pair& totals, size_t letter) {
  int64_t next = formula::checked_sum(formula::checked_product(totals[0], shape.numeration.factor), totals[1]);
  for (const auto& [variable, times] : form.terms)
    next = formula::checked_sum(next, formula::checked_product(times, shape.digit(letter, variable)));
  return {next, shape.numeration.is_base() ? 0 : totals[0]};
}

}  // namespace

Automaton with_sinks(Automaton automaton) {
  automaton.tracks = first_variables(automaton.tracks.size());
  for (const bool answer : {false, true}) {
    const State state = sink(automaton, answer);
    if (state < automaton.states()) continue;
    automaton.next.insert(automaton.next.end(), automaton.letters(), state);
    automaton.accepts.push_back(answer ? 1 : 0);
  }
  return automaton;
}

State sink(const Automaton& automaton, bool answer) {
  const size_t letters = automaton.letters();
  State state = 0;
  const auto loops = [&] {
    return std::ranges::count(std::span(automaton.next).subspan(state * letters, letters), state) ==
           static_cast<ptrdiff_t>(letters);
  };
  while (state < automaton.states() && ((automaton.accepts[state] != 0) != answer || !loops())) ++state;
  return state;
}

Product walk_both(const Reader& a, const Reader& b, Budget& budget) {
  using Key = std::array<State, 2>;
  const Numeration numeration = a.automaton.numeration;
  std::vector<Variable> tracks = a.tracks;
  tracks.insert(tracks.end(), b.tracks.begin(), b.tracks.end());
  tracks = sorted_once(std::move(tracks));
  const std::vector<size_t> in_a = letters_on(numeration, tracks, a.tracks);
  const std::vector<size_t> in_b = letters_on(numeration, tracks, b.tracks);
  const Key dead{sink(a.automaton, !a.sign), sink(b.automaton, !b.sign)};
  const auto key_of = [&](State x, State y) { return x == dead[0] || y == dead[1] ? dead : Key{x, y}; };
  const auto step = [&, row_a = a.automaton.letters(), row_b = b.automaton.letters()](const Key& key, size_t letter) {
    return key_of(a.automaton.next[key[0] * row_a + in_a[letter]], b.automaton.next[key[1] * row_b + in_b[letter]]);
  };
  const auto accepts = [&](const Key& key) {
    return (a.automaton.accepts[key[0]] != 0) == a.sign && (b.automaton.accepts[key[1]] != 0) == b.sign;
  };
  const auto [whole, keys] =
      all_nodes(Automaton{numeration, first_variables(tracks.size())}, key_of(0, 0), step, accepts, budget);
  Product made{with_sinks(minimal(whole, budget)), tracks, {}};
  const std::vector<State> classes = classes_of(whole, made.automaton);
  const auto gap = static_cast<State>(std::ranges::find(keys, dead) - keys.begin());
  const auto node_of = [&](State state) { return state == gap ? 0 : state < gap ? state + 1 : state; };
  Walk& walk =
      made.walk = {0, node_of(0), std::vector<State>(in_a.size()), {dead[0]}, {dead[1]}, {sink(made.automaton, false)}};
  for (State state = 0; state < keys.size(); ++state) {
    if (state == gap) continue;
    ++walk.nodes;
    for (size_t letter = 0; letter < in_a.size(); ++letter)
      walk.moves.push_back(node_of(whole.next[state * in_a.size() + letter]));
    walk.first.push_back(keys[state][0]);
    walk.second.push_back(keys[state][1]);
    walk.result.push_back(classes[state]);
  }
  return made;
}

Projection walk_exists(const Reader& set, Variable hidden, Budget& budget) {
  using Threads = std::vector<State>;
  const Automaton& given = set.automaton;
  const Numeration numeration = given.numeration;
  std::vector<Variable> tracks = sorted_once(set.tracks);
  std::erase(tracks, hidden);
  std::vector<std::vector<size_t>> widened(numeration.radix());
  for (unsigned digit = 0; digit < widened.size(); ++digit)
    widened[digit] = letters_on(numeration, tracks, set.tracks, digit);
  const State dead = sink(given, !set.sign);
  const auto step = [&, row = given.letters()](const Threads& threads, size_t letter) {
    Threads reached;
    for (const State thread : threads) {
      for (unsigned digit = 0; digit < (thread % 2 == 0 ? numeration.radix() : 1); ++digit) {
        const State state = given.next[thread / 2 * row + widened[digit][letter]];
        if (state != dead) reached.push_back(2 * state + (digit == numeration.factor ? 1 : 0));
      }
    }
    return sorted_once(std::move(reached));
  };
  const auto finishes = [&](State thread) {
    return (thread % 2 == 0 || numeration.second > numeration.factor) && (given.accepts[thread / 2] != 0) == set.sign;
  };
  std::vector<Threads> chain{{0}};
  for (Threads next; (next = step(chain.back(), 0)) != chain.back(); budget.spend(100 * next.size()))
    chain.push_back(next);
  auto [whole, keys] = all_nodes(
      Automaton{numeration, first_variables(tracks.size())}, chain.back(), step,
      [&](const Threads& threads) { return std::ranges::any_of(threads, finishes); }, budget);
  Projection made{with_sinks(minimal(whole, budget)), tracks, keys.size(), whole.next, std::move(keys), {}};
  made.threads.insert(made.threads.end(), chain.begin(), chain.end());
  made.result = classes_of(whole, made.automaton);
  return made;
}

Automaton settled(Automaton set, const Automaton& guard, Budget& budget) {
  using Key = std::array<State, 2>;
  const size_t letters = set.letters();
  const auto step = [&](const Key& key, size_t letter) {
    return Key{guard.next[key[0] * letters + letter], set.next[key[1] * letters + letter]};
  };
  const auto fails = [&](const Key& key) { return guard.accepts[key[0]] != 0 && set.accepts[key[1]] == 0; };
  const auto [whole, keys] = all_nodes(Automaton{set.numeration, set.tracks}, Key{}, step, fails, budget);
  const Automaton failing = with_sinks(minimal(whole, budget));
  const std::vector<State> classes = classes_of(whole, failing);
  const State never = sink(failing, false);
  const State dead = sink(set, false);
  for (size_t node = 0; node < keys.size(); ++node) {
    const State state = keys[node][1];
    if (classes[node] != never || state == dead) continue;
    set.accepts[state] = 1;
    std::fill_n(set.next.begin() + static_cast<ptrdiff_t>(state * letters), letters, state);
  }
  return with_sinks(minimal(set, budget));
}

// The lowest totals come first, as a node stands for all that are above its own.
Totals walk_totals(const formula::Linear& form, const Automaton& guard, const Automaton& set, bool answer,
                   Budget& budget) {
  using States = std::array<State, 2>;
  using Visit = std::tuple<int64_t, Pair, States>;
  const States dead{sink(guard, false), sink(set, !answer)};
  const size_t letters = set.letters();
  std::map<States, std::vector<State>> alike;
  std::vector<Pair> totals{{0, 0}};
  Totals made{{0, 0, std::vector<State>(letters), {dead[0]}, {}, {dead[1]}}, {}, {}};
  const auto node_of = [&](const States& states, const Pair& own) -> std::optional<State> {
    if (states[0] == dead[0] || states[1] == dead[1]) return 0;
    for (const State node : alike[states]) {
      budget.spend(5);
      if (totals[node][0] <= own[0] && totals[node][1] <= own[1]) return node;
    }
    return std::nullopt;
  };
  const auto after = [&](size_t node, size_t letter) {
    return std::pair(States{guard.next[made.walk.first[node] * letters + letter],
                            set.next[made.walk.result[node] * letters + letter]},
                     with_letter(set, form, totals[node], letter));
  };
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> waiting;
  Reservation memory;
  for (waiting.emplace(0, Pair{}, States{}); !waiting.empty();) {
    const auto [size, own, states] = waiting.top();
    waiting.pop();
    budget.spend(200);
    if (node_of(states, own)) continue;
    memory.add(100 + 64 * letters, budget);
    alike[states].push_back(static_cast<State>(++made.walk.nodes));
    totals.push_back(own);
    made.walk.first.push_back(states[0]);
    made.walk.result.push_back(states[1]);
    for (size_t letter = 0; letter < letters; ++letter) {
      const auto [reached, next] = after(made.walk.nodes, letter);
      waiting.emplace(next[0] + next[1], next, reached);
    }
  }
  made.walk.start = node_of({}, {}).value();
  int64_t least = 0;
  for (size_t node = 1; node < totals.size(); ++node) {
    least = std::min({least, totals[node][0], totals[node][1]});
    for (size_t letter = 0; letter < letters; ++letter)
      made.walk.moves.push_back(std::apply(node_of, after(node, letter)).value());
  }
  made.offset = static_cast<uint64_t>(-least);
  for (const Pair& own : totals) {
    made.p.push_back(static_cast<uint64_t>(own[0]) + made.offset);
    made.q.push_back(set.numeration.is_base() ? 0 : static_cast<uint64_t>(own[1]) + made.offset);
  }
  return made;
}

Residues walk_residues(const formula::Linear& form, size_t width, int64_t modulus, Numeration numeration,
                       Budget& budget) {
  const Automaton shape{numeration, first_variables(width)};
  const auto step = [&](const Pair& totals, size_t letter) {
    const Pair next = with_letter(shape, form, totals, letter);
    return Pair{formula::floor_remainder(next[0], modulus), next[1]};
  };
  const auto accepts = [&](const Pair& totals) {
    return (totals[0] + (numeration.second > numeration.factor ? totals[1] : 0) + form.constant) % modulus == 0;
  };
  const auto [whole, keys] = all_nodes(shape, Pair{}, step, accepts, budget);
  Residues made{with_sinks(whole), {}, {}};
  for (const Pair& totals : keys) {
    made.p.push_back(static_cast<uint64_t>(totals[0]));
    made.q.push_back(static_cast<uint64_t>(totals[1]));
  }
  return made;
}

}  // namespace nimber::lean
