// Node Kayles and Arc Kayles on one graph of up to 64 W vertices. A key is the set of vertices that are left.
//
// Isomorphic pieces are one game, and nauty finds them, but a call costs as much as searching a few positions. So each
// size of piece keeps its own score, and nauty is dropped for a size where it rarely finds one.
// For the games, see Brown and others (2020) on Node Kayles, and Huggan and Stevens (2016) on Arc Kayles.
#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "core/text.hpp"
#include "games/graphs/canonical_form.hpp"
#include "games/graphs/kayles_search.hpp"
#include "search/cuts.hpp"

namespace nimber {

template <size_t W>
class KaylesSpace final : public Space<W> {
  using Set = Key<W>;

 public:
  KaylesSpace(Picks picks, size_t vertices, std::span<const Edge> arcs)
      : picks_(picks), next_to_(vertices), scores_(std::min(vertices, kMostForNauty) + 1) {
    for (const auto& [from, to] : arcs) {
      insert(next_to_[from], to);
      if (from == to) insert(loops_, from);
    }
  }

  static void insert(Set& set, size_t vertex) { set.words[vertex / 64] |= uint64_t{1} << vertex % 64; }

  /// Appends the components that need search, and returns the nim-sum of the others.
  uint32_t split(Set left, Buffer<Piece<W>>& pieces) const {
    if (picks_ == Picks::edges) drop_spare_vertices(left);
    uint32_t heap = 0;
    while (left != Set()) {
      const Set component = take_component(left);
      const uint32_t vertices = count(component);
      const bool has_loop = picks_ == Picks::edges && both(component, loops_) != Set();
      if (!has_loop && vertices <= (picks_ == Picks::edges ? 3U : 2U)) {
        heap ^= 1;  // It lasts one move.
      } else if (picks_ == Picks::vertices) {
        pieces.push_back({component, kSizeOfMove * vertices, at_most(vertices)});
      } else {
        uint32_t ends = 0;
        each(component, [&](Vertex vertex) { ends += count(both(next_to_[vertex], component)); });
        pieces.push_back(
            {component, kSizeOfMove * (ends / 2 + vertices) / 2, at_most(has_loop ? vertices : vertices / 2)});
      }
    }
    return heap;
  }

  bool expand(const Set& key, PieceOptions<W>& list, Budget& budget) override {
    const uint64_t work = 10 * W * count(key);
    const size_t enough = list.options.size() + kOptionsAtOnce;
    bool more = false;
    each(key, [&](Vertex vertex) {
      if (vertex < list.resume) return;
      more = list.options.size() >= enough;
      if (more) return;
      list.resume = vertex + 1;
      Set left = key;
      erase(left, vertex);
      const auto add = [&](const Set& option) {
        budget.spend(work);
        list.end_option(split(option, list.pieces));
      };
      if (picks_ == Picks::vertices) return add(without(left, next_to_[vertex]));
      each(both(next_to_[vertex], key), [&](Vertex other) {
        Set option = left;
        erase(option, other);
        if (other >= vertex) add(option);
      });
    });
    return more;
  }

  [[nodiscard]] std::string identity() const override {
    std::string text = picks_ == Picks::vertices ? "node-kayles on" : "arc-kayles on";
    for (const Set& near : next_to_) {
      for (const uint64_t word : near.words) text += fmt::format(" {:x}", word);
    }
    return text;
  }

  // The vertices at one distance from a far corner of the piece are a cut through it.
  [[nodiscard]] uint32_t difficulty(const Piece<W>& piece) const override {
    const auto vertices = static_cast<int>(count(piece.key));
    Cuts cuts(vertices);
    const auto total = [&] { return static_cast<uint32_t>(cuts.difficulty()) + piece.size / 2; };
    // Where one move takes a fifth of the piece, the sweep costs more than it saves.
    const uint32_t degree = count(both(next_to_[first(piece.key)], piece.key));
    if (picks_ == Picks::vertices && 5 * degree > count(piece.key)) return total();
    Set layer;
    insert(layer, first(piece.key));
    for (Set left = without(piece.key, layer); left != Set(); left = without(left, layer)) layer = beside(layer, left);
    const Vertex corner = first(layer);
    insert(layer = Set(), corner);
    int before = 1;
    for (Set left = without(piece.key, layer); left != Set(); left = without(left, layer)) {
      layer = beside(layer, left);
      const auto next = static_cast<int>(count(layer));
      cuts.offer(before + next / 2, 2 * Cuts::kVertex * next);
      before += next;
    }
    return total();
  }

  Set representative(const Set& key, Budget& budget) override {
    const size_t vertices = count(key);
    if (vertices < kLeastForNauty || vertices > kMostForNauty) return key;
    Score& score = scores_[vertices];
    if (score.calls.load(std::memory_order_relaxed) >
        kTrialCalls + kCallsAHit * score.hits.load(std::memory_order_relaxed))
      return key;
    score.calls.fetch_add(1, std::memory_order_relaxed);
    std::array<uint16_t, 64 * W> number;
    uint16_t numbered = 0;
    std::vector<Edge> edges;
    each(key, [&](Vertex vertex) {
      number[vertex] = numbered++;
      each(both(next_to_[vertex], key), [&](Vertex other) {
        if (other <= vertex) edges.emplace_back(number[other], number[vertex]);
      });
    });
    budget.spend(vertices * vertices * vertices);  // As for a complete graph, which is the slowest.
    std::string form = canonical_form(vertices, edges);

    const std::scoped_lock lock(mutex_);
    if (const auto known = first_seen_.find(form); known != first_seen_.end()) {
      score.hits.fetch_add(1, std::memory_order_relaxed);
      return known->second;
    }
    const uint64_t bytes = 100 + sizeof(Set) + 2 * form.size();
    if (used_ + bytes > kFreeBytes + memory_.bytes()) return key;
    used_ += bytes;
    first_seen_.emplace(std::move(form), key);
    return key;
  }

  void top_up(Budget& budget) override {
    const std::scoped_lock lock(mutex_);
    if (2 * used_ > kFreeBytes + memory_.bytes() && 4 * used_ < budget.memory_left()) memory_.resize(3 * used_, budget);
  }

 private:
  static constexpr size_t kOptionsAtOnce = 8;
  static constexpr size_t kLeastForNauty = 9;
  static constexpr size_t kMostForNauty = 256;
  static constexpr uint64_t kTrialCalls = 500;
  static constexpr uint64_t kCallsAHit = 8;
  static constexpr uint64_t kFreeBytes = 1 << 15;

  struct Score {
    std::atomic<uint64_t> calls = 0;
    std::atomic<uint64_t> hits = 0;
  };

  static void erase(Set& set, size_t vertex) { set.words[vertex / 64] &= ~(uint64_t{1} << vertex % 64); }

  static Set both(Set a, const Set& b) {
    for (size_t i = 0; i < W; ++i) a.words[i] &= b.words[i];
    return a;
  }

  static Set without(Set a, const Set& b) {
    for (size_t i = 0; i < W; ++i) a.words[i] &= ~b.words[i];
    return a;
  }

  static uint32_t count(const Set& set) {
    uint32_t members = 0;
    for (const uint64_t word : set.words) members += count_bits(word);
    return members;
  }

  /// The set must not be empty.
  static Vertex first(const Set& set) {
    size_t i = 0;
    while (i + 1 < W && set.words[i] == 0) ++i;
    return static_cast<Vertex>(64 * i) + static_cast<Vertex>(std::countr_zero(set.words[i]));
  }

  template <class Use>
  static void each(const Set& set, Use use) {
    for (size_t i = 0; i < W; ++i) {
      for (uint64_t word = set.words[i]; word != 0; word &= word - 1)
        use(static_cast<Vertex>(64 * i) + static_cast<Vertex>(std::countr_zero(word)));
    }
  }

  /// Those of `among` that have a neighbour in `set`.
  [[nodiscard]] Set beside(const Set& set, const Set& among) const {
    Set near;
    each(set, [&](Vertex vertex) {
      for (size_t i = 0; i < W; ++i) near.words[i] |= next_to_[vertex].words[i];
    });
    return both(near, among);
  }

  Set take_component(Set& left) const {
    const Set before = left;
    Set open;
    insert(open, first(left));
    left = without(left, open);
    while (open != Set() && left != Set()) {
      const Vertex vertex = first(open);
      erase(open, vertex);
      for (size_t i = 0; i < W; ++i) {
        const uint64_t met = next_to_[vertex].words[i] & left.words[i];
        open.words[i] |= met;
        left.words[i] ^= met;
      }
    }
    return without(before, left);
  }

  // Once a vertex has a leaf, an edge from it to a vertex that is good for nothing else is the same move as the edge to
  // the leaf. So one leaf a vertex is kept, and any other vertex only if it has a neighbour with no leaf.
  void drop_spare_vertices(Set& left) const {
    Set leaves;
    Set unmarked = left;
    each(without(left, loops_), [&](Vertex vertex) {
      const Set near = both(next_to_[vertex], left);
      if (count(near) != 1 || both(near, unmarked) == Set()) return;
      insert(leaves, vertex);
      unmarked = without(unmarked, near);
    });
    each(without(without(left, leaves), loops_), [&](Vertex vertex) {
      if (both(next_to_[vertex], unmarked) == Set()) erase(left, vertex);
    });
  }

  Picks picks_;
  std::vector<Set> next_to_;
  Set loops_;
  std::vector<Score> scores_;
  std::mutex mutex_;
  std::unordered_map<std::string, Set> first_seen_;
  uint64_t used_ = 0;
  Reservation memory_;
};

}  // namespace nimber
