#include "games/graphs/kayles_search.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "games/games.hpp"
#include "games/graphs/kayles_space.hpp"
#include "nimber/error.hpp"

namespace nimber {

KaylesPaths::KaylesPaths(Picks picks)
    : picks_(picks),
      heaps_(picks == Picks::vertices ? make_code(parse_code("0.137"), "Dawson's chess")
                                      : make_code(parse_code("0.07"), "Dawson's Kayles")) {}

Valuation KaylesPaths::value(size_t vertices, bool is_cycle, Budget& budget) const {
  if (!is_cycle) return heaps_->sequence()->value(vertices, budget);
  // Every move in a cycle leaves the same path.
  const Valuation left = value(vertices - (picks_ == Picks::vertices ? 3 : 2), false, budget);
  return {left.value == 0 ? 1 : 0, left.basis};
}

std::string KaylesPaths::ground(Basis basis) const {
  return fmt::format("a path plays as a heap of {}: {}", heaps_->name(), heaps_->ground(basis));
}

void KaylesSearch::decompose(const std::vector<bool>& left, Decomposition& decomposed, Budget& budget) {
  decomposed.nanoseconds += 10 * (graph_->size() + graph_->arcs());
  std::vector<bool> unseen = left;
  for (Vertex seed = 0; seed < graph_->size(); ++seed) {
    std::vector<Vertex> component = graph_->take_component(seed, unseen);
    if (component.empty() || add_path(component, left, decomposed, budget)) continue;
    const auto at_home = [&](Vertex vertex) { return homes_[vertex].frame == homes_[seed].frame; };
    if (homes_[seed].frame == UINT32_MAX || !std::ranges::all_of(component, at_home)) make_frame(component, budget);
    for (Vertex& vertex : component) vertex = homes_[vertex].number;
    const Frame& frame = frames_[homes_[seed].frame];
    frame.add(component, *frame.search, decomposed);
  }
}

// Short paths are left to the search, unless they are plain at a glance.
bool KaylesSearch::add_path(const std::vector<Vertex>& component, const std::vector<bool>& left,
                            Decomposition& decomposed, Budget& budget) {
  constexpr size_t kShortest = 32;
  if (component.size() > 2 && component.size() < kShortest) return false;
  size_t ends = 0;
  for (const Vertex vertex : component) {
    size_t degree = 0;
    for (const Vertex other : (*graph_)[vertex]) {
      if (other == vertex && paths_.picks() == Picks::edges) return false;
      if (other != vertex && left[other] && ++degree > 2) return false;
    }
    ends += degree;
  }
  if (component.size() <= 2) {
    decomposed.heap ^= paths_.picks() == Picks::vertices || component.size() == 2 ? 1U : 0U;
    return true;
  }
  const Valuation path = paths_.value(component.size(), ends == 2 * component.size(), budget);
  decomposed.heap ^= path.value.capped();
  decomposed.heap_basis = path.basis;
  return true;
}

void KaylesSearch::make_frame(std::vector<Vertex> component, Budget& budget) {
  if (component.size() > limit::kSearchVertices) {
    throw Undecided(fmt::format("a connected piece has {} cells or vertices, past the limit of {} for search",
                                component.size(), limit::kSearchVertices));
  }
  memory_.add(1024 + uint64_t{component.size()} * (32 + component.size() / 2), budget);
  budget.spend(2000);
  std::ranges::sort(component);
  const auto index = static_cast<uint32_t>(frames_.size());
  Frame& frame = frames_.emplace_back();
  for (Vertex i = 0; i < component.size(); ++i) homes_[component[i]] = {index, i};
  std::vector<Edge> arcs;
  for (const Vertex from : component) {
    for (const Vertex to : (*graph_)[from]) {
      if (homes_[to].frame == index) arcs.emplace_back(homes_[from].number, homes_[to].number);
    }
  }
  const auto make = [&]<size_t W>() {
    const auto space = std::make_shared<KaylesSpace<W>>(paths_.picks(), component.size(), arcs);
    frame.search = make_search<W>(space);
    frame.add = [space](std::span<const Vertex> numbers, SpaceSearch& search, Decomposition& decomposed) {
      Key<W> key;
      for (const Vertex number : numbers) KaylesSpace<W>::insert(key, number);
      Buffer<Piece<W>> pieces;
      decomposed.heap ^= space->split(key, pieces);
      for (const Piece<W>& piece : pieces) decomposed.add(search, piece);
    };
  };
  if (component.size() <= 64) return make.operator()<1>();
  if (component.size() <= 128) return make.operator()<2>();
  if (component.size() <= 256) return make.operator()<4>();
  make.operator()<limit::kSearchVertices / 64>();
}

}  // namespace nimber
