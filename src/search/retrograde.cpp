#include "search/retrograde.hpp"

#include <algorithm>
#include <numeric>

namespace nimber {
namespace {

constexpr Vertex kNoVertex = UINT32_MAX;

// Kosaraju's two passes: regions come out so that no arc leads to an earlier one.
void mark_regions(const Adjacency& graph, const Adjacency& back, std::vector<LoopyValue>& all, Budget& budget) {
  std::vector<Vertex> finished;
  std::vector<bool> unseen(graph.size(), true);
  std::vector<std::pair<Vertex, uint32_t>> path;
  for (Vertex root = 0; root < graph.size(); ++root) {
    if (unseen[root]) path.emplace_back(root, 0);
    while (!path.empty()) {
      budget.spend(10);
      auto& [vertex, tried] = path.back();
      unseen[vertex] = false;
      if (tried == graph[vertex].size()) {
        finished.push_back(vertex);
        path.pop_back();
      } else if (const Vertex to = graph[vertex][tried++]; unseen[to]) {
        path.emplace_back(to, 0);
      }
    }
  }
  unseen.flip();
  std::vector<bool> not_endless(graph.size(), true);
  for (size_t i = finished.size(); i-- > 0;) {
    const Vertex root = finished[i];
    const std::vector<Vertex> region = back.take_component(root, unseen);
    budget.spend(20 * region.size());
    for (const Vertex vertex : region) all[vertex].region = root;
    if (region.size() > 1 || (region.size() == 1 && std::ranges::count(graph[root], root) > 0)) {
      for (const Vertex vertex : back.take_component(root, not_endless)) all[vertex].endless = true;
    }
  }
}

// Hands out one value after another. A vertex is "answered" once it has an option of the value in hand. An open vertex
// takes the value when all its options that lack a lower one are answered; until then it watches one that is not.
class Labeller {
 public:
  Labeller(const Adjacency& graph, const Adjacency& back, std::vector<LoopyValue>& all, Budget& budget)
      : options_(graph), back_(back), all_(all), budget_(budget), notes_(graph.size()), open_(graph.size()) {
    std::iota(open_.begin(), open_.end(), 0);
  }

  void label_all() {
    for (; !open_.empty(); ++value_) {
      budget_.reached("values", value_);
      queue_.clear();
      for (const Vertex vertex : open_) {
        notes_[vertex].next_option = notes_[vertex].dropped;
        advance(vertex, counter_);
      }
      for (size_t next = 0; next < queue_.size();) answer_with(queue_[next++]);
      if (!queue_.empty()) counter_ = all_[queue_.back()].counter + 1;
      // A vertex that neither has this value nor reaches it can have no higher one.
      std::erase_if(open_, [&](Vertex vertex) { return !answered(vertex); });
    }
  }

 private:
  struct Note {
    uint32_t answered_at = LoopyValue::kInfinite;  // The last value that it could move to.
    uint32_t watched_at = LoopyValue::kInfinite;   // The value that `watcher` belongs to.
    Vertex watcher = kNoVertex;
    Vertex next_watcher = kNoVertex;
    uint32_t dropped = 0;  // Its first options have lower values, and no longer matter.
    uint32_t next_option = 0;
  };

  [[nodiscard]] bool answered(Vertex vertex) const { return notes_[vertex].answered_at == value_; }

  void advance(Vertex vertex, uint32_t counter) {
    Note& note = notes_[vertex];
    const std::span<Vertex> options = options_[vertex];
    for (; note.next_option < options.size(); ++note.next_option) {
      budget_.spend(5);
      const Vertex option = options[note.next_option];
      if (all_[option].value < value_) {
        std::swap(options[note.dropped++], options[note.next_option]);
      } else if (!answered(option)) {
        Note& watched = notes_[option];
        note.next_watcher = std::exchange(watched.watched_at, value_) == value_ ? watched.watcher : kNoVertex;
        watched.watcher = vertex;
        return;
      }
    }
    all_[vertex].value = value_;
    all_[vertex].counter = counter;
    queue_.push_back(vertex);
  }

  void answer_with(Vertex labelled) {
    for (const Vertex vertex : back_[labelled]) {
      budget_.spend(5);
      if (answered(vertex)) continue;
      Note& note = notes_[vertex];
      note.answered_at = value_;
      for (Vertex watcher = note.watched_at == value_ ? note.watcher : kNoVertex; watcher != kNoVertex;) {
        const Vertex woken = std::exchange(watcher, notes_[watcher].next_watcher);
        if (!answered(woken)) advance(woken, all_[labelled].counter + 1);
      }
    }
  }

  Adjacency options_;
  const Adjacency& back_;
  std::vector<LoopyValue>& all_;
  Budget& budget_;
  std::vector<Note> notes_;
  std::vector<Vertex> open_;
  std::vector<Vertex> queue_;
  uint32_t value_ = 0;
  uint32_t counter_ = 0;
};

}  // namespace

std::vector<LoopyValue> loopy_values(const Adjacency& graph, Budget& budget) {
  Reservation memory;
  memory.resize(64 * uint64_t{graph.size()} + 12 * graph.arcs(), budget);
  const Adjacency back = graph.reversed();
  std::vector<LoopyValue> all(graph.size());
  mark_regions(graph, back, all, budget);
  Labeller(graph, back, all, budget).label_all();
  return all;
}

std::vector<Verdict> verdicts_of(const Adjacency& graph, Convention convention, Budget& budget) {
  Reservation memory;
  memory.resize(24 * uint64_t{graph.size()} + 12 * graph.arcs(), budget);
  const Adjacency back = graph.reversed();
  std::vector<Verdict> verdicts(graph.size());
  std::vector<uint32_t> untried(graph.size());
  std::vector<Vertex> queue;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    untried[vertex] = static_cast<uint32_t>(graph[vertex].size());
    if (untried[vertex] > 0) continue;
    verdicts[vertex].outcome = convention == Convention::misere ? Outcome::win : Outcome::loss;
    queue.push_back(vertex);
  }
  for (size_t next = 0; next < queue.size(); ++next) {
    const Verdict known = verdicts[queue[next]];
    for (const Vertex before : back[queue[next]]) {
      budget.spend(10);
      if (verdicts[before].outcome != Outcome::draw || (known.outcome == Outcome::win && --untried[before] > 0))
        continue;
      verdicts[before] = {known.outcome == Outcome::win ? Outcome::loss : Outcome::win, known.moves + 1};
      queue.push_back(before);
    }
  }
  return verdicts;
}

}  // namespace nimber
