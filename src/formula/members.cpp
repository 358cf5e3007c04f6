#include "formula/members.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "formula/prove/sets.hpp"

namespace nimber::formula {
namespace {

// How many digits the unbounded numbers can have before any bounded one has begun.
size_t head_start(const Automaton& set, const std::vector<Bounds>& bounds) {
  const State dead = set.dead();
  const size_t letters = set.letters();
  std::set<State> reached{0};
  for (size_t length = 0; length < set.states(); ++length) {
    std::set<State> further;
    for (size_t letter = length == 0 ? 1 : 0; letter < letters; ++letter) {
      bool waits = true;
      for (size_t track = 0; track < bounds.size(); ++track)
        waits &= !bounds[track].most || set.digit(letter, track) == 0;
      for (const State state : waits ? reached : std::set<State>()) further.insert(set.next[state * letters + letter]);
    }
    further.erase(dead);
    if (further.empty()) return length;
    reached = std::move(further);
  }
  return set.states();
}

// Compares a word with the bounds as it is read. Each bit of `ties` says that one comparison is still level.
class Limiter {
 public:
  Limiter(const Automaton& set, const std::vector<Bounds>& bounds, bool rising, Budget& budget) : set_(set) {
    for (size_t track = 0; track < bounds.size(); ++track) {
      const Bounds& own = bounds[track];
      edges_.push_back(set.numeration.spell(own.least, budget));
      edges_.push_back(own.most == own.least ? edges_.back() : set.numeration.spell(own.most.value_or(0), budget));
      first_ties |= (1U | (own.most ? 2U : 0U) | (rising && track > 0 ? 4U : 0U)) << 3 * track;
    }
    for (const Digits& edge : edges_) length = std::max(length, edge.size());
    length += 1 + head_start(set, bounds);
  }

  // Empty if the letter goes past a bound. `left` digits follow it.
  [[nodiscard]] std::optional<uint32_t> after(uint32_t ties, size_t letter, size_t left) const {
    const auto edge = [&](size_t i) { return left < edges_[i].size() ? edges_[i][edges_[i].size() - 1 - left] : 0; };
    for (size_t track = 0; track < set_.tracks.size(); ++track) {
      const int digit = set_.digit(letter, track);
      const std::array<int, 3> room{digit - edge(2 * track), edge(2 * track + 1) - digit,
                                    track > 0 ? digit - set_.digit(letter, track - 1) : 0};
      for (size_t i = 0; i < room.size(); ++i) {
        const uint32_t tie = ties & 1U << (3 * track + i);
        if (tie != 0 && room[i] < 0) return std::nullopt;
        if (room[i] > 0) ties ^= tie;
      }
    }
    return ties;
  }

  uint32_t first_ties = 0;
  size_t length = 0;

 private:
  const Automaton& set_;
  std::vector<Digits> edges_;  // The least and the most of each track.
};

}  // namespace

std::vector<uint32_t> word_of(const Automaton& automaton, std::span<const Natural> numbers, Budget& budget) {
  std::vector<uint32_t> word;
  uint32_t weight = 1;
  for (const Natural& number : numbers) {
    const Digits digits = automaton.numeration.spell(number, budget);
    word.resize(std::max(word.size(), digits.size()));
    for (size_t place = 0; place < digits.size(); ++place) word[place] += weight * digits[digits.size() - 1 - place];
    weight *= automaton.numeration.radix();
  }
  std::ranges::reverse(word);
  return word;
}

bool accepts(const Automaton& automaton, std::span<const Natural> numbers, Budget& budget) {
  const size_t letters = automaton.letters();
  State state = 0;
  for (const uint32_t letter : word_of(automaton, numbers, budget)) state = automaton.next[state * letters + letter];
  return automaton.accepts[state] != 0;
}

Members::Members(const Automaton& set, const std::vector<Bounds>& bounds, bool rising, Budget& budget) : set_(set) {
  const Limiter limiter(set, bounds, rising, budget);
  const State dead = set.dead();
  const size_t letters = set.letters();
  std::vector<std::pair<State, uint32_t>> nodes{{0, limiter.first_ties}};
  for (size_t left = limiter.length; left-- > 0;) {
    std::map<std::pair<State, uint32_t>, uint32_t> places;
    std::vector<std::pair<State, uint32_t>> reached;
    std::vector<Edge>& edges = layers_.emplace_back();
    for (uint32_t node = 0; node < nodes.size(); ++node) {
      budget.spend(100 + 30 * letters);
      for (uint32_t letter = 0; letter < letters; ++letter) {
        const State state = set.next[nodes[node].first * letters + letter];
        const std::optional<uint32_t> ties =
            state == dead ? std::nullopt : limiter.after(nodes[node].second, letter, left);
        if (!ties || (left == 0 && set.accepts[state] == 0)) continue;
        // Every member ends at one node.
        const auto [place, is_new] = places.try_emplace(left == 0 ? std::pair(0U, 0U) : std::pair(state, *ties),
                                                        static_cast<uint32_t>(reached.size()));
        if (is_new) reached.push_back(place->first);
        edges.push_back({node, letter, place->second});
      }
    }
    memory_.add(80 + edges.capacity() * sizeof(Edge), budget);
    nodes = std::move(reached);
  }
  for (size_t layer = layers_.size() - 1; layer-- > 0;) {
    std::erase_if(layers_[layer], [&](const Edge& edge) {
      return !std::ranges::binary_search(layers_[layer + 1], edge.to, {}, &Edge::from);
    });
  }
}

Natural Members::count(Budget& budget) const { return total({}, budget); }

// Each node holds that sum for every subset of the factors, over the digits so far. A digit adds to each factor in
// turn.
Natural Members::total(const std::vector<Variable>& tracks, Budget& budget) const {
  std::vector<Natural> places{1, set_.numeration.second_place()};
  Reservation memory;
  memory.resize(tracks.empty() ? 0 : uint64_t{layers_.size()} * (layers_.size() / 4 + 64), budget);
  while (!tracks.empty() && places.size() < layers_.size())
    places.push_back(set_.numeration.after(places[places.size() - 2], places.back()));
  const size_t subsets = size_t{1} << tracks.size();
  std::vector<Natural> sums(subsets);
  sums[0] = 1;
  std::vector<Natural> own;
  for (size_t left = layers_.size(); const std::vector<Edge>& edges : layers_) {
    --left;
    if (edges.empty()) return 0;
    std::vector<Natural> further((std::ranges::max(edges, {}, &Edge::to).to + 1) * subsets);
    for (const Edge& edge : edges) {
      const auto from = std::span(sums).subspan(edge.from * subsets, subsets);
      own.assign(from.begin(), from.end());
      for (size_t factor = 0; factor < tracks.size(); ++factor) {
        const Natural added = places[left] * set_.digit(edge.letter, tracks[factor]);
        for (size_t subset = 0; added > 0 && subset < subsets; ++subset) {
          if ((subset >> factor & 1) != 0) own[subset] += added * own[subset ^ size_t{1} << factor];
        }
      }
      for (size_t subset = 0; subset < subsets; ++subset) further[edge.to * subsets + subset] += own[subset];
      budget.spend(subsets * (1 + 4 * tracks.size()) * (20 + own.back().bit_length() / 16));
    }
    sums = std::move(further);
  }
  return sums[subsets - 1];
}

bool Members::each(const std::function<bool(std::span<const Natural>)>& visit, Budget& budget) const {
  if (layers_[0].empty()) return true;
  std::vector<std::vector<Edge>::const_iterator> path{layers_[0].begin()};
  std::vector<Natural> numbers(set_.tracks.size());
  Digits digits(layers_.size());
  while (!path.empty()) {
    while (path.size() < layers_.size())
      path.push_back(std::ranges::lower_bound(layers_[path.size()], path.back()->to, {}, &Edge::from));
    for (size_t track = 0; track < numbers.size(); ++track) {
      for (size_t place = 0; place < digits.size(); ++place) digits[place] = set_.digit(path[place]->letter, track);
      budget.spend(200 + 30 * digits.size());
      numbers[track] = set_.numeration.read(digits, budget);
    }
    if (!visit(numbers)) return false;
    while (!path.empty()) {
      const uint32_t from = path.back()->from;
      ++path.back();
      if (path.back() != layers_[path.size() - 1].end() && path.back()->from == from) break;
      path.pop_back();
    }
  }
  return true;
}

std::optional<std::vector<Natural>> first_member(const Automaton& set, Budget& budget) {
  std::optional<std::vector<Natural>> found = least_member(set, set.tracks.size(), budget);
  if (!found) return found;
  std::vector<Bounds> bounds(set.tracks.size(), {0, std::ranges::max(*found)});
  // Lowers some upper bounds together, as far as leaves a member.
  const auto tighten = [&](std::span<Bounds> some) {
    Natural high = some[0].most.value_or(0);
    for (Natural low = 0; low < high;) {
      const Natural middle = (low + high) / 2;
      for (Bounds& own : some) own.most = middle;
      Members(set, bounds, false, budget).count(budget) > 0 ? high = middle : low = middle + 1;
    }
    for (Bounds& own : some) own.most = high;
    return high;
  };
  tighten(bounds);
  for (size_t track = 0; track < bounds.size(); ++track) (*found)[track] = tighten({&bounds[track], 1});
  return found;
}

}  // namespace nimber::formula
